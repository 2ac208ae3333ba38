package dev.failpath.eval.function;

import static dev.failpath.eval.function.FunctionArguments.require;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Functions on maps and objects. Most give a list for a map, and a tuple for an object. */
final class MapFunctions {
    private MapFunctions() {}

    static @Nullable Value call(String name, FunctionArguments args) {
        return switch (name) {
            case "keys" -> keys(args);
            case "values" ->
                Values.sequenceLike(args.get(0), List.copyOf(args.members(0).values()));
            case "lookup" -> lookup(args);
            case "merge" -> merge(args);
            case "zipmap" -> zip(args);
            case "tomap" -> args.as(0, Type.mapOf(Type.DYNAMIC));
            default -> null;
        };
    }

    private static Value keys(FunctionArguments args) {
        List<Value> keys = args.members(0).keySet().stream().map(args::computed).toList();
        return Type.is(Type.Kind.MAP, args.get(0).type())
                ? Value.listOf(Type.STRING, keys)
                : Values.sequenceLike(args.get(0), keys);
    }

    /** For a map, the default must convert to the type of the elements, even if the key is there. */
    private static Value lookup(FunctionArguments args) {
        Value found = args.members(0).get(args.string(1));
        Type type = args.get(0).type();
        Value otherwise = args.count() < 3
                ? null
                : type instanceof Type.ObjectOf ? args.get(2) : args.as(2, Type.elementOf(type));
        if (found != null) {
            return found;
        }
        if (otherwise == null) {
            throw EvalException.invalid("there is no such key");
        }
        return otherwise;
    }

    /** The result is a map only if all arguments are maps of one type. Otherwise it is an object. */
    private static Value merge(FunctionArguments args) {
        Map<String, Value> merged = new HashMap<>();
        for (Value map : args.all()) {
            if (!(map instanceof Value.Null)) {
                merged.putAll(Values.toMembers(map));
            } else if (!map.type().equals(Type.DYNAMIC) && !Type.is(Type.Kind.MAP, map.type())) {
                args.context().notePossibleError();
            }
        }
        List<Type> types = args.all().stream().map(Value::type).distinct().toList();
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

    private static Value zip(FunctionArguments args) {
        List<Value> keys = args.itemsAs(0, Type.STRING);
        List<Value> values = args.orderedItems(1);
        require(keys.size() == values.size());
        Map<String, Value> members = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            members.put(Values.toKnownString(keys.get(i)), values.get(i));
        }
        Type type = args.get(1).type();
        if (type instanceof Type.CollectionOf list) {
            return Value.mapOf(list.element(), members);
        }
        return type instanceof Type.TupleOf ? Value.object(members) : Value.mapping(Type.UNDECIDED, members);
    }
}
