package dev.failpath.cloudinit;

import dev.failpath.source.Span;
import dev.failpath.yaml.RawYaml;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads YAML nodes with the types that PyYAML, and so cloud-init, gives them. */
final class YamlValues {
    private static final Pattern NULL = Pattern.compile("|~|null|Null|NULL");
    private static final Pattern TRUE = Pattern.compile("yes|Yes|YES|true|True|TRUE|on|On|ON");
    private static final Pattern FALSE = Pattern.compile("no|No|NO|false|False|FALSE|off|Off|OFF");
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(0[0-7_]*+|[1-9][\\d_]*+|0x[\\p{XDigit}_]++|\\d[\\d_]*+\\.[\\d_]*+)");

    private YamlValues() {}

    static boolean isNull(@Nullable RawYaml node) {
        return node == null || isPlain(node, NULL);
    }

    static boolean isTrue(@Nullable RawYaml node) {
        return isPlain(node, TRUE);
    }

    static boolean isBoolean(RawYaml node) {
        return isTrue(node) || isPlain(node, FALSE);
    }

    static boolean isNumber(RawYaml node) {
        return isPlain(node, NUMBER);
    }

    /** Whether the node is one hole without quotes, which may stand for a value of any type. */
    static boolean isUnknown(@Nullable RawYaml node) {
        return node instanceof RawYaml.Scalar scalar
                && !scalar.isQuoted()
                && scalar.text().stripTrailing().onlyHole() != null;
    }

    private static boolean isPlain(@Nullable RawYaml node, Pattern pattern) {
        return node instanceof RawYaml.Scalar scalar
                && !scalar.isQuoted()
                && scalar.tag().isEmpty()
                && pattern.matcher(scalar.text().chars()).matches();
    }

    /** The characters of a scalar, or an empty string for any other node. */
    static String charsOf(@Nullable RawYaml node) {
        return node instanceof RawYaml.Scalar scalar ? scalar.text().chars() : "";
    }

    static List<RawYaml> itemsOf(@Nullable RawYaml node) {
        return node instanceof RawYaml.Sequence sequence ? sequence.items() : List.of();
    }

    /** The last value of a key, or else its value in a mapping that {@code <<} merges in. */
    static @Nullable RawYaml member(@Nullable RawYaml node, String key) {
        RawYaml own = null;
        RawYaml merged = null;
        for (RawYaml.Pair pair : node instanceof RawYaml.Mapping mapping ? mapping.pairs() : List.<RawYaml.Pair>of()) {
            if (charsOf(pair.key()).equals(key)) {
                own = pair.value();
            } else if (charsOf(pair.key()).equals("<<") && merged == null) {
                merged = member(pair.value(), key);
            }
        }
        return own != null ? own : merged;
    }

    /** The place of the first scalar in a node. */
    static Span placeOf(RawYaml node, Span otherwise) {
        if (node instanceof RawYaml.Scalar scalar) {
            return scalar.text().span();
        }
        return (node instanceof RawYaml.Mapping mapping
                        ? mapping.pairs().stream().map(RawYaml.Pair::key)
                        : itemsOf(node).stream())
                .findFirst()
                .map(first -> placeOf(first, otherwise))
                .orElse(otherwise);
    }

    /** Writes a node in one line. Nodes that read the same have the same value. */
    static String show(RawYaml node) {
        if (node instanceof RawYaml.Mapping mapping) {
            return mapping.pairs().stream()
                    .map(pair -> show(pair.key()) + ": " + show(pair.value()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        return node instanceof RawYaml.Scalar scalar
                ? scalar.text().show()
                : itemsOf(node).stream().map(YamlValues::show).collect(Collectors.joining(", ", "[", "]"));
    }
}
