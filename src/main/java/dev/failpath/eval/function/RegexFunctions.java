package dev.failpath.eval.function;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.TextBuilder;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Terraform's regular expression functions, on RE2 as Terraform's own are. */
final class RegexFunctions {
    private static final Pattern GROUP_REFERENCE = Pattern.compile("\\$(?:(\\$)|\\{(\\w+)\\}|(\\w+))");

    private static final Pattern COUNT = Pattern.compile("(\\)?)\\{(?:\\d+,)?(\\d+),?}");
    private static final int COST_OF_COMPILING = 20;

    private RegexFunctions() {}

    static Value first(FunctionArguments args) {
        List<Value> matches = Values.toItems(all(args));
        if (matches.isEmpty()) {
            throw EvalException.invalid("the pattern does not match");
        }
        return matches.get(0);
    }

    static Value all(FunctionArguments args) {
        Text text = args.knownText(1);
        Matcher matcher = matcherOf(args.string(0), text, args.context());
        Pattern pattern = matcher.pattern();
        List<Value> matches = new ArrayList<>();
        // Terraform requires the groups to be all named or all unnamed.
        FunctionArguments.require(
                pattern.namedGroups().isEmpty() || pattern.namedGroups().size() == pattern.groupCount());
        int lastEnd = -1;
        while (matcher.find()) {
            if (!isMatchInGo(matcher, lastEnd, text)) {
                continue;
            }
            lastEnd = matcher.end();
            List<Value> groups = new ArrayList<>();
            for (int i = 0; i <= pattern.groupCount(); i++) {
                groups.add(
                        matcher.start(i) < 0
                                ? new Value.Null(Type.STRING)
                                : new Value.Str(text.slice(matcher.start(i), matcher.end(i))));
            }
            matches.add(matchOf(pattern, groups));
        }
        List<Value> nulls = Collections.nCopies(pattern.groupCount() + 1, new Value.Null(Type.STRING));
        return Value.listOf(matchOf(pattern, nulls).type(), matches);
    }

    /**
     * The value of one match: a string if the pattern has no group, an object if its groups have names, and otherwise a
     * tuple.
     */
    private static Value matchOf(Pattern pattern, List<Value> groups) {
        Map<String, Value> named = new HashMap<>();
        pattern.namedGroups().forEach((name, index) -> named.put(name, groups.get(index)));
        if (!named.isEmpty()) {
            return Value.object(named);
        }
        return groups.size() == 1 ? groups.get(0) : Value.tuple(groups.subList(1, groups.size()));
    }

    static Value replace(FunctionArguments args, String regex) {
        Text text = args.assumes() ? args.text(0) : args.knownText(0);
        Text replacement = args.text(2);
        Matcher matcher = matcherOf(regex, text, args.context());
        TextBuilder out = new TextBuilder(args.span());
        int copied = -1;
        while (matcher.find()) {
            if (isMatchInGo(matcher, copied, text)) {
                out.add(text.slice(Math.max(0, copied), matcher.start()));
                expand(replacement, text, matcher, out);
                copied = matcher.end();
            }
        }
        out.add(text.from(Math.max(0, copied)));
        return out.build();
    }

    /**
     * Whether Go would report this match too. Go skips an empty match that touches the match before it, and has none
     * between the halves of a surrogate pair.
     */
    private static boolean isMatchInGo(Matcher match, int lastEnd, Text text) {
        return match.end() > lastEnd
                && (match.start() == text.length()
                        || !Character.isLowSurrogate(text.chars().charAt(match.start())));
    }

    private static void expand(Text replacement, Text text, Matcher match, TextBuilder out) {
        Matcher reference = GROUP_REFERENCE.matcher(replacement.chars());
        int copied = 0;
        while (reference.find()) {
            out.add(replacement.slice(copied, reference.start() + (reference.group(1) == null ? 0 : 1)));
            copied = reference.end();
            String name = reference.group(2) != null ? reference.group(2) : reference.group(3);
            int group = name == null
                    ? -1
                    : name.matches("\\d{1,4}")
                            ? Integer.parseInt(name)
                            : match.pattern().namedGroups().getOrDefault(name, -1);
            if (group >= 0 && group <= match.groupCount() && match.start(group) >= 0) {
                out.add(text.slice(match.start(group), match.end(group)));
            }
        }
        out.add(replacement.from(copied));
    }

    /**
     * A matcher that charges for its work. RE2 never backtracks, but each character still costs as much as the pattern
     * is long with its repetitions written out.
     */
    private static Matcher matcherOf(String regex, Text text, CallContext context) {
        return compile(regex, context).matcher(new Metered(text.chars(), sizeOf(regex), context));
    }

    private static long sizeOf(String regex) {
        double ofGroups = 1;
        double largest = 1;
        for (Matcher count = COUNT.matcher(regex); count.find(); ) {
            double times = Math.max(1, Double.parseDouble(count.group(2)));
            ofGroups *= count.group(1).isEmpty() ? 1 : times;
            largest = Math.max(largest, count.group(1).isEmpty() ? times : 1);
        }
        return (long) Math.min(Integer.MAX_VALUE, (regex.length() + largest) * ofGroups);
    }

    static Pattern compile(String regex, CallContext context) {
        context.spend(sizeOf(regex) * COST_OF_COMPILING);
        try {
            return Pattern.compile(regex);
        } catch (PatternSyntaxException unsupported) {
            throw EvalException.notKnown();
        }
    }

    /** Text that charges the evaluation for each character that the matcher reads. */
    private record Metered(String text, long costPerCharacter, CallContext context) implements CharSequence {
        @Override
        public int length() {
            return text.length();
        }

        @Override
        public char charAt(int index) {
            context.spend(costPerCharacter);
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
