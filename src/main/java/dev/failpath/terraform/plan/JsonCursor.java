package dev.failpath.terraform.plan;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Walks JSON without building a tree. Each method reads the whole value at the current token, and takes a value of
 * another type for an absent one.
 */
final class JsonCursor {
    /** A part of a value takes some twenty times the memory of its JSON, so a list or a map with more parts is unknown. */
    private static final int MOST_PARTS = 50_000;

    /** Once a file has given this many parts, only small values are kept. */
    private static final int MOST_PARTS_IN_FILE = 1_000_000;

    private static final int MOST_PARTS_IF_SMALL = 50;

    private final JsonParser parser;
    private final Predicate<String> isKept;

    /** A plan repeats most attributes up to six times, so equal ones share one copy. */
    private final Map<StoredValue, StoredValue> shared = new HashMap<>();

    /** The instances of a block differ only in their keys, so they share the rest of their addresses. */
    private final Map<String, ObjectAddress> blocks = new HashMap<>();

    private int partsKept;

    /** Reads or skips the value of one member. */
    interface MemberReader {
        void read(String name) throws IOException;
    }

    /** Reads one value. */
    interface ValueReader<T> {
        T read() throws IOException;
    }

    /** Reads or skips one item of an array. */
    interface ItemReader {
        void read() throws IOException;
    }

    JsonCursor(JsonParser parser, Predicate<String> isKept) {
        this.parser = parser;
        this.isKept = isKept;
    }

    void members(MemberReader reader) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            skip();
            return;
        }
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            reader.read(name);
        }
    }

    /** Reads the one member with a name, and skips the others. */
    void member(String wanted, ItemReader reader) throws IOException {
        members(name -> {
            if (name.equals(wanted)) {
                reader.read();
            } else {
                skip();
            }
        });
    }

    void items(ItemReader reader) throws IOException {
        if (parser.currentToken() != JsonToken.START_ARRAY) {
            skip();
            return;
        }
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            reader.read();
        }
    }

    <T> List<T> list(ValueReader<T> reader) throws IOException {
        List<T> all = new ArrayList<>();
        items(() -> all.add(reader.read()));
        return List.copyOf(all);
    }

    void skip() throws IOException {
        parser.skipChildren();
    }

    /** The text of a string, a number or a bool, and otherwise an empty string. */
    String text() throws IOException {
        skip();
        return parser.currentToken().isScalarValue() && !isNull() ? parser.getText() : "";
    }

    boolean isTrue() throws IOException {
        skip();
        return parser.currentToken() == JsonToken.VALUE_TRUE;
    }

    boolean isNull() {
        return parser.currentToken() == JsonToken.VALUE_NULL;
    }

    StoredValue value() throws IOException {
        int before = partsKept++;
        int limit = before + (before < MOST_PARTS_IN_FILE ? MOST_PARTS : MOST_PARTS_IF_SMALL);
        StoredValue value = valueUpTo(limit);
        if (partsKept <= limit) {
            return value;
        }
        partsKept = before + 1;
        return StoredValue.Absent.UNKNOWN;
    }

    private void readPart(int limit, ItemReader reader) throws IOException {
        if (partsKept <= limit) {
            reader.read();
        } else {
            skip();
        }
    }

    private StoredValue valueUpTo(int limit) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, StoredValue> members = new HashMap<>();
                members(name -> readPart(limit, () -> members.put(name, value())));
                yield new StoredValue.Members(Map.copyOf(members));
            }
            case START_ARRAY -> {
                List<StoredValue> items = new ArrayList<>();
                items(() -> readPart(limit, () -> items.add(value())));
                yield new StoredValue.Items(List.copyOf(items));
            }
            case VALUE_STRING -> new StoredValue.Scalar(StoredValue.Scalar.Kind.STRING, text());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new StoredValue.Scalar(StoredValue.Scalar.Kind.NUMBER, text());
            case VALUE_TRUE, VALUE_FALSE -> new StoredValue.Scalar(StoredValue.Scalar.Kind.BOOL, text());
            default -> StoredValue.Absent.NULL;
        };
    }

    /** Reads an object of a resource's attributes, and keeps only those that are asked for. */
    StoredValue attributes() throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            skip();
            return StoredValue.Absent.NULL;
        }
        Map<String, StoredValue> kept = new HashMap<>();
        members(name -> {
            if (isKept.test(name)) {
                kept.put(name, sharedValue());
            } else {
                skip();
            }
        });
        return new StoredValue.Members(Map.copyOf(kept));
    }

    private StoredValue sharedValue() throws IOException {
        int before = partsKept;
        StoredValue value = value();
        StoredValue earlier = shared.putIfAbsent(value, value);
        if (earlier == null) {
            return value;
        }
        partsKept = before;
        return earlier;
    }

    /** Parses an address of the file. The message does not quote it, since other text may stand in its place. */
    ObjectAddress addressOf(String text) {
        ObjectAddress address =
                ObjectAddress.parse(text).orElseThrow(() -> damaged("an object without a valid address"));
        ObjectAddress block = blocks.computeIfAbsent(address.module() + address.resource(), unused -> address);
        return new ObjectAddress(block.module(), block.modulePath(), block.resource(), address.key());
    }

    InvalidPlanException damaged(String what) {
        return new InvalidPlanException("has " + what + " on line "
                + parser.currentLocation().getLineNr() + "; pass what `terraform show -json` prints, unchanged");
    }
}
