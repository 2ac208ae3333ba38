package dev.failpath.eval.value;

import java.util.Collection;
import java.util.List;
import java.util.SortedMap;

/** The type of a value, or a constraint on it. Values of two types are never equal: {@code tolist([]) != []}. */
public sealed interface Type {
    Type STRING = Simple.STRING;
    Type NUMBER = Simple.NUMBER;
    Type BOOL = Simple.BOOL;
    Type DYNAMIC = Simple.DYNAMIC;
    Type UNDECIDED = Simple.UNDECIDED;

    enum Simple implements Type {
        STRING,
        NUMBER,
        BOOL,
        /** The constraint {@code any}, and the type of a bare {@code null}. */
        DYNAMIC,
        /**
         * A type that Terraform knows and the files do not show. In {@code true ? 1 : aws_instance.a.b}, the result is
         * {@code 1} or {@code "1"}.
         */
        UNDECIDED
    }

    enum Kind {
        LIST,
        SET,
        MAP
    }

    record CollectionOf(Kind kind, Type element) implements Type {}

    record TupleOf(List<Type> elements) implements Type {}

    record ObjectOf(SortedMap<String, Type> attributes) implements Type {}

    static Type listOf(Type element) {
        return new CollectionOf(Kind.LIST, element);
    }

    static Type setOf(Type element) {
        return new CollectionOf(Kind.SET, element);
    }

    static Type mapOf(Type element) {
        return new CollectionOf(Kind.MAP, element);
    }

    static boolean is(Kind kind, Type type) {
        return type instanceof CollectionOf collection && collection.kind() == kind;
    }

    /** The element type of a list, a set or a map. For any other type it is {@link #UNDECIDED}. */
    static Type elementOf(Type type) {
        return type instanceof CollectionOf collection ? collection.element() : UNDECIDED;
    }

    /** The types of the elements or attributes directly inside a type. */
    static Collection<Type> partsOf(Type type) {
        if (type instanceof CollectionOf collection) {
            return List.of(collection.element());
        }
        if (type instanceof TupleOf tuple) {
            return tuple.elements();
        }
        return type instanceof ObjectOf object ? object.attributes().values() : List.of();
    }

    /** Whether {@code part} is the type itself, or occurs in it at any depth. */
    static boolean occurs(Type part, Type type) {
        for (Type inner : partsOf(type)) {
            if (occurs(part, inner)) {
                return true;
            }
        }
        return type.equals(part);
    }

    /** The number of types within a type, for the size limit: a null can have as large a type as any other value. */
    static int weightOf(Type type) {
        int weight = 1;
        for (Type inner : partsOf(type)) {
            weight += weightOf(inner);
        }
        return weight;
    }
}
