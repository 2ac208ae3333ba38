package dev.failpath.terraform.config;

import dev.failpath.command.ObjectKind;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.hcl.Body;
import dev.failpath.source.Lazy;
import dev.failpath.source.PosixPaths;
import dev.failpath.yaml.BundledYaml;
import dev.failpath.yaml.Expect;
import dev.failpath.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The arguments of resources that hold a boot script: those of {@code rules/boot-scripts.yaml}, which is read on first
 * use, and a team's own.
 *
 * @param own by resource type; each takes the place of a built-in entry for the same argument
 */
public record BootArguments(Map<String, List<BootArgument>> own) {
    public static final BootArguments BUILT_IN = new BootArguments(Map.of());

    private static final Lazy<Yaml> FILE = new Lazy<>(() -> BundledYaml.read("rules/boot-scripts.yaml"));
    private static final Lazy<Map<String, List<BootArgument>>> BUNDLED =
            new Lazy<>(() -> byType(FILE.get().get("arguments").items()));
    private static final Pattern RESOURCE_TYPE = Pattern.compile("resource[ \\t]*+\"?([\\w-]++)");

    /** Reads the built-in table ahead of its first use. */
    public static void preload() {
        BUNDLED.get();
    }

    /** Adds a team's own entries, from the key {@code boot-scripts} of the configuration. */
    public static BootArguments with(Yaml entries) {
        return entries.isPresent() ? new BootArguments(byType(Expect.list(entries, "boot-scripts"))) : BUILT_IN;
    }

    private static Map<String, List<BootArgument>> byType(List<Yaml> entries) {
        Map<String, List<BootArgument>> byType = new HashMap<>();
        entries.forEach(entry -> BootArgument.read(
                entry,
                (type, argument) -> byType.computeIfAbsent(type, unused -> new ArrayList<>())
                        .add(argument)));
        return byType;
    }

    private List<BootArgument> of(String type) {
        Map<List<String>, BootArgument> byPath = new LinkedHashMap<>();
        BUNDLED.get().getOrDefault(type, List.of()).forEach(argument -> byPath.put(argument.path(), argument));
        own.getOrDefault(type, List.of()).forEach(argument -> byPath.put(argument.path(), argument));
        return List.copyOf(byPath.values());
    }

    /** Whether the text declares a resource of a listed type, and has the name of one of that type's arguments. */
    boolean mayBeIn(String text) {
        Set<String> types = new HashSet<>();
        Matcher header = RESOURCE_TYPE.matcher(text);
        for (int at = text.indexOf("resource"); at >= 0; at = text.indexOf("resource", at + 1)) {
            if (header.region(at, text.length()).lookingAt()) {
                types.add(header.group(1));
            }
        }
        // In JSON, one key `resource` holds all the types.
        if (text.stripLeading().startsWith("{")) {
            Stream.concat(BUNDLED.get().keySet().stream(), own.keySet().stream())
                    .filter(type -> text.contains('"' + type + '"'))
                    .forEach(types::add);
        }
        return types.stream()
                .filter(type -> !Resource.isProvisionerContainer(type) || own.containsKey(type))
                .flatMap(type -> of(type).stream())
                .anyMatch(argument -> text.contains(argument.path().get(0)));
    }

    /** Returns the places where a resource sets such an argument, in the order of the table. */
    public List<BootSite> sitesIn(Resource resource) {
        boolean mayHave =
                !resource.isRemoved() && (!Resource.isProvisionerContainer(resource.type()) || !own.isEmpty());
        return !mayHave
                ? List.of()
                : of(resource.type()).stream()
                        .flatMap(argument -> BootSite.in(resource.body(), argument).stream())
                        .toList();
    }

    public boolean areIn(Resource resource) {
        return !sitesIn(resource).isEmpty();
    }

    /** Whether the resource gives a machine something to do at boot, even if that is not read. */
    public boolean setsUpMachine(Resource resource) {
        return areIn(resource) || hasOtherUserData(resource);
    }

    /** Whether cloud-init has work to do for the resource. It has no part in Google's startup scripts. */
    public boolean usesCloudInit(Resource resource) {
        return hasOtherUserData(resource)
                || sitesIn(resource).stream()
                        .anyMatch(site -> site.argument().runner() == BootArgument.Runner.CLOUD_INIT
                                && site.keys().isEmpty());
    }

    private static boolean hasOtherUserData(Resource resource) {
        return FILE.get().get("other_user_data", resource.type()).items().stream()
                .anyMatch(path -> sets(resource.body(), List.of(path.text().split("\\.", -1))));
    }

    private static boolean sets(Body body, List<String> path) {
        return path.isEmpty()
                || body.attribute(path.get(0)) != null
                || BootSite.blocksOf(body, path.get(0)).stream()
                        .anyMatch(block -> sets(BootSite.contentOf(block), path.subList(1, path.size())));
    }

    /** Whether a reboot removes the object, as it does a mount or a file in {@code /run}. */
    public static boolean isLostAtReboot(MachineObject object) {
        boolean isPath = object.kind() instanceof ObjectKind.OfPath;
        return FILE.get().get("lost_at_reboot", isPath ? "folders" : "objects").items().stream()
                .map(Yaml::text)
                .anyMatch(lost -> isPath
                        ? PosixPaths.isWithin(object.name(), lost)
                        : lost.equals(object.kind().word()));
    }

    /** Names the format that an address such as {@code data.ct_config.a.rendered} renders, if that is not for cloud-init. */
    public static Optional<String> formatRenderedBy(String address) {
        return FILE.get().get("other_formats").entries().entrySet().stream()
                .filter(type -> address.startsWith(type.getKey() + "."))
                .map(type -> type.getValue().value().text())
                .findFirst();
    }
}
