package dev.failpath.yaml;

import dev.failpath.source.Text;
import java.util.List;

/** A YAML node with its aliases expanded, for a reader with its own rules for scalars and merge keys. */
public sealed interface RawYaml {
    /** Returns the tag that is written on the node, or an empty string. */
    String tag();

    /** A scalar. Each character of its text keeps the position at which it was written. */
    record Scalar(Text text, boolean isQuoted, String tag) implements RawYaml {}

    record Sequence(List<RawYaml> items, String tag) implements RawYaml {}

    record Mapping(List<Pair> pairs, String tag) implements RawYaml {}

    record Pair(RawYaml key, RawYaml value) {}
}
