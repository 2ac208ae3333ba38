package dev.failpath.command;

import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's entry for one program. Every clause that applies counts, and a later key replaces an earlier one. */
final class CommandEntry {
    private static final Pattern SUBCOMMAND = Pattern.compile("[a-z][\\w-]*");

    private final Clause base;
    private final List<Clause> cases;
    private final Set<String> takesValue;
    private final Set<String> takesNone;

    CommandEntry(Clause base, List<Clause> cases) {
        this.base = base;
        this.cases = cases;
        this.takesValue = Set.copyOf(base.words("values"));
        this.takesNone = Set.copyOf(base.words("flags"));
    }

    static CommandEntry of(Yaml written, boolean isBundled) {
        return new CommandEntry(
                Clause.of(written, isBundled),
                written.get("cases").items().stream()
                        .map(clause -> Clause.of(clause, isBundled))
                        .toList());
    }

    /** Adds a team's entry to this bundled one. The team's clauses come last, so their keys win. */
    CommandEntry extendedBy(CommandEntry other) {
        Map<String, String> keys = new HashMap<>(base.keys());
        for (String list : List.of("values", "flags")) {
            keys.merge(list, other.base.keys().getOrDefault(list, ""), (own, more) -> (own + " " + more).strip());
        }
        return new CommandEntry(
                new Clause(keys, false),
                Stream.of(cases, List.of(other.base), other.cases)
                        .flatMap(List::stream)
                        .toList());
    }

    List<Span> credentialsIn(Span line) {
        return cases.stream()
                .flatMap(clause -> clause.credentialsIn(line).stream())
                .toList();
    }

    /** Returns the arguments that are credentials. For this key, every clause that applies adds to the others. */
    List<Text> credentialsIn(String program, List<Text> words) {
        List<Text> found = new ArrayList<>();
        for (Clause clause : Stream.concat(Stream.of(base), cases.stream())
                .filter(each -> each.keys().containsKey("credentials"))
                .toList()) {
            CommandLine line = lineOf(words);
            if (clause.applies(program, line, null)) {
                List<Text> operands = line.operands()
                        .subList(clause.subcommandLength(), line.operands().size());
                clause.words("credentials")
                        .forEach(placeholder -> found.addAll(
                                new Placeholders(line, operands, words.get(0).span()).valuesOf(placeholder)));
            }
        }
        return found;
    }

    private int ownOperands() {
        return base.keys().containsKey("runs")
                ? Integer.parseInt(base.keys().getOrDefault("own-operands", "0"))
                : CommandLine.ALL_OPERANDS;
    }

    private CommandLine lineOf(List<Text> words) {
        return CommandLine.parse(words.subList(1, words.size()), takesValue, takesNone, ownOperands());
    }

    Behaviour describe(String program, List<Text> words, @Nullable Text input) {
        CommandLine line = lineOf(words);
        Map<String, Clause> deciding = new HashMap<>();
        base.keys().keySet().forEach(key -> deciding.put(key, base));
        List<Clause> applying = new ArrayList<>(List.of(base));
        int subcommand = 0;
        for (Clause clause : cases) {
            if (clause.applies(program, line, input)) {
                clause.keys().keySet().forEach(key -> deciding.put(key, clause));
                applying.add(clause);
                subcommand = Math.max(subcommand, clause.subcommandLength());
            }
        }
        StringBuilder label = new StringBuilder(program);
        for (int i = 0;
                i < subcommand
                        && SUBCOMMAND.matcher(line.operands().get(i).chars()).matches();
                i++) {
            label.append(' ').append(line.operands().get(i).chars());
        }
        int owner = 0;
        for (String key : OptionSlot.KEYS) {
            owner = Math.max(owner, deciding.getOrDefault(key, base).subcommandLength());
        }
        Text name = owner == 0 ? words.get(0) : line.operands().get(owner - 1);
        return new ClauseMatch(
                        deciding, applying, line, ownOperands(), words.get(0).span())
                .behaviour(label.toString(), new OptionSlot(name, owner == 0 ? lettersIn(words) : null));
    }

    /**
     * Returns the word after the program if it is a cluster of one-letter options that more letters can join, such as
     * {@code -sS}.
     */
    private @Nullable Text lettersIn(List<Text> words) {
        String word = words.size() > 1 ? words.get(1).chars() : "";
        boolean isCluster = word.length() > 1 && word.charAt(0) == '-';
        for (int i = 1; isCluster && i < word.length(); i++) {
            isCluster = Character.isLetter(word.charAt(i)) && !takesValue.contains("-" + word.charAt(i));
        }
        return isCluster ? words.get(1) : null;
    }
}
