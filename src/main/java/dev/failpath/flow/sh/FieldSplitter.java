package dev.failpath.flow.sh;

import dev.failpath.flow.state.Budget;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;

/** Gathers the fields of one word. Unquoted values split at white space; a hole never splits. */
final class FieldSplitter {
    private final List<Text> out;
    private final Span origin;
    private final Budget budget;
    private final List<Text> current = new ArrayList<>();
    private boolean isOpen;

    FieldSplitter(List<Text> out, Span origin, Budget budget) {
        this.budget = budget;
        this.out = out;
        this.origin = origin;
    }

    Span origin() {
        return origin;
    }

    /** Starts a field, even if nothing is added to it. */
    void open() {
        isOpen = true;
    }

    void end() {
        if (isOpen) {
            out.add(Text.concat(current, origin));
        }
        current.clear();
        isOpen = false;
    }

    void add(Text text, boolean quoted) {
        budget.chargeWords(List.of(text));
        int start = 0;
        for (int at = 0; !quoted && at < text.length(); at++) {
            if (" \t\n".indexOf(text.chars().charAt(at)) >= 0) {
                if (at > start) {
                    add(text.slice(start, at), true);
                }
                end();
                start = at + 1;
            }
        }
        if (quoted || start < text.length()) {
            current.add(text.from(start));
            open();
        }
    }

    /** Each value after the first starts a field, as the elements of {@code "$@"} do. */
    void addAll(List<Text> values, boolean quoted) {
        for (int i = 0; i < values.size(); i++) {
            if (i > 0) {
                end();
            }
            add(values.get(i), quoted);
        }
    }
}
