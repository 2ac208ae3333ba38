package dev.failpath.eval;

import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code format} and {@code formatlist}. A verb splices its argument in, as an interpolation does. */
final class Format {
    private static final Pattern VERB =
            Pattern.compile("%(?<flags>[-+ #0]*)(?<width>\\d{1,4})?(?:\\.(?<precision>\\d{1,3}))?"
                    + "(?:\\[(?<index>\\d{1,3})])?(?<verb>.?)");

    private Format() {}

    static Value format(Text pattern, List<Value> values) {
        if (pattern.onlyHole() != null) {
            throw EvalException.notKnown();
        }
        TextBuilder out = new TextBuilder(pattern.span());
        Matcher verb = VERB.matcher(pattern.chars());
        int copied = 0;
        int next = 0;
        while (verb.find()) {
            out.add(pattern.slice(copied, verb.start()));
            copied = verb.end();
            Span at = pattern.spanOf(verb.start(), verb.end());
            if (verb.group("verb").equals("%")) {
                out.add(Text.of("%", at));
                continue;
            }
            next = verb.group("index") == null ? next + 1 : Integer.parseInt(verb.group("index"));
            if (next < 1 || next > values.size()) {
                throw EvalException.invalid("format has too few arguments");
            }
            out.add(pad(verb, render(verb, values.get(next - 1), at), at).splicedAt(at));
        }
        out.add(pattern.from(copied));
        return out.build();
    }

    static Value formatList(Arguments in) {
        Text pattern = in.text(0);
        int length = -1;
        for (Value argument : in.all().subList(1, in.count())) {
            if (argument instanceof Value.Unknown && !in.assumes()) {
                throw EvalException.notKnown();
            }
            if (argument instanceof Value.Seq list) {
                if (length >= 0 && length != list.items().size()) {
                    throw EvalException.invalid("the lists differ in length");
                }
                length = list.items().size();
            }
        }
        List<Value> lines = new ArrayList<>();
        for (int row = 0; row < Math.abs(length); row++) {
            List<Value> values = new ArrayList<>();
            for (int i = 1; i < in.count(); i++) {
                values.add(in.get(i) instanceof Value.Seq list ? list.items().get(row) : in.get(i));
            }
            lines.add(format(pattern, values));
            in.evaluator().spend((long) lines.get(row).weight() + pattern.weight());
        }
        return Value.list(lines);
    }

    private static Text render(Matcher verb, Value value, Span at) {
        String letter = verb.group("verb");
        String precision = verb.group("precision");
        boolean primitive = !(value instanceof Value.Seq || value instanceof Value.Obj || value instanceof Value.Null);
        if (letter.equals("q")) {
            return JsonEncoder.encode(new Value.Str(Values.toText(value, at)), at);
        }
        if (letter.equals("v") && (!primitive || verb.group("flags").contains("#"))) {
            return JsonEncoder.encode(value, at);
        }
        if (value instanceof Value.Unknown || (precision == null && (letter.equals("s") || letter.equals("v")))) {
            return Values.toText(value, at);
        }
        String sign =
                verb.group("flags").contains("+") && Values.toNumber(value).signum() >= 0 ? "+" : "";
        return Text.of(sign + known(letter, precision == null ? 6 : Integer.parseInt(precision), value), at);
    }

    private static String known(String letter, int precision, Value value) {
        return switch (letter) {
            case "s" -> {
                String whole = Values.toKnownString(value);
                yield whole.substring(0, Math.min(precision, whole.length()));
            }
            case "t" -> String.valueOf(Values.toBool(value));
            case "f" ->
                Values.toNumber(value)
                        .setScale(precision, RoundingMode.HALF_EVEN)
                        .toPlainString();
            case "d" -> Values.toNumber(value).toBigInteger().toString();
            case "b" -> Integer.toString(Values.toInt(value), 2);
            case "o" -> Integer.toString(Values.toInt(value), 8);
            case "x" -> Integer.toString(Values.toInt(value), 16);
            case "X" -> Integer.toString(Values.toInt(value), 16).toUpperCase(Locale.ROOT);
            default -> throw EvalException.notKnown();
        };
    }

    private static Text pad(Matcher verb, Text text, Span at) {
        int missing = verb.group("width") == null ? 0 : Integer.parseInt(verb.group("width")) - text.length();
        if (missing <= 0 || !text.isKnown()) {
            return text;
        }
        if (verb.group("flags").contains("-")) {
            return text.plus(Text.of(" ".repeat(missing), at));
        }
        boolean zeros = verb.group("flags").contains("0");
        int sign = zeros && (text.chars().startsWith("-") || text.chars().startsWith("+")) ? 1 : 0;
        return text.slice(0, sign)
                .plus(Text.of((zeros ? "0" : " ").repeat(missing), at))
                .plus(text.from(sign));
    }
}
