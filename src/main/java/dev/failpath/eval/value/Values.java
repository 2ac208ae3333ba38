package dev.failpath.eval.value;

import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/**
 * Inspects values, and reads them as strings, numbers and collections. Each {@code to...} method throws {@link
 * EvalException} for a value that is unknown or of another type.
 */
public final class Values {
    private Values() {}

    /** The text of a primitive. An unknown becomes a hole whose source position is {@code usedAt}. */
    public static Text toText(Value value, Span usedAt) {
        if (value instanceof Value.Str string) {
            return string.text();
        }
        if (value instanceof Value.Unknown unknown) {
            return Text.of(unknown.hole(), usedAt);
        }
        return Text.of(toKnownString(value), usedAt);
    }

    public static String toKnownString(Value value) {
        if (value instanceof Value.Str string && string.text().isKnown()) {
            return UnicodeNfc.of(string.text()).chars();
        }
        if (value instanceof Value.Num number) {
            return number.value().stripTrailingZeros().toPlainString();
        }
        if (value instanceof Value.Bool bool) {
            return String.valueOf(bool.value());
        }
        throw mismatch(value, "string");
    }

    public static BigDecimal toNumber(Value value) {
        return toNum(value).value();
    }

    public static Value.Num toNum(Value value) {
        if (value instanceof Value.Num number) {
            return new Value.Num(number.value(), number.bits(), Type.NUMBER);
        }
        String chars = toKnownString(value);
        // Go also reads `Inf`, `-0` and the binary exponent of `1p4`.
        if (chars.matches("[-+]?([Ii]nf|[\\d.]++[pP][-+]?\\d++)|-[0.]++([eE].*)?")) {
            throw EvalException.notKnown();
        }
        if (!chars.matches("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?")) {
            throw mismatch(value, "number");
        }
        try {
            if (chars.length() > Value.Num.MOST_DIGITS) {
                throw EvalException.past(ValueLimits.DIGITS);
            }
            return Arithmetic.parsed(new BigDecimal(chars));
        } catch (NumberFormatException exponentTooLarge) {
            throw EvalException.past(ValueLimits.DIGITS);
        }
    }

    public static int toInt(Value value) {
        BigDecimal number = toNumber(value);
        if (number.stripTrailingZeros().scale() > 0) {
            throw EvalException.invalid("a whole number is required");
        }
        if (number.abs().compareTo(BigDecimal.valueOf(Integer.MAX_VALUE)) > 0) {
            throw EvalException.past(ValueLimits.INTEGER);
        }
        return number.intValue();
    }

    public static boolean toBool(Value value) {
        if (value instanceof Value.Num) {
            throw mismatch(value, "bool");
        }
        return switch (toKnownString(value)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw mismatch(value, "bool");
        };
    }

    public static List<Value> toItems(Value value) {
        if (value instanceof Value.Seq sequence) {
            return sequence.items();
        }
        throw mismatch(value, "list");
    }

    public static Map<String, Value> toMembers(Value value) {
        if (value instanceof Value.Obj object) {
            return object.members();
        }
        throw mismatch(value, "map");
    }

    /**
     * Makes a set: drops repeats, and sorts in Terraform's order. Unknown elements are taken to differ from each other.
     */
    public static Value.Seq toSet(List<Value> items, Type element) {
        return Value.sequence(Type.setOf(element), Ordering.ofSet(distinct(items)));
    }

    /**
     * Makes a list of items that come from a list, a set or a map, and a tuple of items that come from a tuple or an
     * object.
     */
    public static Value.Seq sequenceLike(Value collection, List<Value> items) {
        if (collection.type() instanceof Type.CollectionOf type) {
            return Value.listOf(type.element(), items);
        }
        return collection.type().equals(Type.UNDECIDED) ? Value.sequence(Type.UNDECIDED, items) : Value.tuple(items);
    }

    public static List<Value> distinct(List<Value> items) {
        Map<String, Value> firsts = new LinkedHashMap<>();
        items.forEach(item -> firsts.putIfAbsent(show(item), item));
        return List.copyOf(firsts.values());
    }

    private static EvalException mismatch(Value value, String wanted) {
        boolean undecided = value instanceof Value.Unknown
                || (value instanceof Value.Num && value.type().equals(Type.UNDECIDED))
                || (value instanceof Value.Bool && value.type().equals(Type.UNDECIDED))
                || (value instanceof Value.Str s && !s.text().isKnown());
        return undecided ? EvalException.notKnown() : EvalException.invalid("a " + wanted + " is required");
    }

