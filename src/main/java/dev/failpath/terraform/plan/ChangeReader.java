package dev.failpath.terraform.plan;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads one item of a plan's {@code resource_changes}. */
final class ChangeReader {
    private final JsonCursor json;
    private final Set<String> sensitive = new HashSet<>();
    private String address = "";
    private String previousAddress = "";
    private String reason = "";
    private @Nullable String deposedKey;
    private boolean isImporting;
    private List<String> actions = List.of();
    private List<List<String>> replacePaths = List.of();
    private StoredValue before = StoredValue.Absent.NULL;
    private StoredValue after = StoredValue.Absent.NULL;
    private StoredValue unknown = StoredValue.Absent.NULL;

    ChangeReader(JsonCursor json) {
        this.json = json;
    }

    /** Returns the change, or nothing for a data source or an ephemeral resource. */
    Optional<ResourceChange> read() throws IOException {
        json.members(name -> {
            switch (name) {
                case "address" -> address = json.text();
                case "previous_address" -> previousAddress = json.text();
                case "deposed" -> deposedKey = json.isNull() ? null : json.text();
                case "action_reason" -> reason = json.text();
                case "change" -> json.members(this::readDetail);
                default -> json.skip();
            }
        });
        ObjectAddress parsed = json.addressOf(address);
        if (!parsed.isManaged()) {
            return Optional.empty();
        }
        if (actions.isEmpty()) {
            throw json.damaged("a change without actions");
        }
        return Optional.of(new ResourceChange(
                parsed,
                deposedKey,
                actions.stream()
                        .filter(action -> !action.equals("no-op"))
                        .map(this::actionOf)
                        .toList(),
                reason,
                previousAddress.isEmpty() ? null : json.addressOf(previousAddress),
                isImporting,
                reason.equals("replace_because_tainted"),
                replacePaths,
                before,
                withUnknown(after, unknown),
                Set.copyOf(sensitive)));
    }

    private void readDetail(String name) throws IOException {
        switch (name) {
            case "actions" -> actions = json.list(json::text);
            case "before" -> before = json.attributes();
            case "after" -> after = json.attributes();
            case "after_unknown" -> unknown = json.attributes();
            case "replace_paths" -> replacePaths = json.list(() -> json.list(json::text));
            case "importing" -> {
                isImporting = !json.isNull();
                json.skip();
            }
            case "before_sensitive", "after_sensitive" ->
                json.members(attribute -> {
                    if (json.isTrue()) {
                        sensitive.add(attribute);
                    }
                });
            default -> json.skip();
        }
    }

    private ResourceChange.Action actionOf(String action) {
        return switch (action) {
            case "create" -> ResourceChange.Action.CREATE;
            case "update" -> ResourceChange.Action.UPDATE;
            case "delete" -> ResourceChange.Action.DELETE;
            case "forget" -> ResourceChange.Action.FORGET;
            default -> throw json.damaged("an action that this version of failpath does not know");
        };
    }

    /** Lays {@code after_unknown}, a tree of {@code true}, over {@code after}, which omits those parts or has null there. */
    private static StoredValue withUnknown(StoredValue value, StoredValue marks) {
        if (!hasMark(marks)) {
            return value;
        }
        if (marks instanceof StoredValue.Members marked && value instanceof StoredValue.Members map) {
            Map<String, StoredValue> members = new HashMap<>(map.members());
            marked.members().forEach((name, mark) -> {
                if (hasMark(mark)) {
                    members.put(name, withUnknown(value.get(name), mark));
                }
            });
            return new StoredValue.Members(Map.copyOf(members));
        }
        if (marks instanceof StoredValue.Items marked
                && value instanceof StoredValue.Items list
                && marked.items().size() == list.items().size()) {
            return new StoredValue.Items(IntStream.range(0, list.items().size())
                    .mapToObj(
                            i -> withUnknown(list.items().get(i), marked.items().get(i)))
                    .toList());
        }
        return StoredValue.Absent.UNKNOWN;
    }

    private static boolean hasMark(StoredValue marks) {
        return marks instanceof StoredValue.Members map
                ? map.members().values().stream().anyMatch(ChangeReader::hasMark)
                : marks instanceof StoredValue.Items list
                        ? list.items().stream().anyMatch(ChangeReader::hasMark)
                        : marks instanceof StoredValue.Scalar mark
                                && mark.text().equals("true");
    }
}
