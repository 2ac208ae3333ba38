package dev.failpath.command;

import dev.failpath.source.Bundled;
import dev.failpath.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bundled tables as the build packs them, so that a run need not start a YAML parser. An entry is unpacked on first use. */
public final class PackedTables {
    public static final String RESOURCE = "command-tables.txt";

    private static final String AFTER_ENTRY = "\u001D";
    private static final String BEFORE_CLAUSE = "\u001E";
    private static final String BETWEEN_FIELDS = "\u001F";

    private final Map<String, String> packed = new HashMap<>();
    private final Map<String, Entry> unpacked = new ConcurrentHashMap<>();

    /** Read when the first command is looked up. */
    private static final class Loaded {
        static final PackedTables TABLES = new PackedTables(Bundled.read(RESOURCE));
    }

    private PackedTables(String tables) {
        for (String entry : tables.split(AFTER_ENTRY, 0)) {
            for (String name : entry.substring(0, entry.indexOf(BEFORE_CLAUSE)).split(",", -1)) {
                packed.put(name.strip(), entry);
            }
        }
    }

    /** Each entry is its names, then its own keys and values, and then those of each case. */
    public static String pack(Yaml table) {
        StringBuilder text = new StringBuilder();
        table.entries().forEach((names, entry) -> {
            text.append(names);
            Stream.concat(Stream.of(entry.value()), entry.value().get("cases").items().stream())
                    .forEach(clause -> text.append(BEFORE_CLAUSE).append(fieldsOf(clause)));
            text.append(AFTER_ENTRY);
        });
        return text.toString();
    }

    private static String fieldsOf(Yaml clause) {
        return clause.entries().entrySet().stream()
                .map(key ->
                        key.getKey() + BETWEEN_FIELDS + key.getValue().value().text())
                .collect(Collectors.joining(BETWEEN_FIELDS));
    }

    static @Nullable Entry entryOf(String program) {
        String entry = Loaded.TABLES.packed.get(program);
        return entry == null ? null : Loaded.TABLES.unpacked.computeIfAbsent(entry, PackedTables::unpack);
    }

    private static Entry unpack(String entry) {
        List<Clause> clauses = new ArrayList<>();
        for (String clause : entry.substring(entry.indexOf(BEFORE_CLAUSE) + 1).split(BEFORE_CLAUSE, -1)) {
            String[] fields = clause.split(BETWEEN_FIELDS, -1);
            Map<String, String> keys = new HashMap<>();
            for (int i = 1; i < fields.length; i += 2) {
                keys.put(fields[i - 1], fields[i]);
            }
            clauses.add(new Clause(keys, true));
        }
        return new Entry(clauses.get(0), clauses.subList(1, clauses.size()));
    }
}
