package dev.failpath.eval;

import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Map;

/** The arguments of one call. Asking for a known form of an unknown one makes the whole call unknown. */
record Arguments(List<Value> all, Span span, Evaluator evaluator) {
    int count() {
        return all.size();
    }

    Value get(int index) {
        if (index >= all.size()) {
            throw EvalException.invalid("an argument is missing");
        }
        return all.get(index);
    }

    Text text(int index) {
        return Values.toText(get(index), span);
    }

    Text knownText(int index) {
        Text text = text(index);
        if (!text.isKnown()) {
            throw EvalException.notKnown();
        }
        return text;
    }

    String string(int index) {
        return Values.toKnownString(get(index));
    }

    int integer(int index) {
        return Values.toInt(get(index));
    }

    List<Value> items(int index) {
        return Values.toItems(get(index));
    }

    /** Like {@link #items}, but under an assumption an unknown list has one symbolic element. */
    List<Value> assumedItems(int index) {
        return get(index) instanceof Value.Unknown unknown && assumes()
                ? List.of(Element.anyOf(unknown).value())
                : items(index);
    }

    /** The items, for a function whose result depends on what they are. */
    List<Value> decidedItems(int index) {
        if (!assumes()) {
            requireKnown(get(index));
        }
        return assumedItems(index);
    }

    Map<String, Value> members(int index) {
        return Values.toMembers(get(index));
    }

    boolean assumes() {
        return evaluator.scope().assumption() != Assumption.NONE;
    }

    /** A string that this call computed, and that stands at the call. */
    Value computed(String chars) {
        return new Value.Str(Text.of(chars, span));
    }

    Value computed(List<String> strings) {
        return Value.list(strings.stream().map(this::computed).toList());
    }

    static Value requireKnown(Value value) {
        if (!Values.isKnown(value)) {
            throw EvalException.notKnown();
        }
        return value;
    }
}
