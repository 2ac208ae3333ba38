package dev.failpath.eval.function;

import dev.failpath.eval.value.Conversion;
import dev.failpath.eval.value.Element;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.UnicodeNfc;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Map;

/**
 * The evaluated arguments of one function call. Asking for a known form of an unknown argument throws, which makes the
 * whole call unknown.
 */
record FunctionArguments(List<Value> all, Span span, CallContext context) {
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
        return UnicodeNfc.of(Values.toText(get(index), span));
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

    /**
     * The argument as a string, for a function whose result depends on every byte. Throws for the text of a file that
     * has lost its byte order mark, or bytes that are not UTF-8.
     */
    String exactString(int index) {
        if (string(index).indexOf('\uFFFD') >= 0 || lacksByteOrderMark(index)) {
            throw EvalException.notKnown();
        }
        return string(index);
    }

    boolean lacksByteOrderMark(int index) {
        Span start = text(index).slice(0, Math.min(1, text(index).length())).span();
        return start.start() == 0 && start.file().hasByteOrderMark();
    }

    int integer(int index) {
        return Values.toInt(get(index));
    }

    List<Value> items(int index) {
        return Values.toItems(get(index));
    }

    /** The items of a list or a tuple. A set is invalid here, because it has no order. */
    List<Value> orderedItems(int index) {
        require(!Type.is(Type.Kind.SET, get(index).type()));
        return items(index);
    }

    List<Value> itemsAs(int index, Type element) {
        return Values.toItems(conversion().to(requireNonNull(index), Type.listOf(element)));
    }

    Value as(int index, Type type) {
        return conversion().to(get(index), type);
    }

    Conversion conversion() {
        return new Conversion(span);
    }

    /** The items of a sequence. Under an assumption, an unknown list has one symbolic element. */
    List<Value> assumedItems(int index) {
        return get(index) instanceof Value.Unknown unknown && assumes()
                ? List.of(Element.anyOf(unknown).value())
                : items(index);
    }

    /**
     * The argument converted to a list or set type, for a function whose result depends on which elements are equal.
     * Without an assumption, every element must be known.
     */
    Value.Seq decided(int index, Type type) {
        Value given = get(index) instanceof Value.Unknown ? Value.tuple(assumedItems(index)) : requireNonNull(index);
        return requireDecided((Value.Seq) conversion().to(given, type));
    }

    Value.Seq requireDecided(Value.Seq collection) {
        if (!assumes() && !collection.items().stream().allMatch(Values::isDecided)) {
            throw EvalException.notKnown();
        }
        return collection;
    }

    private Value requireNonNull(int index) {
        require(!(get(index) instanceof Value.Null));
        return get(index);
    }

    Map<String, Value> members(int index) {
        return Values.toMembers(get(index));
    }

    boolean assumes() {
        return context.assumes();
    }

    /** A string that this call has computed. Its source position is the call. */
    Value computed(String chars) {
        return new Value.Str(Text.of(chars, span));
    }

    Value computed(List<String> strings) {
        return Value.listOf(Type.STRING, strings.stream().map(this::computed).toList());
    }

    static void require(boolean valid) {
        if (!valid) {
            throw EvalException.invalid("an argument is not valid");
        }
    }

    static Value requireKnown(Value value) {
        if (!Values.isKnown(value)) {
            throw EvalException.notKnown();
        }
        return value;
    }
}
