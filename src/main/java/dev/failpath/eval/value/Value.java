package dev.failpath.eval.value;

import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The value of an expression, as far as it can be known. Any part of it may be unknown. */
public sealed interface Value {
    /** The most characters and elements that one value may hold. Larger ones become unknown. */
    int LARGEST = 1_000_000;

    /** The size of the value, in characters and elements, counted through all levels. */
    default int weight() {
        return 1;
    }

    Type type();

    record Null(Type type) implements Value {
        public Null() {
            this(Type.DYNAMIC);
        }

        @Override
        public int weight() {
            return Type.weightOf(type);
        }
    }

    /**
     * A bool. If its type is undecided, Terraform may have converted it to a string. The same holds for a {@link Num}.
     */
    record Bool(boolean value, Type type) implements Value {}

    /**
     * A number.
     *
     * @param bits the precision that Terraform holds it in, which shows in the digits of a quotient
     */
    record Num(BigDecimal value, int bits, Type type) implements Value {
        static final int PARSED_BITS = 512;
        public static final int MOST_DIGITS = 1000;

        public Num {
            if (Math.abs((long) value.scale()) > MOST_DIGITS || value.precision() > MOST_DIGITS) {
                throw EvalException.past(ValueLimits.DIGITS);
            }
        }

        public Num(BigDecimal value) {
            this(value, PARSED_BITS, Type.NUMBER);
        }

        /** A whole number that was not parsed, such as a length or an index. */
        public static Num counted(BigDecimal value) {
            return new Num(value, Long.SIZE, Type.NUMBER);
        }
    }

    record Str(Text text) implements Value {
        public Str {
            if (text.weight() > LARGEST) {
                throw EvalException.tooLarge();
            }
        }

        @Override
        public int weight() {
            return 1 + text.weight();
        }

        @Override
        public Type type() {
            return Type.STRING;
        }
    }

    /** A list, a tuple or a set. */
    record Seq(List<Value> items, Type type, int weight) implements Value {
        /**
         * Whether the sequence is a set. An undecided type counts as a set, since {@code for_each} would refuse
         * anything else.
         */
        public boolean isSet() {
            return Type.is(Type.Kind.SET, type) || type.equals(Type.UNDECIDED);
        }
    }

    /** A map or an object. Terraform visits keys in sorted order. */
    record Obj(SortedMap<String, Value> members, Type type, int weight) implements Value {}

    /** A value that the files do not show. Whatever its type, it may be null. */
    record Unknown(Hole hole, Type type) implements Value {
        public Unknown(Hole hole) {
            this(hole, Type.UNDECIDED);
        }

        @Override
        public int weight() {
            return Type.weightOf(type);
        }
    }

    /**
     * An object such as {@code local} or {@code self}, whose members are evaluated when they are asked for.
     *
     * @param hole stands for the object where it is used as a whole
     */
    record Namespace(Hole hole, Members members) implements Value {
        public Namespace(String name, Members members) {
            this(Hole.named(name), members);
        }

        @Override
        public Type type() {
            return Type.UNDECIDED;
        }
    }

    /** The members of a namespace. */
    interface Members {
        Value get(String name, Span usedAt);

        /** The member that {@code [key]} selects. The key may be unknown. */
        default Value at(Text key, Span usedAt) {
            return get(key.show(), usedAt);
        }

        /** The namespace as one value, or null if all that can be said is that it is unknown. */
        default @Nullable Value whole() {
            return null;
        }
    }

    static Value of(boolean value) {
        return new Bool(value, Type.BOOL);
    }

    static Value of(long value) {
        return Num.counted(BigDecimal.valueOf(value));
    }

    static Value unknown(String name) {
        return new Unknown(Hole.named(name));
    }

    /** A tuple, which is what {@code [a, b]} gives. */
    static Seq tuple(List<Value> items) {
        List<Type> types = new ArrayList<>(items.size());
        for (Value item : items) {
            types.add(item.type());
        }
        return sequence(new Type.TupleOf(types), items);
    }

    /** A list of items that already have the element type. */
    static Seq listOf(Type element, List<Value> items) {
        return sequence(Type.listOf(element), items);
    }

    static Seq sequence(Type type, List<Value> items) {
        return new Seq(items, type, weigh(items, type));
    }

    static Obj object(Map<String, Value> members) {
        SortedMap<String, Type> types = new TreeMap<>(Ordering.STRINGS);
        members.forEach((name, member) -> types.put(name, member.type()));
        return mapping(new Type.ObjectOf(types), members);
    }

    /** A map of members that already have the element type. */
    static Obj mapOf(Type element, Map<String, Value> members) {
        return mapping(Type.mapOf(element), members);
    }

    static Obj mapping(Type type, Map<String, Value> members) {
        SortedMap<String, Value> sorted = new TreeMap<>(Ordering.STRINGS);
        sorted.putAll(members);
        return new Obj(Collections.unmodifiableSortedMap(sorted), type, weigh(members.values(), type));
    }

    private static int weigh(Collection<Value> parts, Type type) {
        int weight = parts.isEmpty() ? Type.weightOf(type) : 1;
        for (Value part : parts) {
            weight += part.weight();
            if (weight > LARGEST) {
                throw EvalException.tooLarge();
            }
        }
        return weight;
    }
}
