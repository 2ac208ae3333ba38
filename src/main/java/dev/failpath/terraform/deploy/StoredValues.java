package dev.failpath.terraform.deploy;

import dev.failpath.eval.value.BinaryDigest;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.UnicodeNfc;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.plan.StoredValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts between the values of a plan or a state and those of the evaluator, and compares them. */
final class StoredValues {
    /** The parts of a hole's name that an edit elsewhere changes: its module, and a position such as "choice at 3:14". */
    private static final Pattern INCIDENTAL = Pattern.compile("module\\.[\\w-]++(\\[[^]]*+])?| at \\d+:\\d+");

    private StoredValues() {}

    /**
     * Returns a stored value, with the configured one where it is unknown. Where both agree the configured one is kept
     * too, since its text remembers where it was written.
     *
     * @param at the place that stored text is said to come from
     */
    static Value over(StoredValue stored, Value configured, Span at) {
        try {
            return merged(stored, Values.resolve(configured), new Span(at.file(), at.start(), at.start()));
        } catch (EvalException tooLarge) {
            return Values.unknownFrom("a stored value", List.of(configured));
        }
    }

    private static Value merged(StoredValue stored, Value configured, Span at) {
        if (stored == StoredValue.Absent.UNKNOWN
                || isOutline(stored)
                || stored.equals(of(configured, UnaryOperator.identity()))) {
            return configured;
        }
        if (stored instanceof StoredValue.Members map) {
            Map<String, Value> written = configured instanceof Value.Obj object ? object.members() : Map.of();
            Map<String, Value> members = new HashMap<>();
            map.members()
                    .forEach((name, member) ->
                            members.put(name, merged(member, partOf(configured, written.get(name)), at)));
            return Value.object(members);
        }
        if (stored instanceof StoredValue.Items list) {
            List<Value> written = configured instanceof Value.Seq sequence
                            && sequence.items().size() == list.items().size()
                    ? sequence.items()
                    : null;
            List<Value> items = new ArrayList<>();
            list.items()
                    .forEach(item -> items.add(
                            merged(item, partOf(configured, written == null ? null : written.get(items.size())), at)));
            // JSON does not say whether this is a list or a set.
            return written == null ? Value.sequence(Type.UNDECIDED, items) : Value.tuple(items);
        }
        return scalar(stored, at);
    }

    private static Value partOf(Value whole, @Nullable Value part) {
        return part != null
                ? Values.resolve(part)
                : whole instanceof Value.Unknown ? whole : Value.unknown("a stored value");
    }

    /** Returns the value of a variable in a plan, which is known throughout and not yet converted to its type. */
    static Value ofVariable(StoredValue stored, Span at) {
        if (stored instanceof StoredValue.Members map) {
            Map<String, Value> members = new HashMap<>();
            map.members().forEach((name, member) -> members.put(name, ofVariable(member, at)));
            return Value.object(members);
        }
        if (stored instanceof StoredValue.Items list) {
            return Value.tuple(
                    list.items().stream().map(item -> ofVariable(item, at)).toList());
        }
        return stored == StoredValue.Absent.UNKNOWN || isOutline(stored)
                ? Value.unknown("a stored value")
                : scalar(stored, new Span(at.file(), at.start(), at.start()));
    }

    private static Value scalar(StoredValue stored, Span at) {
        if (!(stored instanceof StoredValue.Scalar scalar)) {
            return new Value.Null();
        }
        Value text = new Value.Str(Text.of(scalar.text(), at));
        return switch (scalar.kind()) {
            case STRING -> text;
            case NUMBER -> Values.toNum(text);
            case BOOL -> Value.of(Values.toBool(text));
        };
    }

    /**
     * Returns a value as a state would hold it. A string with holes, or an unknown value, becomes an outline: a string
     * that names what each hole is read from.
     *
     * @param moved gives the address that an object has now
     */
    static StoredValue of(Value written, UnaryOperator<String> moved) {
        Value value = Values.resolve(written);
        if (value instanceof Value.Obj object) {
            Map<String, StoredValue> members = new HashMap<>();
            object.members().forEach((name, member) -> members.put(name, of(member, moved)));
            return new StoredValue.Members(members);
        }
        if (value instanceof Value.Seq sequence) {
            return new StoredValue.Items(
                    sequence.items().stream().map(item -> of(item, moved)).toList());
        }
        if (value instanceof Value.Num || value instanceof Value.Bool) {
            return new StoredValue.Scalar(
                    value instanceof Value.Num ? StoredValue.Scalar.Kind.NUMBER : StoredValue.Scalar.Kind.BOOL,
                    Values.toKnownString(value));
        }
        if (value instanceof Value.Null) {
            return StoredValue.Absent.NULL;
        }
        String chars =
                value instanceof Value.Str string ? UnicodeNfc.of(string.text()).chars() : String.valueOf(Text.HOLE);
        return new StoredValue.Scalar(
                StoredValue.Scalar.Kind.STRING,
                chars
                        + Values.holes(List.of(value)).stream()
                                .map(hole -> sourceOf(hole, moved))
                                .collect(Collectors.joining(";")));
    }

    private static String sourceOf(Hole hole, UnaryOperator<String> moved) {
        Set<String> objects = new TreeSet<>();
        for (Hole.Mark mark : hole.marks()) {
            if (mark instanceof ObjectScope.ReadsObject read) {
                objects.add(moved.apply(read.address()));
            } else if (mark instanceof BinaryDigest digest) {
                objects.add(digest.toString());
            }
        }
        return objects.isEmpty() ? INCIDENTAL.matcher(hole.name()).replaceAll("") : objects.toString();
    }

    private static boolean isOutline(StoredValue value) {
        return value instanceof StoredValue.Scalar scalar && scalar.text().indexOf(Text.HOLE) >= 0;
    }

    /**
     * Whether two values are sure to differ. {@code 1} and {@code "1"} do not, as a provider's schema may convert one.
     *
     * @param comparesOutlines both values come from configurations, so that an outline must meet the same outline
     */
    static boolean differ(StoredValue one, StoredValue other, boolean comparesOutlines) {
        if (one == StoredValue.Absent.UNKNOWN
                || other == StoredValue.Absent.UNKNOWN
                || (!comparesOutlines && (isOutline(one) || isOutline(other)))) {
            return false;
        }
        if (one instanceof StoredValue.Members && other instanceof StoredValue.Members) {
            return !one.keys().equals(other.keys())
                    || one.keys().stream().anyMatch(key -> differ(one.get(key), other.get(key), comparesOutlines));
        }
        if (one instanceof StoredValue.Items left && other instanceof StoredValue.Items right) {
            return left.items().size() != right.items().size()
                    || IntStream.range(0, left.items().size())
                            .anyMatch(i ->
                                    differ(left.items().get(i), right.items().get(i), comparesOutlines));
        }
        return (one instanceof StoredValue.Scalar left && other instanceof StoredValue.Scalar right)
                ? !left.text().equals(right.text())
                : !one.equals(other);
    }
}
