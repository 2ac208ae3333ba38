package dev.failpath.eval;

import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** Terraform's conversions between values. Each throws {@link EvalException} if it has no result. */
public final class Values {
    private Values() {}

    /** A primitive as text. An unknown becomes a hole that stands at {@code usedAt}. */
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
            return string.text().chars();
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
        if (value instanceof Value.Num number) {
            return number.value();
        }
        try {
            if (value.weight() > Value.Num.MOST_DIGITS) {
                throw EvalException.notKnown();
            }
            return new Value.Num(new BigDecimal(toKnownString(value))).value();
        } catch (NumberFormatException notNumeric) {
            throw mismatch(value, "number");
        }
    }

    static int toInt(Value value) {
        BigDecimal number = toNumber(value);
        if (number.stripTrailingZeros().scale() > 0) {
            throw EvalException.invalid("a whole number is required");
        }
        if (number.abs().compareTo(BigDecimal.valueOf(Integer.MAX_VALUE)) > 0) {
            throw EvalException.notKnown();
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

    static List<Value> toItems(Value value) {
        if (value instanceof Value.Seq sequence) {
            return sequence.items();
        }
        throw mismatch(value, "list");
    }

    static Map<String, Value> toMembers(Value value) {
        if (value instanceof Value.Obj object) {
            return object.members();
        }
        throw mismatch(value, "map");
    }

    /** Without repeats, in Terraform's order. Unknown elements are taken to differ from each other. */
    static Value.Seq toSet(List<Value> items) {
        List<Value> sorted = new ArrayList<>(distinct(items));
        boolean numeric = sorted.stream().allMatch(Value.Num.class::isInstance);
        sorted.sort(numeric ? Comparator.comparing(Values::toNumber) : Comparator.comparing(Values::sortKey));
        return new Value.Seq(sorted, true, Value.list(sorted).weight());
    }

    private static String sortKey(Value value) {
        return value instanceof Value.Str string ? string.text().show() : show(value);
    }

    static List<Value> distinct(List<Value> items) {
        Map<String, Value> firsts = new LinkedHashMap<>();
        items.forEach(item -> firsts.putIfAbsent(show(item), item));
        return List.copyOf(firsts.values());
    }

    private static EvalException mismatch(Value value, String wanted) {
        boolean undecided = value instanceof Value.Unknown
                || (value instanceof Value.Str s && !s.text().isKnown());
        return undecided ? EvalException.notKnown() : EvalException.invalid("a " + wanted + " is required");
    }

    /** The value itself, or for a namespace, all of it at once. */
    public static Value plain(Value value) {
        return value instanceof Value.Namespace namespace
                ? Objects.requireNonNullElse(namespace.members().whole(), Value.unknown(namespace.name()))
                : value;
    }

    public static boolean isKnown(Value value) {
        return holes(List.of(value)).isEmpty();
    }

    /** An unknown computed from these values. */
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

    static Value mapHoles(Value value, UnaryOperator<Hole> change) {
        if (value instanceof Value.Unknown unknown) {
            return new Value.Unknown(change.apply(unknown.hole()));
        }
        if (value instanceof Value.Str string) {
            return new Value.Str(string.text().mapHoles(change));
        }
        if (value instanceof Value.Seq sequence) {
            List<Value> items = sequence.items().stream()
                    .map(item -> mapHoles(item, change))
                    .toList();
            return new Value.Seq(items, sequence.isSet(), sequence.weight());
        }
        if (value instanceof Value.Obj object) {
            Map<String, Value> members = new HashMap<>();
            object.members().forEach((key, member) -> members.put(key, mapHoles(member, change)));
            return Value.object(members);
        }
        return value;
    }

    /** The value in HCL-like form. Values that read the same are the same. */
    public static String show(Value value) {
        if (value instanceof Value.Str string) {
            Hole only = string.text().onlyHole();
            return only != null
                    ? only.name()
                    : '"' + string.text().show().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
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

    static String show(List<Value> values, String before, String after) {
        StringJoiner shown = new StringJoiner(", ", before, after);
        values.forEach(value -> shown.add(show(value)));
        return shown.toString();
    }
}
