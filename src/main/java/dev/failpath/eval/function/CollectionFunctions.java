package dev.failpath.eval.function;

import dev.failpath.eval.value.Graphemes;
import static dev.failpath.eval.function.Arguments.require;

import dev.failpath.eval.value.Arithmetic;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Operators;
import dev.failpath.eval.value.Ordering;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Unification;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.source.Hole;
import dev.failpath.source.Limit;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions on lists and tuples. Most give a list for a list, and a tuple for a tuple. */
final class CollectionFunctions {
    /** Terraform's own limit. */
    private static final int LONGEST_RANGE = 1024;

    private CollectionFunctions() {}

    static @Nullable Value call(String name, Arguments in) {
        return switch (name) {
            case "length" -> Value.of(length(in));
            case "concat" -> concat(in);
            case "compact" -> compact(in);
            case "flatten" -> Value.list(flatten(in.assumedItems(0), in));
            case "distinct" -> distinct(in.decided(0, Type.listOf(Type.DYNAMIC)));
            case "sort" -> sort(in);
            case "reverse" -> reverse(in);
            case "slice" -> slice(in);
            case "element" -> element(in.orderedItems(0), in.integer(1));
            case "one" -> one(in);
            case "index" -> index(in);
            case "contains" -> contains(in);
            case "range" -> range(in);
            case "alltrue" -> fold("&&", in.itemsAs(0, Type.BOOL));
            case "anytrue" -> fold("||", in.itemsAs(0, Type.BOOL));
            case "coalesce" -> coalesce(in);
            case "coalescelist" -> coalesceList(in);
            case "tolist" -> in.as(0, Type.listOf(Type.DYNAMIC));
            default -> null;
        };
    }

    private static int length(Arguments in) {
        // The one element of `[for disk in var.unknown : disk]` stands for any number of them.
        if (in.get(0) instanceof Value.Seq sequence
                && Values.holes(sequence.items()).stream().anyMatch(Hole::isItem)) {
            throw EvalException.notKnown();
        }
        if (in.get(0) instanceof Value.Obj object) {
            return object.members().size();
        }
        if (in.get(0) instanceof Value.Seq set && set.isSet() && set.items().size() > 1 && !in.assumes()) {
            Arguments.requireKnown(set);
        }
        return in.get(0) instanceof Value.Str
                ? Graphemes.of(in.string(0)).size()
                : in.items(0).size();
    }

    /** Only lists that have a type in common give a list. */
    private static Value concat(Arguments in) {
        List<Value> items = new ArrayList<>();
        for (int i = 0; i < in.count(); i++) {
            require(!Type.is(Type.Kind.SET, in.get(i).type()));
            items.addAll(in.assumedItems(i));
        }
        List<Type> types = in.all().stream().map(Value::type).toList();
        Type common = types.stream().anyMatch(Type.TupleOf.class::isInstance) ? null : Unification.find(types);
        if (common == null) {
            return Value.list(items);
        }
        if (Type.occurs(Type.DYNAMIC, common)) {
            items = in.conversion().all(items, Type.elementOf(common));
            return items.isEmpty()
                    ? Value.sequence(common, items)
                    : in.conversion().to(Value.list(items), common);
        }
        return Value.sequence(common, in.conversion().all(items, Type.elementOf(common)));
    }

    private static Value compact(Arguments in) {
        return Value.listOf(
                Type.STRING,
                (in.get(0) instanceof Value.Unknown ? in.assumedItems(0) : in.itemsAs(0, Type.STRING))
                        .stream()
                                .filter(item -> !isBlank(item, in))
                                .<Value>map(item -> new Value.Str(Values.toText(item, in.span())))
                                .toList());
    }

    private static boolean isBlank(Value item, Arguments in) {
        boolean mayBeBlank = item instanceof Value.Unknown || item instanceof Value.Str;
        if (mayBeBlank && !in.assumes() && !Values.hasKnownCharacter(item)) {
            Arguments.requireKnown(item);
        }
        return item instanceof Value.Null || Values.isEmptyString(item);
    }

    private static List<Value> flatten(List<Value> items, Arguments in) {
        List<Value> flat = new ArrayList<>();
        for (Value item : items) {
            if (item instanceof Value.Seq inner) {
                flat.addAll(flatten(inner.items(), in));
            } else {
                flat.add(item instanceof Value.Unknown && !in.assumes() ? Arguments.requireKnown(item) : item);
            }
        }
        return flat;
    }

    private static Value distinct(Value.Seq list) {
        return Value.sequence(list.type(), Values.distinct(list.items()));
    }

    private static Value sort(Arguments in) {
        List<Value> strings = in.itemsAs(0, Type.STRING);
        strings.forEach(Values::toKnownString);
        return Value.listOf(
                Type.STRING,
                strings.stream()
                        .sorted(Comparator.comparing(Values::toKnownString, Ordering.STRINGS))
                        .toList());
    }

