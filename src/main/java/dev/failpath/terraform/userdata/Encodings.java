package dev.failpath.terraform.userdata;

import dev.failpath.cloudinit.EncodedText;
import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.ValueOrigin;
import dev.failpath.eval.value.Values;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.scope.CloudInitConfig;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spells out the encodings that the evaluation has skipped. JSON and YAML become text of the same meaning, in which each
 * character keeps the place where it was written. Base64 stays a hole, which holds its text as an {@link EncodedText}.
 */
final class Encodings {
    private Encodings() {}

    static Text expand(Text text) {
        if (text.holes().stream().noneMatch(hole -> encodingOf(hole) != null)) {
            return text;
        }
        List<Text> pieces = new ArrayList<>();
        int offset = 0;
        for (Text piece : text.pieces()) {
            Hole hole = piece.onlyHole();
            ValueOrigin.Encoded encoded = hole == null ? null : encodingOf(hole);
            if (encoded == null || encoded.function().equals(CloudInitConfig.ENCODING)) {
                pieces.add(piece);
            } else if (encoded.function().contains("base64")) {
                Text plain = textOf(encoded.plain(), piece.origin());
                EncodedText origin = new EncodedText(
                        piece.startsWithSecret() ? plain.asSecret() : plain,
                        encoded.function().endsWith("gzip"));
                pieces.add(piece.mapHoles(each -> each.withOrigin(origin)));
            } else {
                String before = text.chars().substring(text.chars().lastIndexOf('\n', offset) + 1, offset);
                boolean isBlock = encoded.function().equals("yamlencode") && before.isBlank();
                Writer writer = new Writer(piece.origin(), new ArrayList<>());
                writer.write(encoded.plain(), isBlock ? before : null);
                Text written = Text.concat(writer.out(), piece.origin());
                pieces.add(piece.startsWithSecret() ? written.asSecret() : written);
            }
            offset += piece.length();
        }
        return Text.concat(pieces, text.origin());
    }

    /** The text of a value with its encodings spelled out; empty for a null or a collection. */
    static Text textOf(@Nullable Value value, Span at) {
        return value != null && (Values.isPrimitive(value) || value instanceof Value.Unknown)
                ? expand(Values.toText(value, at))
                : Text.of("", at);
    }

    static ValueOrigin.@Nullable Encoded encodingOf(Hole hole) {
        return Unknowns.originOf(new Value.Unknown(hole)) instanceof ValueOrigin.Encoded encoded ? encoded : null;
    }

    private record Writer(Span at, List<Text> out) {
        /** With an indent, each member or item gets a line of its own, so that it continues the YAML around it. */
        void write(Value value, @Nullable String indent) {
            if (value instanceof Value.Str string) {
                quote(expand(string.text()));
            } else if (value instanceof Value.Seq || value instanceof Value.Obj) {
                writeCollection(value, Values.partsOf(value).isEmpty() ? null : indent);
            } else {
                out.add(value instanceof Value.Null ? Text.of("null", at) : Values.toText(Values.resolve(value), at));
            }
        }

        private void writeCollection(Value value, @Nullable String indent) {
            Iterator<String> keys = value instanceof Value.Obj object
                    ? object.members().keySet().iterator()
                    : null;
            add(indent != null ? "" : keys == null ? "[" : "{");
            String separator = "";
            for (Value part : Values.partsOf(value)) {
                add(separator);
                if (keys != null) {
                    quote(Text.of(keys.next(), at));
                    add(indent == null ? ":" : ": ");
                } else if (indent != null) {
                    add("- ");
                }
                write(part, null);
                separator = indent == null ? "," : "\n" + indent;
            }
            add(indent != null ? "\n" : keys == null ? "]" : "}");
        }

        /** Each escape is a piece of its own, so that the characters between them keep their exact places. */
        private void quote(Text text) {
            add("\"");
            int copied = 0;
            for (int i = 0; i < text.length(); i++) {
                char c = text.chars().charAt(i);
                if (c == '"' || c == '\\' || Character.isISOControl(c)) {
                    out.add(text.slice(copied, i));
                    out.add(text.slice(i, i + 1)
                            .mapKnown(unused -> c == '\n'
                                    ? "\\n"
                                    : c == '"' || c == '\\' ? "\\" + c : "\\u%04x".formatted((int) c)));
                    copied = i + 1;
                }
            }
            out.add(text.from(copied));
            add("\"");
        }

        private void add(String chars) {
            out.add(Text.of(chars, at));
        }
    }
}
