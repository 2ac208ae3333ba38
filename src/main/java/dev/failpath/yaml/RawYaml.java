package dev.failpath.yaml;

import dev.failpath.source.Text;
import java.util.List;

/** A YAML node with its aliases expanded, for a reader with its own rules for scalars and merge keys. */
public sealed interface RawYaml {
    /** Empty unless one is written. */
    String tag();

    /** Each character of the text stands where it was written. */
    record Scalar(Text text, boolean isQuoted, String tag) implements RawYaml {}

    record Sequence(List<RawYaml> items, String tag) implements RawYaml {}

    record Mapping(List<Pair> pairs, String tag) implements RawYaml {}

    record Pair(RawYaml key, RawYaml value) {}
}
