package dev.failpath.terraform.plan;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.BufferedInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Streams a plan or a state, and tells them from the files that are passed in their place. Throws {@link
 * InvalidPlanException} for those, with the command that gives the right file.
 */
public final class PlanReader {
    public static final String HOW_TO_PLAN = "`terraform plan -out=tfplan && terraform show -json tfplan > plan.json`";
    private static final String HOW_TO_PULL = "`terraform state pull > state.json`";
    private static final byte[] ZIP = {'P', 'K', 3, 4};
    private static final Set<String> IN_EMPTY_STATE = Set.of("format_version", "terraform_version", "checks");

    private final boolean wantsPlan;
    private final JsonCursor json;
    private final StateReader state;
    private final Set<String> members = new HashSet<>();
    private final List<ResourceChange> changes = new ArrayList<>();
    private final Map<String, StoredValue> variables = new HashMap<>();
    private @Nullable Map<String, List<PlannedProvisioner>> resources;
    private String rawVersion = "";
    private boolean isErrored;
    private boolean isComplete = true;

    private PlanReader(boolean wantsPlan, JsonCursor json) {
        this.wantsPlan = wantsPlan;
        this.json = json;
        this.state = new StateReader(json);
    }

    /** Reads what {@code terraform show -json PLAN} prints. {@code isKept} picks attributes by name. */
    public static PlanFile readPlan(InputStream in, Predicate<String> isKept) throws IOException {
        PlanReader reader = read(in, isKept, true);
        StateFile prior = reader.state.state();
        Set<ObjectAddress> tainted = prior.objects().stream()
                .filter(object -> object.isTainted() && object.deposedKey() == null)
                .map(StoredObject::address)
                .collect(Collectors.toSet());
        return new PlanFile(
                reader.changes.stream()
                        .map(change -> change.deposedKey() == null && tainted.contains(change.address())
                                ? change.asTainted()
                                : change)
                        .toList(),
                prior,
                reader.variables,
                reader.resources,
                reader.isComplete);
    }

    /** Reads raw state, or what {@code terraform show -json} prints. {@code isKept} picks attributes by name. */
    public static StateFile readState(InputStream in, Predicate<String> isKept) throws IOException {
        return read(in, isKept, false).state.state();
    }

    private static PlanReader read(InputStream in, Predicate<String> isKept, boolean wantsPlan) throws IOException {
        InputStream bytes = new BufferedInputStream(in);
        bytes.mark(ZIP.length);
        if (Arrays.equals(bytes.readNBytes(ZIP.length), ZIP)) {
            throw wantsPlan
                    ? new InvalidPlanException(
                            "is a binary plan; convert it with `terraform show -json PLAN > plan.json`")
                    : wrongFile("is a binary plan, and not a state", false);
        }
        bytes.reset();
        JsonFactory factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build();
        // Jackson's own messages quote the input, so none of them is passed on.
        try (JsonParser parser = factory.createParser(bytes)) {
            JsonToken first = tokenOutside(parser);
            if (first != JsonToken.START_OBJECT) {
                throw first == null
                        ? wrongFile("is empty", wantsPlan)
                        : otherText("does not start with a JSON object", wantsPlan);
            }
            PlanReader reader = new PlanReader(wantsPlan, new JsonCursor(parser, isKept));
            reader.json.members(reader::readMember);
            reader.checkKind();
            if (tokenOutside(parser) != null) {
                throw otherText("has more text after its JSON", wantsPlan);
            }
            return reader;

        } catch (StreamConstraintsException tooLarge) {
            throw wrongFile("has JSON that is nested too deeply, or a name or number that is too long", wantsPlan);
        } catch (JsonProcessingException broken) {
            // A file that ends after a comma gives no JsonEOFException.
            if (String.valueOf(broken.getOriginalMessage()).startsWith("Unexpected end-of-input")) {
                throw wrongFile("ends in the middle of its JSON", wantsPlan);
            }
            JsonLocation at = broken.getLocation();
            throw wrongFile("is not valid JSON" + (at == null ? "" : " on line " + at.getLineNr()), wantsPlan);
        } catch (CharConversionException binary) {
            throw wrongFile("is not text", wantsPlan);
        }
    }

