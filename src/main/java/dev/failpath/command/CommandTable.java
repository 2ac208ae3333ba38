package dev.failpath.command;

import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.yaml.Yaml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables in {@code rules/commands}, and a team's own entries. */
public final class CommandTable {
    /** With one of these alone, any program only describes itself. */
    private static final Set<String> SELF_DESCRIPTION = Set.of("--version", "--help");

    /** The name of the entry for what any command line may hold.  */
    private static final String ANY_PROGRAM = "*";

    private static final BundledTables BUNDLED = new BundledTables();
    private static final CommandTable BUILT_IN = new CommandTable(Map.of());

    private final Map<String, CommandEntry> own;

    private CommandTable(Map<String, CommandEntry> own) {
        this.own = own;
    }

    public static CommandTable builtIn() {
        return BUILT_IN;
    }

    /** With a team's own entries, each of which adds to the bundled one of its name. Throws {@link SyntaxException} for a faulty one. */
    public static CommandTable with(Yaml entries) {
        Map<String, CommandEntry> own = new HashMap<>();
        entries.entries().forEach((names, written) -> {
            EntryChecks.check(written.value(), written.key());
            EntryChecks.checkPatterns(written.value());
            for (String name : names.split(",", -1)) {
                String program = PosixPaths.baseName(name.strip());
                CommandEntry bundled = BUNDLED.entryOf(program);
                CommandEntry declared = CommandEntry.of(written.value(), false);
                own.put(program, bundled == null ? declared : bundled.extendedBy(declared));
            }
        });
        return new CommandTable(own);
    }

    /** What a team says of its own script counts, and the script is not followed. */
    public boolean isDeclared(String path) {
        return !own.isEmpty() && own.containsKey(PosixPaths.baseName(path));
    }

    /** The arguments that are passwords or the like. The first word may be any word, and need not be a program. */
    public List<Text> credentialsIn(List<Text> words) {
        CommandEntry entry = entryOf(PosixPaths.baseName(words.get(0).chars()));
        return entry == null
                ? List.of()
                : entry.credentialsIn(PosixPaths.baseName(words.get(0).chars()), words);
    }

    /** The credentials that are known by the text around them, in whichever command. */
    public List<Span> credentialsIn(Span line) {
        return Objects.requireNonNull(entryOf(ANY_PROGRAM)).credentialsIn(line);
    }

    private @Nullable CommandEntry entryOf(String program) {
        return own.containsKey(program) ? own.get(program) : BUNDLED.entryOf(program);
    }

    /** The words are the program and its arguments; the input is its standard input, where that is known. */
    public Behaviour describe(List<Text> words, @Nullable Text input) {
        String program = PosixPaths.baseName(words.get(0).chars());
        CommandEntry entry = entryOf(program);
        if (words.size() == 2 && SELF_DESCRIPTION.contains(words.get(1).chars())) {
            return Behaviour.reading(program);
        }
        if (entry == null) {
            return Behaviour.unknown(PosixPaths.baseName(words.get(0).show()));
        }
        return entry.describe(program, words, input);
    }
}