    /** Evaluates a namespace as a whole. Any other value is returned as it is. */
    public static Value resolve(Value value) {
        return value instanceof Value.Namespace namespace
                ? Objects.requireNonNullElse(namespace.members().whole(), new Value.Unknown(namespace.hole()))
                : value;
    }

    public static boolean isKnown(Value value) {
        return holes(List.of(value)).isEmpty();
    }

    /** Whether both the value and its type are known throughout. */
    public static boolean isDecided(Value value) {
        return isKnown(value) && !Type.occurs(Type.UNDECIDED, value.type());
    }

    public static boolean isPrimitive(Value value) {
        return value instanceof Value.Str || value instanceof Value.Num || value instanceof Value.Bool;
    }

    public static boolean isEmptyString(Value value) {
        return value instanceof Value.Str string && string.text().isEmpty();
    }

    public static boolean hasKnownCharacter(Value value) {
        return value instanceof Value.Str string
                && string.text().length() > string.text().holes().size();
    }

    /** The elements of a collection. Other values have none. */
    public static Collection<Value> partsOf(Value value) {
        if (value instanceof Value.Seq sequence) {
            return sequence.items();
        }
        return value instanceof Value.Obj object ? object.members().values() : List.of();
    }

    public static Value unknownFrom(String name, List<Value> inputs, Type type) {
        return new Value.Unknown(Hole.derived(name, holes(inputs)), type);
    }

    /** An unknown that is computed from the inputs, and so takes over their sensitivity and marks. */
    public static Value unknownFrom(String name, List<Value> inputs) {
        return new Value.Unknown(Hole.derived(name, holes(inputs)));
    }

    public static List<Hole> holes(List<Value> values) {
        List<Hole> found = new ArrayList<>();
        values.forEach(value -> collectHoles(value, found));
        return found;
    }

    private static void collectHoles(Value value, List<Hole> found) {
        if (value instanceof Value.Unknown unknown) {
            found.add(unknown.hole());
        } else if (value instanceof Value.Str string) {
            found.addAll(string.text().holes());
        } else if (value instanceof Value.Seq sequence) {
            sequence.items().forEach(item -> collectHoles(item, found));
        } else if (value instanceof Value.Obj object) {
            object.members().values().forEach(member -> collectHoles(member, found));
        }
    }

    public static Value mapHoles(Value value, UnaryOperator<Hole> change) {
        if (value instanceof Value.Unknown unknown) {
            return new Value.Unknown(change.apply(unknown.hole()), unknown.type());
        }
        if (value instanceof Value.Str string) {
            return new Value.Str(string.text().mapHoles(change));
        }
        if (value instanceof Value.Seq sequence) {
            List<Value> items = sequence.items().stream()
                    .map(item -> mapHoles(item, change))
                    .toList();
            return new Value.Seq(items, sequence.type(), sequence.weight());
        }
        if (value instanceof Value.Obj object) {
            Map<String, Value> members = new HashMap<>();
            object.members().forEach((key, member) -> members.put(key, mapHoles(member, change)));
            return Value.mapping(object.type(), members);
        }
        return value;
    }

    /** Writes a value in a form like HCL's. Two values of one type are equal if they are written the same. */
    public static String show(Value value) {
        if (value instanceof Value.Str string) {
            Hole only = string.text().onlyHole();
            return only != null
                    ? only.name()
                    : '"'
                            + UnicodeNfc.of(string.text())
                                    .show()
                                    .replace("\\", "\\\\")
                                    .replace("\"", "\\\"")
                            + '"';
        }
        if (value instanceof Value.Seq sequence) {
            return show(sequence.items(), "[", "]");
        }
        if (value instanceof Value.Obj object) {
            StringJoiner shown = new StringJoiner(", ", "{", "}");
            object.members().forEach((key, member) -> shown.add(key + " = " + show(member)));
            return shown.toString();
        }
        if (value instanceof Value.Unknown unknown) {
            return unknown.hole().name();
        }
        return value instanceof Value.Null ? "null" : toKnownString(value);
    }

    public static String show(List<Value> values, String before, String after) {
        StringJoiner shown = new StringJoiner(", ", before, after);
        values.forEach(value -> shown.add(show(value)));
        return shown.toString();
    }
}
