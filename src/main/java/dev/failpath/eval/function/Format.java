package dev.failpath.eval.function;

import dev.failpath.eval.value.Arithmetic;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Graphemes;
import dev.failpath.eval.value.JsonEncoder;
import dev.failpath.eval.value.TextBuilder;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.ValueLimits;
import dev.failpath.eval.value.Values;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Implements {@code format} and {@code formatlist}. A verb splices its argument in as an interpolation does, so holes
 * and source positions are kept.
 */
final class Format {
    private static final Pattern VERB = Pattern.compile(
            "%(?<flags>[-+ #0]*)(?<width>\\d+)?(?:\\.(?<precision>\\d*))?" + "(?:\\[(?<index>\\d+)])?(?<verb>.?)");

    private Format() {}

    static Value format(Text pattern, List<Value> values) {
        if (pattern.onlyHole() != null) {
            throw EvalException.notKnown();
        }
        TextBuilder out = new TextBuilder(pattern.span());
        Matcher verb = VERB.matcher(pattern.chars());
        int copied = 0;
        int next = 0;
        int used = 0;
        while (verb.find()) {
            out.add(pattern.slice(copied, verb.start()));
            copied = verb.end();
            Span at = pattern.spanOf(verb.start(), verb.end());
            if (verb.group("verb").indexOf(Text.HOLE) >= 0) {
                throw EvalException.notKnown();
            }
            if (verb.group("verb").equals("%")) {
                FunctionArguments.require(verb.group().equals("%%"));
                out.add(Text.of("%", at));
                continue;
            }
            next = verb.group("index") == null ? next + 1 : numberIn(verb, "index");
            used = Math.max(used, next);
            if (next < 1 || next > values.size()) {
                throw EvalException.invalid("format has too few arguments");
            }
            out.add(render(verb, values.get(next - 1), at).splicedAt(at));
        }
        // A hole in the pattern may hold more verbs.
        FunctionArguments.require(used == values.size() || !pattern.isKnown());
        out.add(pattern.from(copied));
        return out.build();
    }

    static Value formatList(FunctionArguments args) {
        Text pattern = args.text(0);
        int length = -1;
        for (Value argument : args.all().subList(1, args.count())) {
            if (argument instanceof Value.Unknown && !args.assumes()) {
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
            for (int i = 1; i < args.count(); i++) {
                values.add(args.get(i) instanceof Value.Seq list ? list.items().get(row) : args.get(i));
            }
            lines.add(format(pattern, values));
            args.context().spend((long) lines.get(row).weight() + pattern.weight());
        }
        return Value.listOf(Type.STRING, lines);
    }

    /** The width, precision or index of a verb, or -1 if the verb has no such part. */
    private static int numberIn(Matcher verb, String part) {
        String digits = verb.group(part);
        if (digits != null && Double.parseDouble("0" + digits) > Value.LARGEST) {
            throw EvalException.tooLarge();
        }
        return digits == null ? -1 : Integer.parseInt("0" + digits);
    }

    private static Text render(Matcher verb, Value value, Span at) {
        String letter = verb.group("verb");
        FunctionArguments.require(!letter.isEmpty() && "vtbdoxXeEfgGsq".contains(letter));
        if (letter.equals("q")) {
            return pad(verb, JsonEncoder.encode(new Value.Str(truncate(verb, Values.toText(value, at))), at), at);
        }
        if (letter.equals("s")) {
            return pad(verb, truncate(verb, Values.toText(value, at)), at);
        }
        if (letter.equals("v")) {
            return pad(verb, defaultFormat(verb, value, at), at);
        }
        if (value instanceof Value.Unknown) {
            return Values.toText(value, at);
        }
        return Text.of(
                letter.equals("t") ? String.valueOf(Values.toBool(value)) : number(verb, Values.toNum(value)), at);
    }

    private static Text defaultFormat(Matcher verb, Value value, Span at) {
        if (verb.group("flags").contains("#") || !(Values.isPrimitive(value) || value instanceof Value.Unknown)) {
            return JsonEncoder.encode(value, at);
        }
        // Go writes a very large or very small number with an exponent.
        if (value instanceof Value.Num number && number.value().signum() != 0) {
            int exponent = number.value().precision() - number.value().scale() - 1;
            if (exponent < -4 || exponent >= 6) {
                throw EvalException.notKnown();
            }
        }
        return Values.toText(value, at);
    }

    private static Text truncate(Matcher verb, Text text) {
        int precision = numberIn(verb, "precision");
        if (precision <= 0) {
            return text;
        }
        if (!text.isKnown()) {
            throw EvalException.notKnown();
        }
        List<String> characters = Graphemes.of(text.chars());
        return text.slice(
                0,
                String.join("", characters.subList(0, Math.min(precision, characters.size())))
                        .length());
    }

    /** Formats and pads a number. Unlike a string, a number gets its zeros after the sign, and never on the right. */
    private static String number(Matcher verb, Value.Num number) {
        String flags = verb.group("flags");
        String sign = number.value().signum() < 0 ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
        String digits = digits(verb, number);
        int missing = Math.max(0, numberIn(verb, "width") - sign.length() - digits.length());
        boolean isFraction = verb.group("verb").equals("f");
        if (flags.contains("-") && !(isFraction && flags.contains("0"))) {
            return sign + digits + " ".repeat(missing);
        }
        return flags.contains("0") && (isFraction || verb.group("precision") == null)
                ? sign + "0".repeat(missing) + digits
                : " ".repeat(missing) + sign + digits;
    }

    private static String digits(Matcher verb, Value.Num number) {
        String letter = verb.group("verb");
        int precision = numberIn(verb, "precision");
        BigDecimal size = Arithmetic.exact(number).abs();
        if (letter.equals("f")) {
            if (precision > Value.Num.MOST_DIGITS) {
                throw EvalException.past(ValueLimits.DIGITS);
            }
            return size.setScale(precision < 0 ? 6 : precision, RoundingMode.HALF_EVEN)
                    .toPlainString();
        }
        if ("eEgG".contains(letter) || verb.group("flags").contains("#") || precision == 0) {
            throw EvalException.notKnown();
        }
        FunctionArguments.require(size.stripTrailingZeros().scale() <= 0);
        String digits = size.toBigInteger()
                .toString(
                        switch (letter) {
                            case "b" -> 2;
                            case "o" -> 8;
                            case "d" -> 10;
                            default -> 16;
                        });
        return "0".repeat(Math.max(0, precision - digits.length()))
                + (letter.equals("X") ? digits.toUpperCase(Locale.ROOT) : digits);
    }

    private static Text pad(Matcher verb, Text text, Span at) {
        int width = numberIn(verb, "width");
        int missing = width < 0 || !text.isKnown()
                ? 0
                : width - Graphemes.of(text.chars()).size();
        if (missing <= 0) {
            return text;
        }
        Text padding = Text.of((verb.group("flags").contains("0") ? "0" : " ").repeat(missing), at);
        return verb.group("flags").contains("-") ? text.plus(padding) : padding.plus(text);
    }
}
