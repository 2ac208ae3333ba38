package dev.failpath.terraform.plan;

import java.util.List;
import java.util.Map;

/**
 * A value in a plan or a state. Any of them may be a secret, marked or not, so none may reach a message, and
 * {@code toString} shows none.
 */
public sealed interface StoredValue {
    enum Absent implements StoredValue {
        NULL,
        /** The value is known only after the apply, or is too large to keep. */
        UNKNOWN
    }

    /** A string, or a number or a bool as JSON spells it. */
    record Scalar(Kind kind, String text) implements StoredValue {
        public enum Kind {
            STRING,
            NUMBER,
            BOOL
        }

        @Override
        public String toString() {
            return kind.toString();
        }
    }

    /** A list, a tuple or a set, which JSON does not tell apart. */
    record Items(List<StoredValue> items) implements StoredValue {}

    /** A map or an object. Its members have no order. */
    record Members(Map<String, StoredValue> members) implements StoredValue {
        @Override
        public String toString() {
            return members.size() + " members";
        }
    }

    /** The keys of a map or an object, sorted. Other values have none. */
    default List<String> keys() {
        return this instanceof Members map
                ? map.members().keySet().stream().sorted().toList()
                : List.of();
    }

    /** The member with a key. It is unknown in an unknown value, and null where there is no such member. */
    default StoredValue get(String key) {
        return this instanceof Members map
                ? map.members().getOrDefault(key, Absent.NULL)
                : this == Absent.UNKNOWN ? this : Absent.NULL;
    }

    /** Whether no part of the value is unknown. */
    default boolean isKnown() {
        return this instanceof Members map
                ? map.members().values().stream().allMatch(StoredValue::isKnown)
                : this instanceof Items list
                        ? list.items().stream().allMatch(StoredValue::isKnown)
                        : this != Absent.UNKNOWN;
    }
}