    private static Value reverse(Arguments in) {
        List<Value> reversed = new ArrayList<>(in.items(0));
        Collections.reverse(reversed);
        return Values.sequenceLike(in.get(0), reversed);
    }

    private static Value slice(Arguments in) {
        int from = in.integer(1);
        int to = in.integer(2);
        require(from >= 0 && from <= to && to <= in.orderedItems(0).size());
        return Values.sequenceLike(in.get(0), in.items(0).subList(from, to));
    }

    private static Value element(List<Value> items, int index) {
        require(!items.isEmpty());
        return items.get(Math.floorMod(index, items.size()));
    }

    private static Value one(Arguments in) {
        List<Value> items = in.items(0);
        Type type = in.get(0).type();
        if (items.size() > 1 && Type.is(Type.Kind.SET, type)) {
            Arguments.requireKnown(in.get(0));
        }
        require(items.size() <= 1);
        return items.isEmpty()
                ? new Value.Null(type instanceof Type.TupleOf ? Type.DYNAMIC : Type.elementOf(type))
                : items.get(0);
    }

    private static Value index(Arguments in) {
        List<Value> items = in.orderedItems(0);
        require(!(in.get(1) instanceof Value.Null));
        in.context().spend((long) items.size() * in.get(1).weight());
        for (int i = 0; i < items.size(); i++) {
            if (Values.toBool(Operators.binary("==", items.get(i), in.get(1)))) {
                return Value.of(i);
            }
        }
        throw EvalException.invalid("the item is not in the list");
    }

    private static Value contains(Arguments in) {
        in.context().spend((long) in.items(0).size() * in.get(1).weight());
        // The engines differ on whether a null may be sought.
        if (in.get(1) instanceof Value.Null) {
            throw EvalException.notKnown();
        }
        return fold(
                "||",
                in.items(0).stream()
                        .map(item -> Operators.binary("==", item, in.get(1)))
                        .toList());
    }

    private static Value fold(String operator, List<Value> items) {
        Value result = Value.of(operator.equals("&&"));
        for (Value item : items) {
            result = Operators.binary(operator, result, item instanceof Value.Null ? Value.of(false) : item);
        }
        return result;
    }

    private static Value range(Arguments in) {
        Value.Num start = in.count() > 1 ? Values.toNum(in.get(0)) : Value.Num.counted(BigDecimal.ZERO);
        Value.Num limit = Values.toNum(in.get(in.count() > 1 ? 1 : 0));
        int direction = Arithmetic.compare(limit, start);
        Value.Num step = in.count() > 2
                ? Values.toNum(in.get(2))
                : Value.Num.counted(BigDecimal.valueOf(direction < 0 ? -1 : 1));
        require(direction == 0 || direction == step.value().signum());
        List<Value> numbers = new ArrayList<>();
        for (Value.Num next = start;
                direction != 0
                        && Arithmetic.compare(limit, next) == direction
                        && limit.value().compareTo(next.value()) != 0;
                next = Arithmetic.apply("+", next, step)) {
            numbers.add(next);
            in.context().spend(Arithmetic.costOf(next));
            if (numbers.size() > LONGEST_RANGE) {
                throw EvalException.invalid(
                        new Limit("a `range` in it is longer than Terraform's limit of " + LONGEST_RANGE));
            }
        }
        return Value.listOf(Type.NUMBER, numbers);
    }

    private static Value coalesce(Arguments in) {
        Type common = Unification.ofValues(in.all());
        for (Value argument : in.all()) {
            Value converted = convertedOrSkipped(argument, common, in);
            if (!isBlank(converted, in)) {
                return converted;
            }
        }
        throw EvalException.invalid("all arguments are empty");
    }

    /** Terraform does not fail on an argument that will not convert, but passes over it. */
    private static Value convertedOrSkipped(Value argument, Type common, Arguments in) {
        try {
            return in.conversion().to(argument, common);
        } catch (EvalException misfit) {
            if (!misfit.isCertain()) {
                throw misfit;
            }
            return new Value.Null();
        }
    }

    private static Value coalesceList(Arguments in) {
        for (Value list : in.all()) {
            Type type = list.type();
            require(type instanceof Type.TupleOf
                    || Type.is(Type.Kind.LIST, type)
                    || type.equals(Type.UNDECIDED)
                    || list instanceof Value.Unknown);
        }
        return in.all().stream()
                .filter(list ->
                        !(list instanceof Value.Null) && !Values.toItems(list).isEmpty())
                .findFirst()
                .orElseThrow(() -> EvalException.invalid("all lists are empty"));
    }
}
