package dev.failpath.eval.value;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the one type that several values are converted to, as the branches of a conditional are, by cty's rules. */
public final class Unification {
    private Unification() {}

    public static Type ofValues(Collection<Value> values) {
        return of(values.stream().map(Value::type).toList());
    }

    /** The type that all the given types convert to. Throws if there is none. */
    public static Type of(Collection<Type> types) {
        Type common = find(types);
        if (common == null) {
            throw types.stream().anyMatch(type -> Type.occurs(Type.UNDECIDED, type))
                    ? EvalException.notKnown()
                    : EvalException.invalid("the values have no type in common");
        }
        return common;
    }

    public static @Nullable Type find(Collection<Type> given) {
        List<Type> types = new ArrayList<>(new LinkedHashSet<>(given));
        if (types.size() <= 1) {
            return types.isEmpty() ? null : types.get(0);
        }
        if (types.contains(Type.UNDECIDED)) {
            return types.contains(Type.STRING) ? Type.STRING : Type.UNDECIDED;
        }
        List<Type> concrete =
                types.stream().filter(type -> !type.equals(Type.DYNAMIC)).toList();
        Type first = concrete.get(0);
        if (!(first instanceof Type.Simple) && concrete.stream().allMatch(type -> rank(type) == rank(first))) {
            return concrete.size() < types.size() ? Type.DYNAMIC : ofOneKind(types);
        }
        Type widened = widened(types, Type.Kind.MAP, Type.ObjectOf.class);
        widened = widened != null ? widened : widened(types, Type.Kind.LIST, Type.TupleOf.class);
        if (widened != null) {
            return widened;
        }
        if (types.stream().anyMatch(Type.ObjectOf.class::isInstance)
                && types.stream().anyMatch(Type.TupleOf.class::isInstance)) {
            return null;
        }
        return types.stream()
                .sorted(Comparator.comparing(Unification::preference))
                .filter(candidate -> takesAll(candidate, types))
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Type ofOneKind(List<Type> types) {
        Type first = types.get(0);
        if (first instanceof Type.CollectionOf collection) {
            return collection(collection.kind(), types);
        }
        Type.Kind otherwise = first instanceof Type.TupleOf ? Type.Kind.LIST : Type.Kind.MAP;
        if (!types.stream().allMatch(type -> haveOneShape(first, type))) {
            return collection(otherwise, types);
        }
        List<List<Type>> rows =
                types.stream().map(type -> List.copyOf(Type.partsOf(type))).toList();
        List<Type> parts = new ArrayList<>();
        while (parts.size() < rows.get(0).size()) {
            Type part = find(rows.stream().map(row -> row.get(parts.size())).toList());
            if (part == null) {
                return null;
            }
            parts.add(part);
        }
        Type common = withParts(first, parts);
        return takesAll(common, types) ? common : collection(otherwise, types);
    }

    /** Whether both are tuples of one length, objects with the same attributes, or collections of one kind. */
    static boolean haveOneShape(Type one, Type other) {
        return (one instanceof Type.ObjectOf left && other instanceof Type.ObjectOf right)
                ? left.attributes().keySet().equals(right.attributes().keySet())
                : rank(one) == rank(other)
                        && Type.partsOf(one).size() == Type.partsOf(other).size();
    }

    private static Type withParts(Type shape, List<Type> parts) {
        if (!(shape instanceof Type.ObjectOf object)) {
            return new Type.TupleOf(parts);
        }
        SortedMap<String, Type> attributes = new TreeMap<>(Ordering.STRINGS);
        object.attributes().keySet().forEach(name -> attributes.put(name, parts.get(attributes.size())));
        return new Type.ObjectOf(attributes);
    }

    private static @Nullable Type collection(Type.Kind kind, List<Type> types) {
        Type element =
                find(types.stream().flatMap(type -> Type.partsOf(type).stream()).toList());
        Type common = element == null ? null : new Type.CollectionOf(kind, element);
        return common != null && takesAll(common, types) ? common : null;
    }

    /**
     * Unifies collections with structural types: tuples beside lists become lists, and objects beside maps become maps.
     * Null if the types are no such mix.
     */
    private static @Nullable Type widened(List<Type> types, Type.Kind kind, Class<? extends Type> structural) {
        List<Type> collections = new ArrayList<>(
                types.stream().filter(type -> Type.is(kind, type)).toList());
        List<Type> structures = types.stream().filter(structural::isInstance).toList();
        Type asCollection = collections.isEmpty() || collections.size() + structures.size() < types.size()
                ? null
                : collection(kind, structures);
        if (asCollection == null) {
            return null;
        }
        collections.add(asCollection);
        return find(collections);
    }

    private static boolean takesAll(Type target, List<Type> types) {
        return types.stream().allMatch(type -> Conversion.exists(type, target));
    }

    /** A sort key that puts first the type that loses the least: a string before a number, and a list before a set. */
    private static String preference(Type type) {
        return rank(type) + (type instanceof Type.CollectionOf collection ? preference(collection.element()) : "");
    }

    private static int rank(Type type) {
        if (type instanceof Type.CollectionOf collection) {
            return switch (collection.kind()) {
                case LIST -> 3;
                case MAP -> 4;
                case SET -> 7;
            };
        }
        if (type instanceof Type.Simple simple) {
            return switch (simple) {
                case STRING -> 0;
                case NUMBER -> 1;
                case BOOL -> 2;
                case DYNAMIC -> 8;
                case UNDECIDED -> 9;
            };
        }
        return type instanceof Type.TupleOf ? 5 : 6;
    }
}
