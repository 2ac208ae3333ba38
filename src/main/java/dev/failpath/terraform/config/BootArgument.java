package dev.failpath.terraform.config;

import dev.failpath.source.SyntaxException;
import dev.failpath.yaml.Expect;
import dev.failpath.yaml.Yaml;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * An argument that holds a boot script: one entry of {@code rules/boot-scripts.yaml}.
 *
 * @param path the blocks that it is nested in, its name, and then its key if it is a map
 * @param unless an argument beside it, or a block beside or above it, with which it holds no script; or empty
 * @param conflictsWith an argument beside it that may not hold another script; or empty
 * @param limit the most bytes that the provider takes; 0 if that is not known
 * @param replacesIf an argument that makes an edit replace the resource when it is true; or empty
 */
public record BootArgument(
        List<String> path,
        String unless,
        String conflictsWith,
        Runner runner,
        Encoding encoding,
        int limit,
        Measure limitOf,
        Effect edit,
        String replacesIf) {
    private static final List<String> KEYS = List.of(
            "resource",
            "argument",
            "unless",
            "conflicts-with",
            "runner",
            "encoding",
            "limit",
            "limit-of",
            "edit",
            "replaces-if");

    /** The program on the machine that reads the text. */
    public enum Runner {
        CLOUD_INIT,
        GOOGLE_AGENT,
        AZURE_EXTENSION,
        /** PowerShell or cmd, so the script counts as unread. */
        WINDOWS,
        /** The text is the address of a script, which counts as unread. */
        DOWNLOAD
    }

    /** The form in which the argument takes the text. */
    public enum Encoding {
        EITHER,
        TEXT,
        BASE64
    }

    /** The form of the text that the limit is for. */
    public enum Measure {
        DECODED,
        BASE64,
        ARGUMENT
    }

    /** What an edit of the text does. */
    public enum Effect {
        UNKNOWN,
        REPLACES,
        RESTARTS,
        REIMAGES,
        LATER_MACHINES,
        NEXT_BOOT,
        RERUNS
    }

    /** Reads an entry, which may name several arguments, and passes each with each of its resource types. */
    static void read(Yaml entry, BiConsumer<String, BootArgument> found) {
        Expect.keys(entry, KEYS, "key");
        Yaml limit = entry.get("limit");
        if (limit.isPresent() && !Expect.scalar(limit, "limit").matches("[1-9]\\d{0,8}")) {
            throw new SyntaxException(limit.span(), "`limit` takes a number of bytes, such as `16384`", "");
        }
        List<String> types = names(entry, "resource", "[\\w-]++", "a resource type, such as `acme_server`");
        for (String path :
                names(entry, "argument", "[\\w-]++(\\.[\\w-]++)*+", "a name or a path, such as `metadata.user-data`")) {
            BootArgument argument = new BootArgument(
                    List.of(path.split("\\.", -1)),
                    Expect.scalar(entry.get("unless"), "unless"),
                    Expect.scalar(entry.get("conflicts-with"), "conflicts-with"),
                    choice(entry, "runner", Runner.values()),
                    choice(entry, "encoding", Encoding.values()),
                    limit.isPresent() ? Integer.parseInt(limit.text()) : 0,
                    choice(entry, "limit-of", Measure.values()),
                    choice(entry, "edit", Effect.values()),
                    Expect.scalar(entry.get("replaces-if"), "replaces-if"));
            types.forEach(type -> found.accept(type, argument));
        }
    }

    private static List<String> names(Yaml entry, String key, String pattern, String meaning) {
        Yaml value = entry.get(key);
        List<Yaml> names = value.items().isEmpty() ? List.of(value) : value.items();
        for (Yaml name : names) {
            if (!name.text().matches(pattern)) {
                throw new SyntaxException(
                        name.span(), "an entry of `boot-scripts` needs `" + key + "` with " + meaning, "");
            }
        }
        return names.stream().map(Yaml::text).toList();
    }

    /** The first choice is the default. */
    private static <E extends Enum<E>> E choice(Yaml entry, String key, E[] choices) {
        if (!entry.get(key).isPresent()) {
            return choices[0];
        }
        List<String> labels = Stream.of(choices)
                .map(choice -> choice.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
        return choices[labels.indexOf(Expect.oneOf(entry.get(key), key, labels))];
    }
}
