package dev.failpath.command;

import dev.failpath.source.Bundled;
import dev.failpath.source.Paths;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Text;
import dev.failpath.yaml.Yaml;
import dev.failpath.yaml.YamlReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The tables in {@code rules/commands}. An entry is parsed when a script first uses it, to keep the start short. */
public final class CommandTable {
    static final List<String> FAMILIES = List.of(
            "archives",
            "cloud",
            "containers",
            "databases",
            "files",
            "git",
            "kubernetes",
            "network",
            "packages",
            "security",
            "system",
            "text",
            "wrappers");

    /** With one of these alone, any program only describes itself. */
    private static final Set<String> SELF_DESCRIPTION = Set.of("--version", "--help");

    private static final CommandTable BUILT_IN = new CommandTable(Map.of());

    /** The bundled entries as text, read when the first command is looked up. */
    private static final class Bundle {
        static final Map<String, String> SOURCES = new HashMap<>();
        static final Map<String, Entry> PARSED = new ConcurrentHashMap<>();

        static {
            FAMILIES.forEach(family -> index(Bundled.read("rules/commands/" + family + ".yaml"), SOURCES));
        }

        static @Nullable Entry entryOf(String program) {
            String source = SOURCES.get(program);
            return source == null ? null : PARSED.computeIfAbsent(source, CommandTable::parse);
        }
    }

    private final Map<String, Entry> own;

    private CommandTable(Map<String, Entry> own) {
        this.own = own;
    }

    public static CommandTable builtIn() {
        return BUILT_IN;
    }

    /** With a team's own entries, each of which adds to the bundled one of its name. Throws {@link SyntaxException} for a faulty one. */
    public static CommandTable with(Yaml entries) {
        Map<String, Entry> own = new HashMap<>();
        entries.entries().forEach((names, written) -> {
            EntryChecks.check(written.value(), written.key());
            EntryChecks.checkPatterns(written.value());
            for (String name : names.split(",", -1)) {
                String program = Paths.baseName(name.strip());
                Entry bundled = Bundle.entryOf(program);
                own.put(
                        program,
                        bundled == null
                                ? Entry.of(written.value(), false)
                                : bundled.extendedBy(Entry.of(written.value(), false)));
            }
        });
        return new CommandTable(own);
    }

    /** What a team says of its own script counts, and the script is not followed. */
    public boolean isDeclared(String path) {
        return !own.isEmpty() && own.containsKey(Paths.baseName(path));
    }

    /** An entry starts at each line that begins with neither a blank nor a comment. */
    private static void index(String yaml, Map<String, String> sources) {
        int end = yaml.length();
        for (int start = end; start > 0; ) {
            start = yaml.lastIndexOf('\n', start - 2) + 1;
            if (" #\n".indexOf(yaml.charAt(start)) < 0) {
                String entry = yaml.substring(start, end);
                for (String name : entry.substring(0, entry.indexOf(':')).split(",", -1)) {
                    sources.put(name.strip().replace("\"", ""), entry);
                }
                end = start;
            }
        }
    }

    /** The words are the program and its arguments; the input is its standard input, where that is known. */
    public Behaviour describe(List<Text> words, @Nullable Text input) {
        String program = Paths.baseName(words.get(0).chars());
        Entry entry = own.containsKey(program) ? own.get(program) : Bundle.entryOf(program);
        if (words.size() == 2 && SELF_DESCRIPTION.contains(words.get(1).chars())) {
            return Behaviour.reading(program);
        }
        if (entry == null) {
            return Behaviour.unknown(Paths.baseName(words.get(0).show()));
        }
        return entry.describe(program, words, input);
    }

    private static Entry parse(String source) {
        Yaml table = YamlReader.documentsOf(Text.written(new SourceFile(Path.of("commands.yaml"), source).whole()))
                .get(0);
        return Entry.of(table.entries().values().iterator().next().value(), true);
    }
}
