package dev.failpath.eval.value;

import java.util.Collection;
import java.util.Iterator;

/** The result of {@code ==} on two values that may be partly unknown. The operator converts neither value. */
enum Equality {
    EQUAL,
    DIFFERENT,
    UNKNOWN;

    static Equality of(Value left, Value right) {
        if (left instanceof Value.Unknown || right instanceof Value.Unknown) {
            // Two nulls are equal whatever their types, and an unknown may be null.
            return !(mayBeNull(left) && mayBeNull(right)) && differ(left.type(), right.type()) ? DIFFERENT : UNKNOWN;
        }
        if (left instanceof Value.Null || right instanceof Value.Null) {
            return left instanceof Value.Null && right instanceof Value.Null ? EQUAL : DIFFERENT;
        }
        if (differ(left.type(), right.type())) {
            return DIFFERENT;
        }
        Equality contents = ofContents(left, right);
        boolean isUndecided = Type.occurs(Type.UNDECIDED, left.type()) || Type.occurs(Type.UNDECIDED, right.type());
        return contents == EQUAL && isUndecided ? UNKNOWN : contents;
    }

    private static boolean mayBeNull(Value value) {
        return value instanceof Value.Null || value instanceof Value.Unknown;
    }

    private static boolean differ(Type left, Type right) {
        if (left.equals(Type.UNDECIDED) || right.equals(Type.UNDECIDED)) {
            return false;
        }
        Iterator<Type> others = Type.partsOf(right).iterator();
        return !Unification.haveOneShape(left, right)
                || Type.partsOf(left).stream().anyMatch(part -> differ(part, others.next()));
    }

    private static Equality ofContents(Value left, Value right) {
        if (left instanceof Value.Seq one && right instanceof Value.Seq other) {
            // An unknown element of a set may sort anywhere, or be the same as another.
            return (one.isSet() || other.isSet())
                            && !(Values.isDecided(one) && Values.isDecided(other))
                            && !one.items().isEmpty()
                            && !other.items().isEmpty()
                    ? UNKNOWN
                    : ofParts(one.items(), other.items());
        }
        if (left instanceof Value.Obj one && right instanceof Value.Obj other) {
            return one.members().keySet().equals(other.members().keySet())
                    ? ofParts(one.members().values(), other.members().values())
                    : DIFFERENT;
        }
        if (!Values.isPrimitive(left) || !Values.isPrimitive(right)) {
            return DIFFERENT;
        }
        if (Values.isKnown(left) && Values.isKnown(right)) {
            return Values.toKnownString(left).equals(Values.toKnownString(right)) ? EQUAL : DIFFERENT;
        }
        return (Values.isEmptyString(left) && Values.hasKnownCharacter(right))
                        || (Values.isEmptyString(right) && Values.hasKnownCharacter(left))
                ? DIFFERENT
                : UNKNOWN;
    }

    private static Equality ofParts(Collection<Value> left, Collection<Value> right) {
        Equality all = left.size() == right.size() ? EQUAL : DIFFERENT;
        Iterator<Value> others = right.iterator();
        for (Iterator<Value> parts = left.iterator(); all != DIFFERENT && parts.hasNext(); ) {
            Equality part = of(parts.next(), others.next());
            all = part == EQUAL ? all : part;
        }
        return all;
    }
}
