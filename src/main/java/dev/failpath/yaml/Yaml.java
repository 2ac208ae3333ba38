package dev.failpath.yaml;

import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A YAML node with its aliases expanded. Asking for what is not there gives {@link Absent}, so lookups can be chained. */
public sealed interface Yaml {
    Span span();

    /**
     * A scalar. A hole in its value is spelled {@code ${name}}.
     *
     * @param source gives the value with its holes, and with the position at which each character was written
     */
    record Scalar(String value, Span span, Supplier<Text> source) implements Yaml {
        public Scalar(String value, Span span) {
            this(value, span, () -> Text.of(value, span));
        }
    }

    record Sequence(List<Yaml> values, Span span) implements Yaml {}

    record Mapping(Map<String, Entry> members, Span span) implements Yaml {}

    /** A missing key, or a null. */
    record Absent(Span span) implements Yaml {}

    record Entry(Span key, Yaml value) {}

    default Yaml get(String... path) {
        Yaml node = this;
        for (String key : path) {
            Entry entry = node.entries().get(key);
            node = entry == null ? new Absent(node.span()) : entry.value();
        }
        return node;
    }

    default boolean isPresent() {
        return !(this instanceof Absent);
    }

    /** Returns the value of a scalar, or an empty string for any other node. */
    default String text() {
        return this instanceof Scalar scalar ? scalar.value() : "";
    }

    default List<Yaml> items() {
        return this instanceof Sequence sequence ? sequence.values() : List.of();
    }

    default Map<String, Entry> entries() {
        return this instanceof Mapping mapping ? mapping.members() : Map.of();
    }

    /**
     * Returns the span of a key, extended over its value if that is a scalar that ends on the same line. If the key is
     * missing, returns the span of this node.
     */
    default Span spanOf(String key) {
        Entry entry = entries().get(key);
        if (entry == null) {
            return span();
        }
        Span value = entry.value().span();
        boolean follows = entry.value() instanceof Scalar
                && value.file().equals(entry.key().file())
                && value.endLine() == entry.key().line();
        return follows ? entry.key().through(value) : entry.key();
    }
}
