package dev.failpath.eval.function;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.JsonEncoder;
import dev.failpath.eval.value.TextBuilder;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.Map;

/** Writes YAML as Terraform does. Where Terraform would fold or block-quote a string, the result is unknown. */
record YamlEncoder(Span at, TextBuilder out) {
    private static final int LONGEST_UNFOLDED = 40;

    static Value encode(Value value, Span at) {
        YamlEncoder encoder = new YamlEncoder(at, new TextBuilder(at));
        if (Values.isPrimitive(value) && value.type().equals(Type.UNDECIDED)) {
            throw EvalException.notKnown();
        }
        encoder.write(value, "");
        if (value instanceof Value.Num || value instanceof Value.Bool || value instanceof Value.Null) {
            encoder.out.add("...\n");
        }
        return encoder.out.build();
    }

    /** Writes a value from the current position in the line, and ends the last line. */
    private void write(Value value, String indent) {
        String prefix = "";
        if (!isBlock(value)) {
            out.add(scalar(value));
            out.add("\n");
        } else if (value instanceof Value.Seq sequence) {
            for (Value item : sequence.items()) {
                out.add(prefix + "- ");
                write(item, indent + "  ");
                prefix = indent;
            }
        } else {
            for (Map.Entry<String, Value> member : Values.toMembers(value).entrySet()) {
                String inner = member.getValue() instanceof Value.Obj ? indent + "  " : indent;
                out.add(prefix);
                out.add(quote(Text.of(member.getKey(), at)));
                out.add(isBlock(member.getValue()) ? ":\n" + inner : ": ");
                write(member.getValue(), inner);
                prefix = indent;
            }
        }
    }

    private static boolean isBlock(Value value) {
        return !Values.partsOf(value).isEmpty();
    }

    private Text scalar(Value value) {
        return value instanceof Value.Str string ? quote(string.text()) : JsonEncoder.encode(value, at);
    }

    private Text quote(Text text) {
        String chars = text.chars();
        if (chars.chars().anyMatch(c -> c < ' ' || (c > '~' && c != Text.HOLE))
                || (chars.length() > LONGEST_UNFOLDED && chars.contains(" "))) {
            throw EvalException.notKnown();
        }
        Text mark = Text.of("\"", at);
        return mark.plus(text.mapKnown(known -> known.replace("\\", "\\\\").replace("\"", "\\\"")))
                .plus(mark);
    }
}
