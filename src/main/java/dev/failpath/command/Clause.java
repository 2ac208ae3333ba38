package dev.failpath.command;

import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One mapping of a command table: conditions on the command line, and the keys that hold if they are met. */
final class Clause {

    private final Map<String, String> keys;
    private final Map<String, List<String>> words = new ConcurrentHashMap<>();

    private final Map<String, Predicate<String>> searches = new ConcurrentHashMap<>();
    private final Map<String, Pattern> patterns = new ConcurrentHashMap<>();
    private final boolean isBundled;

    /** For each of the first operands, the patterns that it may match. */
    private final String[][] subcommand;

    Clause(Map<String, String> keys, boolean isBundled) {
        this.keys = keys;
        this.isBundled = isBundled;
        List<String> patterns = words("is");
        this.subcommand = new String[patterns.size()][];
        for (int i = 0; i < subcommand.length; i++) {
            subcommand[i] = Glob.alternativesOf(patterns.get(i));
        }
    }

    Map<String, String> keys() {
        return keys;
    }

    static Clause of(Yaml mapping, boolean isBundled) {
        Map<String, String> keys = new HashMap<>();
        mapping.entries().forEach((key, entry) -> keys.put(key, entry.value().text()));
        return new Clause(keys, isBundled);
    }

    List<String> words(String key) {
        String value = keys.get(key);
        return value == null || value.isBlank()
                ? List.of()
                : words.computeIfAbsent(key, unused -> List.of(value.strip().split(" ")));
    }

    /** Returns how many of the first operands are the subcommand. */
    int subcommandLength() {
        return subcommand.length;
    }

    boolean applies(String program, CommandLine line, @Nullable Text input) {
        return isSubcommand(line.operands())
                && (!keys.containsKey("program") || words("program").contains(program))
                && (!keys.containsKey("with") || line.hasAny(words("with")))
                && !line.hasAny(words("without"))
                && hasOperandCount(line.operands().size() - subcommandLength())
                && (!keys.containsKey("matching") || finds("matching", line, input))
                && (!keys.containsKey("not-matching") || !finds("not-matching", line, input));
    }

    /** Returns the span of the first group in each match of {@code credential-text}. */
    List<Span> credentialsIn(Span line) {
        String regex = keys.get("credential-text");
        List<Span> found = new ArrayList<>();
        BiConsumer<Integer, Integer> add = (start, end) ->
                found.add(new Span(line.file(), line.start() + Math.max(0, start), line.start() + Math.max(0, end)));
        if (regex != null && isBundled) {
            patterns.computeIfAbsent(regex, Pattern::compile)
                    .matcher(line.text())
                    .results()
                    .forEach(match -> add.accept(match.start(1), match.end(1)));
        } else if (regex != null) {
            com.google.re2j.Matcher match =
                    com.google.re2j.Pattern.compile(regex).matcher(line.text());
            int group = Math.min(1, match.groupCount());
            while (match.find()) {
                add.accept(match.start(group), match.end(group));
            }
        }
        return found;
    }

    private boolean isSubcommand(List<Text> operands) {
        for (int i = 0; i < subcommand.length; i++) {
            if (i >= operands.size()
                    || !Glob.matchesAny(subcommand[i], operands.get(i).chars())) {
                return false;
            }
        }
        return true;
    }

    private boolean hasOperandCount(int count) {
        return !keys.containsKey("operands") || words("operands").contains(String.valueOf(count));
    }

    private boolean finds(String key, CommandLine line, @Nullable Text input) {
        Predicate<String> search = searches.computeIfAbsent(keys.getOrDefault(key, ""), this::searchFor);
        return line.arguments().stream().anyMatch(argument -> search.test(argument.chars()))
                || (input != null && search.test(input.chars()));
    }

    /** Compiles a search. A project's own pattern may come from a stranger, so it gets RE2, which never backtracks. */
    private Predicate<String> searchFor(String regex) {
        if (isBundled) {
            return Pattern.compile(regex).asPredicate();
        }
        com.google.re2j.Pattern linear = com.google.re2j.Pattern.compile(regex);
        return text -> linear.matcher(text).find();
    }
}
