package dev.failpath.eval.function;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Unification;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Functions on sets. They convert all elements to one type first, so {@code 1} and {@code "1"} are the same. */
final class SetFunctions {
    private SetFunctions() {}

    static @Nullable Value call(String name, FunctionArguments args) {
        return switch (name) {
            case "toset" ->
                args.get(0) instanceof Value.Seq
                        ? args.decided(0, Type.setOf(Type.DYNAMIC))
                        : args.as(0, Type.setOf(Type.DYNAMIC));
            case "setunion", "setsubtract", "setintersection" -> combine(name, args);
            case "setproduct" -> product(args);
            default -> null;
        };
    }

    private static Value combine(String operation, FunctionArguments args) {
        List<Value.Seq> sets = new ArrayList<>();
        for (int i = 0; i < args.count(); i++) {
            FunctionArguments.requireKnown(args.get(i));
            sets.add(args.decided(i, Type.setOf(Type.DYNAMIC)));
        }
        List<Type> types = sets.stream()
                .filter(set ->
                        !set.items().isEmpty() || !Type.elementOf(set.type()).equals(Type.DYNAMIC))
                .map(set -> Type.elementOf(set.type()))
                .toList();
        Type element = types.isEmpty() ? Type.DYNAMIC : Unification.of(types);
        if (types.stream().distinct().count() > 1 && Type.occurs(Type.DYNAMIC, element)) {
            throw EvalException.notKnown();
        }
        List<Value> kept = args.conversion().all(sets.get(0).items(), element);
        for (Value.Seq set : sets.subList(1, sets.size())) {
            List<Value> items = args.conversion().all(set.items(), element);
            if (operation.equals("setunion")) {
                kept.addAll(items);
            } else {
                Set<String> other = items.stream().map(Values::show).collect(Collectors.toSet());
                kept.removeIf(item -> other.contains(Values.show(item)) == operation.equals("setsubtract"));
            }
        }
        return args.requireDecided(Values.toSet(kept, element));
    }

    /** Implements {@code setproduct}, whose result is a list if no argument is a set. */
    private static Value product(FunctionArguments args) {
        List<List<Value>> rows = List.of(List.of());
        List<Type> columns = new ArrayList<>();
        for (int i = 0; i < args.count(); i++) {
            long weight = (long) rows.size() * args.items(i).size() * (i + 2);
            if (weight > Value.LARGEST) {
                throw EvalException.tooLarge();
            }
            args.context().spend(weight * 5);
            Type column = args.get(i).type() instanceof Type.TupleOf
                    ? args.items(i).isEmpty() ? Type.DYNAMIC : Unification.ofValues(args.items(i))
                    : Type.elementOf(args.get(i).type());
            if (!args.items(i).isEmpty() && Type.occurs(Type.DYNAMIC, column)) {
                throw EvalException.notKnown();
            }
            columns.add(column);
            rows = extended(rows, args.conversion().all(args.items(i), column));
        }
        List<Value> tuples = rows.stream().<Value>map(Value::tuple).toList();
        Type element = new Type.TupleOf(columns);
        if (args.all().stream().anyMatch(factor -> Type.is(Type.Kind.SET, factor.type()))) {
            return args.requireDecided(Values.toSet(tuples, element));
        }
        return args.all().stream().anyMatch(factor -> factor.type().equals(Type.UNDECIDED))
                ? Value.sequence(Type.UNDECIDED, tuples)
                : Value.listOf(element, tuples);
    }

    private static List<List<Value>> extended(List<List<Value>> rows, List<Value> items) {
        List<List<Value>> longer = new ArrayList<>();
        for (List<Value> row : rows) {
            for (Value item : items) {
                List<Value> extended = new ArrayList<>(row);
                extended.add(item);
                longer.add(extended);
            }
        }
        return longer;
    }
}
