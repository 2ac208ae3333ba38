package dev.failpath.eval.function;

import static dev.failpath.eval.function.FunctionArguments.require;

import dev.failpath.eval.value.Arithmetic;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Graphemes;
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
    /** The most elements that Terraform lets {@code range} give. */
    private static final int LONGEST_RANGE = 1024;

    private CollectionFunctions() {}

    static @Nullable Value call(String name, FunctionArguments args) {
        return switch (name) {
            case "length" -> Value.of(length(args));
            case "concat" -> concat(args);
            case "compact" -> compact(args);
            case "flatten" -> Value.tuple(flatten(args.assumedItems(0), args));
            case "distinct" -> distinct(args.decided(0, Type.listOf(Type.DYNAMIC)));
            case "sort" -> sort(args);
            case "reverse" -> reverse(args);
            case "slice" -> slice(args);
            case "element" -> element(args.orderedItems(0), args.integer(1));
            case "one" -> one(args);
            case "index" -> index(args);
            case "contains" -> contains(args);
            case "range" -> range(args);
            case "alltrue" -> fold("&&", args.itemsAs(0, Type.BOOL));
            case "anytrue" -> fold("||", args.itemsAs(0, Type.BOOL));
            case "coalesce" -> coalesce(args);
            case "coalescelist" -> coalesceList(args);
            case "tolist" -> args.as(0, Type.listOf(Type.DYNAMIC));
            default -> null;
        };
    }

    private static int length(FunctionArguments args) {
        // The one element of `[for disk in var.unknown : disk]` stands for any number of them.
        if (args.get(0) instanceof Value.Seq sequence
                && Values.holes(sequence.items()).stream().anyMatch(Hole::isItem)) {
            throw EvalException.notKnown();
        }
        if (args.get(0) instanceof Value.Obj object) {
            return object.members().size();
        }
        if (args.get(0) instanceof Value.Seq set && set.isSet() && set.items().size() > 1 && !args.assumes()) {
            FunctionArguments.requireKnown(set);
        }
        return args.get(0) instanceof Value.Str
                ? Graphemes.of(args.string(0)).size()
                : args.items(0).size();
    }

    /** The result is a list only if all arguments are lists with a type in common. Otherwise it is a tuple. */
    private static Value concat(FunctionArguments args) {
        List<Value> items = new ArrayList<>();
        for (int i = 0; i < args.count(); i++) {
            require(!Type.is(Type.Kind.SET, args.get(i).type()));
            items.addAll(args.assumedItems(i));
        }
        List<Type> types = args.all().stream().map(Value::type).toList();
        Type common = types.stream().anyMatch(Type.TupleOf.class::isInstance) ? null : Unification.find(types);
        if (common == null) {
            return Value.tuple(items);
        }
        if (Type.occurs(Type.DYNAMIC, common)) {
            items = args.conversion().all(items, Type.elementOf(common));
            return items.isEmpty()
                    ? Value.sequence(common, items)
                    : args.conversion().to(Value.tuple(items), common);
        }
        return Value.sequence(common, args.conversion().all(items, Type.elementOf(common)));
    }

    private static Value compact(FunctionArguments args) {
        return Value.listOf(
                Type.STRING,
                (args.get(0) instanceof Value.Unknown ? args.assumedItems(0) : args.itemsAs(0, Type.STRING))
                        .stream()
                                .filter(item -> !isBlank(item, args))
                                .<Value>map(item -> new Value.Str(Values.toText(item, args.span())))
                                .toList());
    }

    private static boolean isBlank(Value item, FunctionArguments args) {
        boolean mayBeBlank = item instanceof Value.Unknown || item instanceof Value.Str;
        if (mayBeBlank && !args.assumes() && !Values.hasKnownCharacter(item)) {
            FunctionArguments.requireKnown(item);
        }
        return item instanceof Value.Null || Values.isEmptyString(item);
    }

    private static List<Value> flatten(List<Value> items, FunctionArguments args) {
        List<Value> flat = new ArrayList<>();
        for (Value item : items) {
            if (item instanceof Value.Seq inner) {
                flat.addAll(flatten(inner.items(), args));
            } else {
                flat.add(
                        item instanceof Value.Unknown && !args.assumes() ? FunctionArguments.requireKnown(item) : item);
            }
        }
        return flat;
    }

    private static Value distinct(Value.Seq list) {
        return Value.sequence(list.type(), Values.distinct(list.items()));
    }

    private static Value sort(FunctionArguments args) {
        List<Value> strings = args.itemsAs(0, Type.STRING);
        strings.forEach(Values::toKnownString);
        return Value.listOf(
                Type.STRING,
                strings.stream()
                        .sorted(Comparator.comparing(Values::toKnownString, Ordering.STRINGS))
                        .toList());
    }

    private static Value reverse(FunctionArguments args) {
        List<Value> reversed = new ArrayList<>(args.items(0));
        Collections.reverse(reversed);
        return Values.sequenceLike(args.get(0), reversed);
    }

    private static Value slice(FunctionArguments args) {
        int from = args.integer(1);
        int to = args.integer(2);
        require(from >= 0 && from <= to && to <= args.orderedItems(0).size());
        return Values.sequenceLike(args.get(0), args.items(0).subList(from, to));
    }

    private static Value element(List<Value> items, int index) {
        require(!items.isEmpty());
        return items.get(Math.floorMod(index, items.size()));
    }

    private static Value one(FunctionArguments args) {
        List<Value> items = args.items(0);
        Type type = args.get(0).type();
        if (items.size() > 1 && Type.is(Type.Kind.SET, type)) {
            FunctionArguments.requireKnown(args.get(0));
        }
        require(items.size() <= 1);
        return items.isEmpty()
                ? new Value.Null(type instanceof Type.TupleOf ? Type.DYNAMIC : Type.elementOf(type))
                : items.get(0);
    }

    private static Value index(FunctionArguments args) {
        List<Value> items = args.orderedItems(0);
        require(!(args.get(1) instanceof Value.Null));
        args.context().spend((long) items.size() * args.get(1).weight());
        for (int i = 0; i < items.size(); i++) {
            if (Values.toBool(Operators.binary("==", items.get(i), args.get(1)))) {
                return Value.of(i);
            }
        }
        throw EvalException.invalid("the item is not in the list");
    }

    private static Value contains(FunctionArguments args) {
        args.context().spend((long) args.items(0).size() * args.get(1).weight());
        // The engines differ on whether a null may be sought.
        if (args.get(1) instanceof Value.Null) {
            throw EvalException.notKnown();
        }
        return fold(
                "||",
                args.items(0).stream()
                        .map(item -> Operators.binary("==", item, args.get(1)))
                        .toList());
    }

    private static Value fold(String operator, List<Value> items) {
        Value result = Value.of(operator.equals("&&"));
        for (Value item : items) {
            result = Operators.binary(operator, result, item instanceof Value.Null ? Value.of(false) : item);
        }
        return result;
    }

    private static Value range(FunctionArguments args) {
        Value.Num start = args.count() > 1 ? Values.toNum(args.get(0)) : Value.Num.counted(BigDecimal.ZERO);
        Value.Num limit = Values.toNum(args.get(args.count() > 1 ? 1 : 0));
        int direction = Arithmetic.compare(limit, start);
        Value.Num step = args.count() > 2
                ? Values.toNum(args.get(2))
                : Value.Num.counted(BigDecimal.valueOf(direction < 0 ? -1 : 1));
        require(direction == 0 || direction == step.value().signum());
        List<Value> numbers = new ArrayList<>();
        for (Value.Num next = start;
                direction != 0
                        && Arithmetic.compare(limit, next) == direction
                        && limit.value().compareTo(next.value()) != 0;
                next = Arithmetic.apply("+", next, step)) {
            numbers.add(next);
            args.context().spend(Arithmetic.costOf(next));
            if (numbers.size() > LONGEST_RANGE) {
                throw EvalException.invalid(
                        new Limit("a `range` in it is longer than Terraform's limit of " + LONGEST_RANGE));
            }
        }
        return Value.listOf(Type.NUMBER, numbers);
    }

    private static Value coalesce(FunctionArguments args) {
        Type common = Unification.ofValues(args.all());
        for (Value argument : args.all()) {
            Value converted = convertedOrSkipped(argument, common, args);
            if (!isBlank(converted, args)) {
                return converted;
            }
        }
        throw EvalException.invalid("all arguments are empty");
    }

    /**
     * Converts an argument of {@code coalesce}. Terraform skips an argument that does not convert, so such an argument
     * becomes a null.
     */
    private static Value convertedOrSkipped(Value argument, Type common, FunctionArguments args) {
        try {
            return args.conversion().to(argument, common);
        } catch (EvalException mismatch) {
            if (!mismatch.isCertain()) {
                throw mismatch;
            }
            return new Value.Null();
        }
    }

    private static Value coalesceList(FunctionArguments args) {
        for (Value list : args.all()) {
            Type type = list.type();
            require(type instanceof Type.TupleOf
                    || Type.is(Type.Kind.LIST, type)
                    || type.equals(Type.UNDECIDED)
                    || list instanceof Value.Unknown);
        }
        return args.all().stream()
                .filter(list ->
                        !(list instanceof Value.Null) && !Values.toItems(list).isEmpty())
                .findFirst()
                .orElseThrow(() -> EvalException.invalid("all lists are empty"));
    }
}
