package dev.failpath.command;

import dev.failpath.source.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that a table says of one program. Every clause that applies counts, and a later key replaces an earlier one. */
final class Entry {
    private final Clause base;
    private final List<Clause> cases;
    private final Set<String> takesValue;
    private final Set<String> takesNone;

    Entry(Clause base, List<Clause> cases) {
        this.base = base;
        this.cases = cases;
        this.takesValue = Set.copyOf(base.words("values"));
        this.takesNone = Set.copyOf(base.words("flags"));
    }

    Behaviour describe(String program, List<Text> words, @Nullable Text input) {
        int ownOperands = base.keys().containsKey("runs")
                ? Integer.parseInt(base.keys().getOrDefault("own-operands", "0"))
                : Integer.MAX_VALUE;
        CommandLine line = new CommandLine(words.subList(1, words.size()), takesValue, takesNone, ownOperands);
        Map<String, Clause> deciding = new HashMap<>();
        base.keys().keySet().forEach(key -> deciding.put(key, base));
        int subcommand = 0;
        for (Clause clause : cases) {
            if (clause.applies(program, line, input)) {
                clause.keys().keySet().forEach(key -> deciding.put(key, clause));
                subcommand = Math.max(subcommand, clause.subcommandLength());
            }
        }
        StringBuilder label = new StringBuilder(program);
        line.operands().subList(0, subcommand).stream()
                .map(Text::chars)
                .takeWhile(word -> word.matches("[a-z][\\w-]*"))
                .forEach(word -> label.append(' ').append(word));
        return new Match(deciding, line, ownOperands, words.get(0).span()).behaviour(label.toString());
    }
}
