package dev.failpath.eval.value;

import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Converts values to a type, by the rules of cty, Terraform's type library.
 *
 * @param at the source position of a string that is made from a number or a bool
 */
public record Conversion(Span at) {
    /**
     * Whether some value of type {@code from} converts to type {@code to}. A string counts as convertible to a number,
     * since it may hold one.
     */
    static boolean exists(Type from, Type to) {
        if (isOpen(from) || isOpen(to) || from.equals(to)) {
            return true;
        }
        if (from instanceof Type.Simple || to instanceof Type.Simple) {
            return from instanceof Type.Simple
                    && to instanceof Type.Simple
                    && (from.equals(Type.STRING) || to.equals(Type.STRING));
        }
        if (hasKeys(from) != hasKeys(to)) {
            return false;
        }
        if (to instanceof Type.CollectionOf collection) {
            return elementsConvert(from, collection);
        }
        if (to instanceof Type.ObjectOf wanted) {
            return wanted.attributes().entrySet().stream().allMatch(attribute -> {
                Type given = from instanceof Type.ObjectOf object
                        ? object.attributes().get(attribute.getKey())
                        : Type.elementOf(from);
                return given != null && exists(given, attribute.getValue());
            });
        }
        Iterator<Type> wanted = Type.partsOf(to).iterator();
        return Unification.haveOneShape(from, to)
                && Type.partsOf(from).stream().allMatch(part -> exists(part, wanted.next()));
    }

    private static boolean elementsConvert(Type from, Type.CollectionOf to) {
        Collection<Type> parts = Type.partsOf(from);
        boolean isInferred = to.element().equals(Type.DYNAMIC) && !parts.isEmpty();
        Type element = isInferred ? Unification.find(parts) : to.element();
        if (element == null) {
            return Type.occurs(Type.UNDECIDED, from);
        }
        // `tolist([null, []])` fails: beside a bare null, a collection leaves the element type open.
        return (element.equals(Type.DYNAMIC) && from instanceof Type.TupleOf)
                ? parts.stream().allMatch(Type.DYNAMIC::equals)
                : parts.stream().allMatch(part -> exists(part, element));
    }

    private static boolean isOpen(Type type) {
        return type.equals(Type.DYNAMIC) || type.equals(Type.UNDECIDED);
    }

    private static boolean hasKeys(Type type) {
        return type instanceof Type.ObjectOf || Type.is(Type.Kind.MAP, type);
    }

    /** Converts a value, or returns it as it is if it does not fit, so that a script in it is still read. */
    public Value convertOrKeep(Value value, Type type) {
        try {
            return to(value, type);
        } catch (EvalException mismatch) {
            return mismatch.isCertain() ? value : undecided(value);
        }
    }

    public Value to(Value value, Type type) {
        if (type.equals(Type.UNDECIDED)) {
            return undecided(value);
        }
        if (type.equals(Type.DYNAMIC) || value.type().equals(type)) {
            return value;
        }
        if (!exists(value.type(), type)) {
            throw EvalException.invalid("the value does not convert to that type");
        }
        if (value instanceof Value.Null) {
            return new Value.Null(filledIn(type, value.type()));
        }
        if (value instanceof Value.Unknown unknown) {
            return new Value.Unknown(unknown.hole(), filledIn(type, value.type()));
        }
        if (type instanceof Type.CollectionOf collection) {
            return collection(value, collection);
        }
        return type instanceof Type.Simple ? primitive(value, type) : structure(value, type);
    }

    public List<Value> all(Collection<Value> values, Type type) {
        List<Value> converted = new ArrayList<>(values.size());
        for (Value value : values) {
            converted.add(to(value, type));
        }
        return converted;
    }

    /** The constraint, with each {@code any} in it replaced by the matching part of the given type. */
    private static Type filledIn(Type constraint, Type given) {
        if (constraint.equals(Type.DYNAMIC)) {
            return given;
        }
        if (given.equals(Type.DYNAMIC) || !Type.occurs(Type.DYNAMIC, constraint)) {
            return constraint;
        }
        return constraint instanceof Type.CollectionOf collection
                ? new Type.CollectionOf(collection.kind(), filledIn(collection.element(), Type.elementOf(given)))
                : Type.UNDECIDED;
    }

