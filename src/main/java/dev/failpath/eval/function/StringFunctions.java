package dev.failpath.eval.function;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Graphemes;
import dev.failpath.eval.value.TextBuilder;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Functions on strings. Those that are used to build scripts, such as {@code join} and {@code replace}, work on the
 * known pieces and leave the holes in place.
 */
final class StringFunctions {
    /** What Go counts as white space. */
    private static final String SPACES = " \t\n\r\f\u000B\u0085\u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005"
            + "\u2006\u2007\u2008\u2009\u200A\u2028\u2029\u202F\u205F\u3000";

    private StringFunctions() {}

    static @Nullable Value call(String name, FunctionArguments args) {
        return switch (name) {
            case "format" -> Format.format(args.text(0), args.all().subList(1, args.count()));
            case "formatlist" -> Format.formatList(args);
            case "join" -> join(args);
            case "split" -> split(args);
            case "replace" -> replace(args);
            case "indent" -> indent(args);
            case "lower" -> recase(args.text(0), name, Character::toLowerCase);
            case "upper" -> recase(args.text(0), name, Character::toUpperCase);
            case "title" -> args.computed(title(args.string(0)));
            case "trimspace" -> trim(args.text(0), SPACES, SPACES, args);
            case "chomp" -> trim(args.text(0), "", "\r\n", args);
            case "trim" -> trim(args.text(0), args.string(1), args.string(1), args);
            case "trimprefix" -> trimPrefix(trimmable(args, String::startsWith), args.string(1));
            case "trimsuffix" -> trimSuffix(trimmable(args, String::endsWith), args.string(1));
            case "substr" -> substring(args);
            case "strrev" -> args.computed(reversed(args.string(0)));
            case "startswith" -> Value.of(args.string(0).startsWith(args.string(1)));
            case "endswith" -> Value.of(args.string(0).endsWith(args.string(1)));
            case "strcontains" -> Value.of(args.string(0).contains(args.string(1)));
            case "regex" -> RegexFunctions.first(args);
            case "regexall" -> RegexFunctions.all(args);
            default -> null;
        };
    }

    private static String reversed(String chars) {
        List<String> characters = new ArrayList<>(Graphemes.of(chars));
        Collections.reverse(characters);
        return String.join("", characters);
    }

    private static Value join(FunctionArguments args) {
        List<Text> parts = new ArrayList<>();
        for (int i = 1; i < args.count(); i++) {
            args.itemsAs(i, Type.STRING).forEach(item -> parts.add(Values.toText(item, args.span())));
        }
        TextBuilder joined = new TextBuilder(args.span());
        joined.addJoined(parts, args.text(0));
        return joined.build();
    }

    private static Value split(FunctionArguments args) {
        String separator = args.string(0);
        if (separator.isEmpty()) {
            return args.computed(
                    args.string(1).codePoints().mapToObj(Character::toString).toList());
        }
        // A hole may hold separators, so a text with holes is split only under an assumption.
        args.context().spend(args.text(1).length() * (separator.length() + 2L));
        Text text = args.assumes() && args.text(1).chars().contains(separator) ? args.text(1) : args.knownText(1);
        return Value.listOf(
                Type.STRING,
                text.split(separator).stream().<Value>map(Value.Str::new).toList());
    }

    private static Value replace(FunctionArguments args) {
        String sought = args.string(1);
        if (sought.isEmpty() || args.text(0).onlyHole() != null) {
            throw EvalException.notKnown();
        }
        if (sought.length() > 1 && sought.startsWith("/") && sought.endsWith("/")) {
            return RegexFunctions.replace(args, sought.substring(1, sought.length() - 1));
        }
        args.context().spend((long) args.text(0).length() * sought.length() / 10);
        TextBuilder replaced = new TextBuilder(args.span());
        replaced.addJoined(args.text(0).split(sought), args.text(2));
        return replaced.build();
    }

    private static Value indent(FunctionArguments args) {
        int width = args.integer(0);
        FunctionArguments.require(width >= 0);
        if (width > Value.LARGEST) {
            throw EvalException.tooLarge();
        }
        TextBuilder indented = new TextBuilder(args.span());
        indented.addJoined(args.text(1).split("\n"), Text.of("\n" + " ".repeat(width), args.span()));
        return indented.build();
    }

    /** Go changes one letter at a time, so {@code ß} stays as it is. */
    private static Value recase(Text text, String function, IntUnaryOperator change) {
        return new Value.Str(text.mapKnown(chars -> {
                    int[] changed = chars.codePoints().map(change).toArray();
                    return new String(changed, 0, changed.length);
                })
                .mapHoles(hole -> Unknowns.call(function, List.of(new Value.Unknown(hole)))));
    }

    private static String title(String chars) {
        StringBuilder titled = new StringBuilder(chars);
        for (int i = 0; i < chars.length(); i++) {
            if (i == 0 || separatesWords(chars.charAt(i - 1))) {
                titled.setCharAt(i, Character.toTitleCase(chars.charAt(i)));
            }
        }
        return titled.toString();
    }

    private static boolean separatesWords(char c) {
        return c < 128 ? !Character.isLetterOrDigit(c) && c != '_' : SPACES.indexOf(c) >= 0;
    }

    private static Value trim(Text text, String leading, String trailing, FunctionArguments args) {
        String chars = text.chars();
        args.context().spend((long) chars.length() * trailing.length() / 100);
        int start = 0;
        int end = chars.length();
        while (start < end && leading.indexOf(chars.codePointAt(start)) >= 0) {
            start += Character.charCount(chars.codePointAt(start));
        }
        while (end > start && trailing.indexOf(chars.codePointBefore(end)) >= 0) {
            end -= Character.charCount(chars.codePointBefore(end));
        }
        return new Value.Str(text.slice(start, end));
    }

    /** A text with holes can be trimmed if its known end has the affix, as <code>${path.cwd}/a.sh.tpl</code> has. */
    private static Text trimmable(FunctionArguments args, BiPredicate<String, String> hasAffix) {
        return args.assumes() && hasAffix.test(args.text(0).chars(), args.string(1)) ? args.text(0) : args.knownText(0);
    }

    private static Value trimPrefix(Text text, String prefix) {
        return new Value.Str(text.chars().startsWith(prefix) ? text.from(prefix.length()) : text);
    }

    private static Value trimSuffix(Text text, String suffix) {
        return new Value.Str(text.chars().endsWith(suffix) ? text.slice(0, text.length() - suffix.length()) : text);
    }

    private static Value substring(FunctionArguments args) {
        List<String> characters = Graphemes.of(args.knownText(0).chars());
        int size = characters.size();
        int offset = args.integer(1);
        int from = Math.min(size, offset < 0 ? Math.max(0, size + offset) : offset);
        // After a negative offset, Terraform takes a length of zero for "all the rest" too.
        boolean toEnd = args.integer(2) < 0 || (offset < 0 && args.integer(2) == 0);
        int to = toEnd ? size : from + Math.min(size - from, args.integer(2));
        int start = String.join("", characters.subList(0, from)).length();
        int length = String.join("", characters.subList(from, to)).length();
        return new Value.Str(args.text(0).slice(start, start + length));
    }
}
