package dev.failpath.eval.value;

import java.util.List;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.Map;

/** Writes JSON exactly as Terraform does, and keeps holes in place, which a JSON library cannot. */
public final class JsonEncoder {
    private JsonEncoder() {}

    public static Text encode(Value value, Span at) {
        TextBuilder out = new TextBuilder(at);
        write(value, at, out);
        return out.build().text();
    }

    private static void write(Value value, Span at, TextBuilder out) {
        String separator = "";
        if (value instanceof Value.Seq sequence) {
            out.add("[");
            for (Value item : sequence.items()) {
                out.add(separator);
                write(item, at, out);
                separator = ",";
            }
            out.add("]");
        } else if (value instanceof Value.Obj object) {
            out.add("{");
            for (Map.Entry<String, Value> member : object.members().entrySet()) {
                out.add(separator + '"' + escape(member.getKey()) + "\":");
                write(member.getValue(), at, out);
                separator = ",";
            }
            out.add("}");
        } else if (value instanceof Value.Str string) {
            out.add("\"");
            out.add(UnicodeNfc.of(string.text()).mapKnown(JsonEncoder::escape));
            out.add("\"");
        } else {
            out.add(value instanceof Value.Null ? Text.of("null", at) : Values.toText(unquoted(value), at));
        }
    }

    /**
     * An unknown value has an encoding of its own. A number or a bool of undecided type becomes unknown, because
     * Terraform may write it in quotes.
     */
    private static Value unquoted(Value value) {
 if (value instanceof Value.Unknown) { return new Value.Unknown(Unknowns.call("jsonencode", List.of(value))); }
        return Values.isPrimitive(value) && value.type().equals(Type.UNDECIDED)
                ? Value.unknown("jsonencode(" + Values.show(value) + ")")
                : value;
    }

    private static String escape(String chars) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < chars.length(); i++) {
            char c = chars.charAt(i);
            int named = "\"\\\n\r\t\b\f".indexOf(c);
            if (named >= 0) {
                escaped.append('\\').append("\"\\nrtbf".charAt(named));
            } else if (c < ' ' || "<>&\u2028\u2029".indexOf(c) >= 0) {
                escaped.append("\\u%04x".formatted((int) c));
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }
}