    private Value primitive(Value value, Type type) {
        if (type.equals(Type.STRING)) {
            return new Value.Str(Values.toText(value, at));
        }
        // "${var.port}0" may well be a number.
        if (value instanceof Value.Str string && !string.text().isKnown()) {
            Hole only = string.text().onlyHole();
            return only != null
                    ? new Value.Unknown(only, type)
                    : Values.unknownFrom(Values.show(value), List.of(value), type);
        }
        return type.equals(Type.NUMBER) ? Values.toNum(value) : Value.of(Values.toBool(value));
    }

    private Value structure(Value value, Type type) {
        if (type instanceof Type.ObjectOf object) {
            Map<String, Value> members = new HashMap<>();
            object.attributes().forEach((name, wanted) -> {
                Value member = Values.toMembers(value).get(name);
                if (member == null) {
                    throw EvalException.invalid("the attribute " + name + " is required");
                }
                members.put(name, to(member, wanted));
            });
            return Value.object(members);
        }
        if (Values.toItems(value).size() != Type.partsOf(type).size()) {
            throw EvalException.invalid("the tuple has another length");
        }
        List<Value> items = new ArrayList<>();
        Type.partsOf(type).forEach(wanted -> items.add(to(Values.toItems(value).get(items.size()), wanted)));
        return Value.tuple(items);
    }

    private Value collection(Value value, Type.CollectionOf type) {
        boolean isMap = type.kind() == Type.Kind.MAP;
        Collection<Value> given = isMap ? Values.toMembers(value).values() : Values.toItems(value);
        boolean isStructure = value.type() instanceof Type.TupleOf || value.type() instanceof Type.ObjectOf;
        Type element = type.element();
        if (element.equals(Type.DYNAMIC)) {
            element = value.type() instanceof Type.CollectionOf || given.isEmpty()
                    ? (isStructure ? element : Type.elementOf(value.type()))
                    : Unification.ofValues(given);
        }
        List<Value> items = all(given, element);
        if (!items.isEmpty() && Type.occurs(Type.DYNAMIC, element)) {
            boolean unifiesAgain = isMap
                    ? element instanceof Type.CollectionOf || element instanceof Type.ObjectOf
                    : type.kind() == Type.Kind.LIST && isStructure;
            items = unifiesAgain ? all(items, Unification.ofValues(items)) : items;
            element = sharedType(items);
            items = all(items, element);
        }
        if (!isMap) {
            return type.kind() == Type.Kind.SET ? Values.toSet(items, element) : Value.listOf(element, items);
        }
        Iterator<Value> converted = items.iterator();
        Map<String, Value> members = new HashMap<>();
        Values.toMembers(value).keySet().forEach(key -> members.put(key, converted.next()));
        return Value.mapOf(element, members);
    }

    /** The type that all the items have, apart from bare nulls. Throws if their types differ. */
    public static Type sharedType(List<Value> items) {
        List<Type> types = items.stream()
                .map(Value::type)
                .filter(type -> !type.equals(Type.DYNAMIC))
                .distinct()
                .toList();
        if (types.size() <= 1) {
            return types.isEmpty() ? Type.DYNAMIC : types.get(0);
        }
        if (types.stream().anyMatch(type -> Type.occurs(Type.UNDECIDED, type))) {
            return Type.UNDECIDED;
        }
        throw EvalException.invalid("the elements differ in type");
    }

    /** The value after a conversion to a type that is not known. Only a string is sure to stay what it is. */
    public static Value undecided(Value value) {
        if (value instanceof Value.Seq sequence) {
            return Value.sequence(
                    Type.UNDECIDED,
                    sequence.items().stream().map(Conversion::undecided).toList());
        }
        if (value instanceof Value.Obj object) {
            Map<String, Value> members = new HashMap<>();
            object.members().forEach((key, member) -> members.put(key, undecided(member)));
            return Value.mapping(Type.UNDECIDED, members);
        }
        if (value instanceof Value.Num number) {
            return new Value.Num(number.value(), number.bits(), Type.UNDECIDED);
        }
        if (value instanceof Value.Bool bool) {
            return new Value.Bool(bool.value(), Type.UNDECIDED);
        }
        if (value.type().equals(Type.STRING)) {
            return value;
        }
        return value instanceof Value.Unknown unknown
                ? new Value.Unknown(unknown.hole())
                : value instanceof Value.Null ? new Value.Null(Type.UNDECIDED) : value;
    }
}
