package dev.failpath.eval.value;

import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;

/** Collects the parts of a string, and throws as soon as they pass the size limit. */
public final class TextBuilder {
    private final Span origin;
    private final List<Text> parts = new ArrayList<>();
    private int weight;

    public TextBuilder(Span origin) {
        this.origin = origin;
    }

    public void add(Text part) {
        weight += part.weight() + 1;
        if (weight > Value.LARGEST) {
            throw EvalException.tooLarge();
        }
        parts.add(part);
    }

    /** Adds characters that the expression at the origin computes. */
    public void add(String chars) {
        add(Text.of(chars, origin));
    }

    public void addJoined(List<Text> items, Text separator) {
        for (int i = 0; i < items.size(); i++) {
            if (i > 0) {
                add(separator);
            }
            add(items.get(i));
        }
    }

    public Value.Str build() {
        return new Value.Str(Text.concat(parts, origin));
    }
}
