package dev.failpath.yaml;

import dev.failpath.source.Spelling;
import dev.failpath.source.SyntaxException;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Checks the shape of YAML that a user wrote. Each method throws {@link SyntaxException} with a message for the user.
 */
public final class Expect {
    private Expect() {}

    /**
     * Requires a mapping, or nothing, with only known keys. The message for another key offers the nearest known one.
     */
    public static void keys(Yaml node, Collection<String> known, String noun) {
        mapping(node).forEach((key, entry) -> {
            if (!known.contains(key)) {
                throw new SyntaxException(
                        entry.key(),
                        "unknown " + noun + " `" + key + "`; the nearest is `" + Spelling.mostAlike(key, known) + "`",
                        "");
            }
        });
    }

    public static Map<String, Yaml.Entry> mapping(Yaml node) {
        if (node.isPresent() && !(node instanceof Yaml.Mapping)) {
            throw new SyntaxException(node.span(), "this must be written as `key: value`", "");
        }
        return node.entries();
    }

    public static List<Yaml> list(Yaml node, String key) {
        if (node.isPresent() && !(node instanceof Yaml.Sequence)) {
            throw new SyntaxException(node.span(), "`" + key + "` takes a list, such as `[a, b]`", "");
        }
        return node.items();
    }

    public static String scalar(Yaml node, String key) {
        if (node.isPresent() && !(node instanceof Yaml.Scalar)) {
            throw new SyntaxException(
                    node.span(), "`" + key + "` takes one value; put it in quotes if it starts with a bracket", "");
        }
        return node.text();
    }

    public static String oneOf(Yaml node, String key, List<String> choices) {
        if (!choices.contains(scalar(node, key))) {
            throw new SyntaxException(
                    node.span(),
                    "`" + key + "` takes one of " + String.join(", ", choices) + ", not `" + node.text() + "`",
                    "");
        }
        return node.text();
    }
}
