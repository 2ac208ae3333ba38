package dev.failpath.flow.pass;

import dev.failpath.command.Behaviour;
import dev.failpath.command.CommandTable;
import dev.failpath.secret.Secrets;
import dev.failpath.shell.Shell;
import dev.failpath.shell.Word;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Caches the work that many paths, passes and steps share: parsing a script, expanding a word, looking up a command.
 */
public final class ScriptCache {
    private static final int MOST_KEPT = 5_000;
    private static final int COST_OF_PARSING = 200;

    private final Map<Text, Shell.Script> trees = new HashMap<>();
    private final Map<Text, SyntaxException> broken = new HashMap<>();

    private final Map<Line, Behaviour> behaviours = new HashMap<>();
    private final IdentityHashMap<Word, CachedExpansion> words = new IdentityHashMap<>();
    private final Set<Span> tooLong = new HashSet<>();

    private record Line(List<Text> words, @Nullable Text input) {}

    Shell.Script parse(Text script) {
        SyntaxException known = broken.get(script);
        if (known != null) {
            throw known;
        }
        try {
            return trees.computeIfAbsent(
                    script, unparsed -> Shell.parse(Secrets.BUILT_IN.withSecretsAsHoles(unparsed)));
        } catch (SyntaxException error) {
            broken.put(script, error);
            throw error;
        }
    }

    /** Returns the cost of parsing the script, in the units of {@link Budget#spend}. */
    long costOf(Text script) {
        return trees.containsKey(script) || broken.containsKey(script)
                ? script.length() / COST_OF_PARSING
                : (long) script.length() * COST_OF_PARSING;
    }

    Behaviour describe(List<Text> line, @Nullable Text input, CommandTable table) {
        if (behaviours.size() > MOST_KEPT) {
            behaviours.clear();
        }
        return behaviours.computeIfAbsent(new Line(line, input), unused -> table.describe(line, input));
    }

    public CachedExpansion expanded(Word word) {
        if (words.size() > MOST_KEPT) {
            words.clear();
        }
        return words.computeIfAbsent(word, CachedExpansion::of);
    }

    /** Whether an earlier pass over the script of this argument ran out of budget. */
    public boolean isTooLong(Span argument) {
        return tooLong.contains(argument);
    }

    public void noteTooLong(Span argument) {
        tooLong.add(argument);
    }
}
