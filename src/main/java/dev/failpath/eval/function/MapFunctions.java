package dev.failpath.eval.function;

import static dev.failpath.eval.function.Arguments.require;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Functions on maps and objects. A map goes with a list, and an object with a tuple. */
final class MapFunctions {
    private MapFunctions() {}

    static @Nullable Value call(String name, Arguments in) {
        return switch (name) {
            case "keys" -> keys(in);
            case "values" ->
                Values.sequenceLike(in.get(0), List.copyOf(in.members(0).values()));
            case "lookup" -> lookup(in);
            case "merge" -> merge(in);
            case "zipmap" -> zip(in);
            case "tomap" -> in.as(0, Type.mapOf(Type.DYNAMIC));
            default -> null;
        };
    }

    private static Value keys(Arguments in) {
        List<Value> keys = in.members(0).keySet().stream().map(in::computed).toList();
        return Type.is(Type.Kind.MAP, in.get(0).type())
                ? Value.listOf(Type.STRING, keys)
                : Values.sequenceLike(in.get(0), keys);
    }

    /** For a map, the default must convert to the type of the elements, even if the key is there. */
    private static Value lookup(Arguments in) {
        Value found = in.members(0).get(in.string(1));
        Type type = in.get(0).type();
        Value otherwise =
                in.count() < 3 ? null : type instanceof Type.ObjectOf ? in.get(2) : in.as(2, Type.elementOf(type));
        if (found != null) {
            return found;
        }
        if (otherwise == null) {
            throw EvalException.invalid("there is no such key");
        }
        return otherwise;
    }

    /** Only maps of one type give a map. */
    private static Value merge(Arguments in) {
        Map<String, Value> merged = new HashMap<>();
        for (Value map : in.all()) {
            if (!(map instanceof Value.Null)) {
                merged.putAll(Values.toMembers(map));
            } else if (!map.type().equals(Type.DYNAMIC) && !Type.is(Type.Kind.MAP, map.type())) {
                in.context().noteDoubt();
            }
        }
        List<Type> types = in.all().stream().map(Value::type).distinct().toList();
        if (types.stream().allMatch(type -> Type.is(Type.Kind.MAP, type) || type.equals(Type.UNDECIDED))) {
            if (types.stream().anyMatch(type -> Type.occurs(Type.UNDECIDED, type))) {
                return Value.mapping(Type.UNDECIDED, merged);
            }
            if (types.size() == 1) {
                return Value.mapping(types.get(0), merged);
            }
        }
        return Value.object(merged);
    }

    private static Value zip(Arguments in) {
        List<Value> keys = in.itemsAs(0, Type.STRING);
        List<Value> values = in.orderedItems(1);
        require(keys.size() == values.size());
        Map<String, Value> members = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            members.put(Values.toKnownString(keys.get(i)), values.get(i));
        }
        Type type = in.get(1).type();
        if (type instanceof Type.CollectionOf list) {
            return Value.mapOf(list.element(), members);
        }
        return type instanceof Type.TupleOf ? Value.object(members) : Value.mapping(Type.UNDECIDED, members);
    }
}
