package dev.failpath.command;

import dev.failpath.source.Bundled;
import dev.failpath.source.MissingResourceError;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Text;
import dev.failpath.yaml.Yaml;
import dev.failpath.yaml.YamlReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The command tables of {@code rules/commands}, read from the class path. A run needs few of their entries, and parsing
 * all of them would be a large part of a short run, so each entry is parsed on first use.
 */
final class BundledTables {
    /** A class path cannot list a folder, so the files are named here. A test compares this list with the folder. */
    static final List<String> FAMILIES = List.of(
            "archives",
            "cloud",
            "configuration",
            "containers",
            "databases",
            "disks",
            "files",
            "firewalls",
            "git",
            "kubernetes",
            "languages",
            "network",
            "packages",
            "security",
            "system",
            "text",
            "users",
            "wrappers");

    private final Map<String, String> yamlByProgram = new HashMap<>();
    private final Map<String, CommandEntry> entryByYaml = new ConcurrentHashMap<>();

    /** Returns null if no table has the program. Throws {@link MissingResourceError} if a table is missing. */
    @Nullable
    CommandEntry entryOf(String program) {
        String yaml = yamlOf(program);
        return yaml == null ? null : entryByYaml.computeIfAbsent(yaml, BundledTables::parse);
    }

    /** Returns the text of the program's entry. The first call reads the tables. */
    synchronized @Nullable String yamlOf(String program) {
        if (yamlByProgram.isEmpty()) {
            yamlByProgram.putAll(readAll());
        }
        return yamlByProgram.get(program);
    }

    private static Map<String, String> readAll() {
        Map<String, String> byProgram = new HashMap<>();
        for (String family : FAMILIES) {
            for (String entry : splitIntoEntries(Bundled.read("rules/commands/" + family + ".yaml"))) {
                for (String name : entry.substring(0, entry.indexOf(':')).split(",", -1)) {
                    byProgram.put(name.replace("\"", "").strip(), entry);
                }
            }
        }
        return byProgram;
    }

    /** An entry starts at a line that is neither indented nor a comment, and that line names its programs. */
    private static List<String> splitIntoEntries(String table) {
        List<String> entries = new ArrayList<>();
        int start = -1;
        int at = 0;
        for (String line : table.split("\n", -1)) {
            if (!line.isBlank() && !line.startsWith(" ") && !line.startsWith("#")) {
                if (start >= 0) {
                    entries.add(table.substring(start, at));
                }
                start = at;
            }
            at += line.length() + 1;
        }
        if (start >= 0) {
            entries.add(table.substring(start));
        }
        return entries;
    }

    private static CommandEntry parse(String yaml) {
        Text text = Text.written(new SourceFile(Path.of("rules/commands"), yaml).whole());
        Yaml.Entry only = YamlReader.documentsOf(text)
                .get(0)
                .entries()
                .values()
                .iterator()
                .next();
        return CommandEntry.of(only.value(), true);
    }
}