    /** Returns the next token before or after the document, or {@code NOT_AVAILABLE} for text that is no JSON. */
    private static @Nullable JsonToken tokenOutside(JsonParser parser) throws IOException {
        try {
            return parser.nextToken();
        } catch (JsonProcessingException text) {
            return JsonToken.NOT_AVAILABLE;
        }
    }

    /** The command alone would not help here, since the user may have run just that, through a wrapper. */
    private static InvalidPlanException otherText(String problem, boolean wantsPlan) {
        return new InvalidPlanException(
                wrongFile(problem, wantsPlan).getMessage()
                        + ", and let no wrapper or `2>&1` add lines to it (in setup-terraform, set `terraform_wrapper: false`)");
    }

    private void readMember(String name) throws IOException {
        members.add(name);
        switch (name) {
            case "format_version" -> checkFormat(json.text());
            case "version" -> rawVersion = json.text();
            case "errored" -> isErrored = json.isTrue();
            case "complete" -> isComplete = json.isTrue();
            case "variables" ->
                json.members(variable -> json.member("value", () -> variables.put(variable, json.value())));
            case "resource_changes" ->
                json.items(() -> new ChangeReader(json).read().ifPresent(changes::add));
            case "configuration" -> resources = new ConfigurationReader(json).read();
            case "prior_state" -> json.member("values", state::readShown);
            case "values" -> state.readShown();
            case "resources" -> json.items(state::readRawResource);
            default -> json.skip();
        }
    }

    private void checkFormat(String version) {
        if (!version.matches("1(\\.\\d+)*")) {
            throw new InvalidPlanException("has "
                    + (version.matches("[\\d.]{1,9}") ? "format_version " + version : "an unknown format_version")
                    + ", and failpath reads 1.x; write it with Terraform 1.1 or a later 1.x, or with OpenTofu: "
                    + (wantsPlan ? HOW_TO_PLAN : HOW_TO_PULL));
        }
    }

    private void checkKind() {
        boolean isShown = members.contains("format_version");
        boolean isPlan = isShown && hasAny("planned_values", "resource_changes", "configuration", "prior_state");
        boolean isRaw = !isShown && members.contains("version") && hasAny("lineage", "serial", "resources");
        boolean isState =
                isRaw || (isShown && !isPlan && (members.contains("values") || IN_EMPTY_STATE.containsAll(members)));
        if (members.contains("encrypted_data")) {
            throw new InvalidPlanException("is encrypted; decrypt it with "
                    + (wantsPlan ? "`tofu show -json PLAN > plan.json`" : "`tofu state pull > state.json`"));
        } else if (members.contains("remote_plan_format") && wantsPlan) {
            throw new InvalidPlanException(
                    "only names a plan in HCP Terraform; fetch that with `terraform show -json PLAN > plan.json`");
        } else if (hasAny("@level", "@message") || (members.contains("type") && hasAny("ui", "terraform", "tofu"))) {
            throw wrongFile("holds the events that `plan -json` or `apply -json` prints", wantsPlan);
        } else if (members.contains("backend") && !members.contains("resources")) {
            throw wrongFile("holds only the settings of a backend", wantsPlan);
        } else if (wantsPlan ? !isPlan : !isState) {
            throw wrongFile(
                    isState
                            ? "is a state, and not a plan, so it belongs after --state"
                            : isPlan
                                    ? "is a plan, and not a state, so it belongs after --plan"
                                    : "is neither a plan nor a state",
                    wantsPlan);
        } else if (isRaw && !rawVersion.equals("4")) {
            throw wrongFile("is a state of another version than 4", false);
        } else if (isErrored) {
            throw wrongFile("is a plan that ended in an error, and cannot be applied; mend the error", true);
        }
    }

    private boolean hasAny(String... names) {
        return Stream.of(names).anyMatch(members::contains);
    }

    private static InvalidPlanException wrongFile(String problem, boolean wantsPlan) {
        return new InvalidPlanException(
                problem + (wantsPlan ? "; get a plan with " + HOW_TO_PLAN : "; get the state with " + HOW_TO_PULL));
    }
}
