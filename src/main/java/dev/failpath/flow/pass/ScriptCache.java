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

/** Does once what many paths, passes and provisioners would do alike: parsing, expanding a word, looking up a command. */
public final class ScriptCache {
    private static final int MOST_KEPT = 5_000;
    private static final int COST_OF_PARSING = 200;

    private final Map<Text, Shell.Script> trees = new HashMap<>();
    private final Map<Text, SyntaxException> broken = new HashMap<>();

    private final Map<Line, Behaviour> behaviours = new HashMap<>();
    private final IdentityHashMap<Word, ExpandedWord> words = new IdentityHashMap<>();
    private final Set<Span> tooLong = new HashSet<>();

    private record Line(List<Text> words, @Nullable Text input) {}

    Shell.Script parse(Text script) {
        SyntaxException known = broken.get(script);
        if (known != null) {
            throw known;
        }
        try {
            return trees.computeIfAbsent(script, unparsed -> Shell.parse(Secrets.BUILT_IN.withoutSyntax(unparsed)));
        } catch (SyntaxException fault) {
            broken.put(script, fault);
            throw fault;
        }
    }

    /** In the parts of a {@link Budget}. */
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

    public ExpandedWord expanded(Word word) {
        if (words.size() > MOST_KEPT) {
            words.clear();
        }
        return words.computeIfAbsent(word, ExpandedWord::new);
    }

    /** The arguments whose scripts have passed the limit of steps. */
    Set<Span> tooLong() {
        return tooLong;
    }
}
