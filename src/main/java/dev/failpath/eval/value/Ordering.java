package dev.failpath.eval.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The order in which Terraform visits the keys of a map and the elements of a set. */
public final class Ordering {
    /** Orders strings by code point, as Go does. Java's own order puts an emoji before U+FB01. */
    public static final Comparator<String> STRINGS = (left, right) -> {
        for (int i = 0; i < Math.min(left.length(), right.length()); i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return left.codePointAt(i) - right.codePointAt(i);
            }
        }
        return left.length() - right.length();
    };

    private static final MathContext DIGITS_IN_A_KEY = new MathContext(10);

    private Ordering() {}

    /** Sorts the elements of a set, with nulls last. */
    static List<Value> ofSet(List<Value> items) {
        if (items.stream().allMatch(item -> item instanceof Value.Num || item instanceof Value.Null)) {
            return items.stream()
                    .sorted(Comparator.comparing(
                            item -> item instanceof Value.Num number ? number.value() : null,
                            Comparator.nullsLast(Comparator.naturalOrder())))
                    .toList();
        }
        return items.stream()
                .map(item -> Map.entry(
                        item instanceof Value.Str string
                                ? UnicodeNfc.of(string.text()).show()
                                : keyOf(item),
                        item))
                .sorted(Comparator.comparing((Map.Entry<String, Value> keyed) -> keyed.getValue() instanceof Value.Null)
                        .thenComparing(Map.Entry::getKey, STRINGS))
                .map(Map.Entry::getValue)
                .toList();
    }

    /**
     * Whether the value holds a sequence of undecided type which, as a set, would have another order or lose repeats.
     */
    public static boolean mayChange(Value value) {
        if (value instanceof Value.Seq list
                && list.type().equals(Type.UNDECIDED)
                && list.items().size() > 1) {
            return !list.items().stream().allMatch(item -> item instanceof Value.Str && Values.isKnown(item))
                    || !ofSet(Values.distinct(list.items())).equals(list.items());
        }
        for (Value part : Values.partsOf(value)) {
            if (mayChange(part)) {
                return true;
            }
        }
        return false;
    }

    /**
     * The sort key of an element. cty sorts all but primitives by the text that it hashes, so {@code [10]} comes before
     * {@code [9]}.
     */
    private static String keyOf(Value value) {
        if (value instanceof Value.Seq sequence) {
            return value.type() instanceof Type.TupleOf
                    ? keyOf(sequence.items(), "<", ">")
                    : keyOf(sequence.items(), "[", "]");
        }
        if (value instanceof Value.Obj object) {
            return value.type() instanceof Type.ObjectOf
                    ? keyOf(object.members().values(), "<", ">")
                    : object.members().entrySet().stream()
                            .map(member -> quoted(member.getKey()) + ":" + keyOf(member.getValue()) + ";")
                            .collect(Collectors.joining("", "{", "}"));
        }
        if (value instanceof Value.Num number) {
            BigDecimal rounded = number.value().round(DIGITS_IN_A_KEY).stripTrailingZeros();
            int exponent = rounded.precision() - rounded.scale() - 1;
            return exponent >= -4 && exponent < DIGITS_IN_A_KEY.getPrecision()
                    ? rounded.toPlainString()
                    : rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                            + String.format(Locale.ROOT, "e%+03d", exponent);
        }
        if (value instanceof Value.Bool bool) {
            return bool.value() ? "T" : "F";
        }
        return value instanceof Value.Str string
                ? quoted(UnicodeNfc.of(string.text()).show())
                : value instanceof Value.Null ? "~" : "?";
    }

    private static String keyOf(Collection<Value> parts, String open, String close) {
        return parts.stream().map(part -> keyOf(part) + ";").collect(Collectors.joining("", open, close));
    }

    private static String quoted(String chars) {
        return '"'
                + chars.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                        .replace("\t", "\\t")
                + '"';
    }
}
