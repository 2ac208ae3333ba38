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

    static @Nullable Value call(String name, Arguments in) {
        return switch (name) {
            case "toset" ->
                in.get(0) instanceof Value.Seq
                        ? in.decided(0, Type.setOf(Type.DYNAMIC))
                        : in.as(0, Type.setOf(Type.DYNAMIC));
            case "setunion", "setsubtract", "setintersection" -> combine(name, in);
            case "setproduct" -> product(in);
            default -> null;
        };
    }

    private static Value combine(String operation, Arguments in) {
        List<Value.Seq> sets = new ArrayList<>();
        for (int i = 0; i < in.count(); i++) {
            Arguments.requireKnown(in.get(i));
            sets.add(in.decided(i, Type.setOf(Type.DYNAMIC)));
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
        List<Value> kept = in.conversion().all(sets.get(0).items(), element);
        for (Value.Seq set : sets.subList(1, sets.size())) {
            List<Value> items = in.conversion().all(set.items(), element);
            if (operation.equals("setunion")) {
                kept.addAll(items);
            } else {
                Set<String> other = items.stream().map(Values::show).collect(Collectors.toSet());
                kept.removeIf(item -> other.contains(Values.show(item)) == operation.equals("setsubtract"));
            }
        }
        return in.requireDecided(Values.toSet(kept, element));
    }

    /** The result is a list if no argument is a set. */
    private static Value product(Arguments in) {
        List<List<Value>> rows = List.of(List.of());
        List<Type> columns = new ArrayList<>();
        for (int i = 0; i < in.count(); i++) {
            long weight = (long) rows.size() * in.items(i).size() * (i + 2);
            if (weight > Value.LARGEST) {
                throw EvalException.tooLarge();
            }
            in.context().spend(weight * 5);
            Type column = in.get(i).type() instanceof Type.TupleOf
                    ? in.items(i).isEmpty() ? Type.DYNAMIC : Unification.ofValues(in.items(i))
                    : Type.elementOf(in.get(i).type());
            if (!in.items(i).isEmpty() && Type.occurs(Type.DYNAMIC, column)) {
                throw EvalException.notKnown();
            }
            columns.add(column);
            rows = extended(rows, in.conversion().all(in.items(i), column));
        }
        List<Value> tuples = rows.stream().<Value>map(Value::list).toList();
        Type element = new Type.TupleOf(columns);
        if (in.all().stream().anyMatch(factor -> Type.is(Type.Kind.SET, factor.type()))) {
            return in.requireDecided(Values.toSet(tuples, element));
        }
        return in.all().stream().anyMatch(factor -> factor.type().equals(Type.UNDECIDED))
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
