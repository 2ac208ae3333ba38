package dev.failpath.eval.function;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Ordering;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Implements {@code csvdecode}, with the rules of Go's reader. Each field keeps its source position, which a CSV
 * library would lose.
 */
final class CsvDecoder {
    private final Text text;
    private int at;

    private CsvDecoder(Text text) {
        this.text = text;
    }

    static Value decode(Text text) {
        CsvDecoder reader = new CsvDecoder(text);
        List<String> names = reader.row().stream().map(Values::toKnownString).toList();
        SortedMap<String, Type> columns = new TreeMap<>(Ordering.STRINGS);
        names.forEach(name -> columns.put(name, Type.STRING));
        reader.require(!names.isEmpty() && columns.size() == names.size());
        List<Value> rows = new ArrayList<>();
        for (List<Value> row = reader.row(); !row.isEmpty(); row = reader.row()) {
            reader.require(row.size() == names.size());
            Map<String, Value> members = new HashMap<>();
            for (int i = 0; i < row.size(); i++) {
                members.put(names.get(i), row.get(i));
            }
            rows.add(Value.object(members));
        }
        return Value.listOf(new Type.ObjectOf(columns), rows);
    }

    /** Reads the fields of the next row, skipping blank lines. Returns none at the end of the text. */
    private List<Value> row() {
        while (at < text.length() && endsLine()) {
            at++;
        }
        List<Value> fields = new ArrayList<>();
        for (boolean more = at < text.length(); more; more = takes(",")) {
            fields.add(new Value.Str(takes("\"") ? quoted() : bare()));
        }
        require(endsLine());
        return fields;
    }

    private Text bare() {
        int start = at;
        while (!endsLine() && !isAt(",") && !isAt("\"")) {
            at++;
        }
        return text.slice(start, at);
    }

    /** Reads a quoted field, in which {@code ""} is a quote and CRLF is a line feed. */
    private Text quoted() {
        List<Text> pieces = new ArrayList<>();
        int start = at;
        while (!isAt("\"") || isAt("\"\"")) {
            require(at < text.length());
            if (isAt("\"\"") || isAt("\r\n")) {
                pieces.add(text.slice(start, at));
                pieces.add(Text.of(text.chars().substring(at + 1, at + 2), text.spanOf(at, at + 2)));
                start = ++at + 1;
            }
            at++;
        }
        pieces.add(text.slice(start, at++));
        return Text.concat(pieces, text.spanOf(start, start));
    }

    private boolean endsLine() {
        return at == text.length() || isAt("\n") || isAt("\r\n") || (isAt("\r") && at == text.length() - 1);
    }

    private boolean isAt(String chars) {
        return text.chars().startsWith(chars, at);
    }

    private boolean takes(String chars) {
        boolean found = isAt(chars);
        at += found ? chars.length() : 0;
        return found;
    }

    /**
     * Throws unless the text is valid so far. With a hole in the text the result is only unknown, since the hole may
     * hold the missing comma or quote.
     */
    private void require(boolean valid) {
        if (!valid) {
            throw text.isKnown() ? EvalException.invalid("this is not CSV") : EvalException.notKnown();
        }
    }
}
