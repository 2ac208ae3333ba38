package dev.failpath.command;

import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.yaml.Yaml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Looks up what a command line does, in the tables of {@code rules/commands} and in a team's own entries. */
public final class CommandTable {

    /** The name of the entry that applies to every command line. */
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

    /**
     * Returns the bundled tables with a team's entries, each of which adds to the bundled entry of its name. Throws
     * {@link SyntaxException} for an invalid entry.
     */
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

    /**
     * Whether a team has its own entry for the program. If the program is a script, the entry is used and the script is
     * not read.
     */
    public boolean isDeclared(String path) {
        return !own.isEmpty() && own.containsKey(PosixPaths.baseName(path));
    }

    /** Returns the arguments that are passwords or the like. The first word need not be a program. */
    public List<Text> credentialsIn(List<Text> words) {
        CommandEntry entry = entryOf(PosixPaths.baseName(words.get(0).chars()));
        return entry == null
                ? List.of()
                : entry.credentialsIn(PosixPaths.baseName(words.get(0).chars()), words);
    }

    /** Returns the credentials that the text around them gives away in any command, such as a password in a URL. */
    public List<Span> credentialsIn(Span line) {
        return Objects.requireNonNull(entryOf(ANY_PROGRAM)).credentialsIn(line);
    }

    private @Nullable CommandEntry entryOf(String program) {
        return own.containsKey(program) ? own.get(program) : BUNDLED.entryOf(program);
    }

    /**
     * Returns what a command line does.
     *
     * @param words the program and its arguments
     * @param input the standard input, if it is known
     */
    public Behaviour describe(List<Text> words, @Nullable Text input) {
        String program = PosixPaths.baseName(words.get(0).chars());
        CommandEntry entry = entryOf(program);
        if (words.size() == 2 && Conventions.isHelpOption(words.get(1).chars())) {
            return Behaviour.reading(program).with(prerequisitesOf(program, words));
        }
        if (entry == null) {
            return Behaviour.unknown(PosixPaths.baseName(words.get(0).show()))
                    .with(Prerequisites.ofUnknown(words.get(0)));
        }
        return entry.describe(program, words, input);
    }

    /** Returns what a program needs in order to start at all, as for {@code nginx --version}. */
    private Prerequisites prerequisitesOf(String program, List<Text> words) {
        CommandEntry entry = entryOf(program);
        return entry == null
                ? Prerequisites.ofUnknown(words.get(0))
                : entry.describe(program, words.subList(0, 1), null).prerequisites();
    }
}
