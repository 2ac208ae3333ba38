package dev.failpath.eval;

import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.math.BigDecimal;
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

    /** Characters and elements, counted through all levels. */
    default int weight() {
        return 1;
    }

    record Null() implements Value {}

    record Bool(boolean value) implements Value {}

    record Num(BigDecimal value) implements Value {
        static final int MOST_DIGITS = 1000;

        public Num {
            if (Math.abs((long) value.scale()) > MOST_DIGITS || value.precision() > MOST_DIGITS) {
                throw EvalException.past(
                        new Limit("a number in it is longer than the limit of " + MOST_DIGITS + " digits"));
            }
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
    }

    /** A list, a tuple or a set. */
    record Seq(List<Value> items, boolean isSet, int weight) implements Value {}

    /** A map or an object. Terraform visits keys in sorted order. */
    record Obj(SortedMap<String, Value> members, int weight) implements Value {}

    record Unknown(Hole hole) implements Value {}

    /** An object such as {@code local} or {@code self}, whose members are worked out when they are asked for. */
    record Namespace(String name, Members members) implements Value {}

    /** The members of a namespace. */
    interface Members {
        Value get(String name, Span usedAt);

        /** The namespace as a value of its own, if more can be said than that it is unknown. */
        default @Nullable Value whole() {
            return null;
        }
    }

    static Value of(boolean value) {
        return new Bool(value);
    }

    static Value of(long value) {
        return new Num(BigDecimal.valueOf(value));
    }

    static Value unknown(String name) {
        return new Unknown(Hole.named(name));
    }

    static Seq list(List<Value> items) {
        return new Seq(items, false, weigh(items));
    }

    static Obj object(Map<String, Value> members) {
        return new Obj(Collections.unmodifiableSortedMap(new TreeMap<>(members)), weigh(members.values()));
    }

    private static int weigh(Collection<Value> parts) {
        int weight = 1;
        for (Value part : parts) {
            weight += part.weight();
            if (weight > LARGEST) {
                throw EvalException.tooLarge();
            }
        }
        return weight;
    }
}
