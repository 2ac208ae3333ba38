package dev.failpath.command;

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
    private static final String BEFORE_CLAUSE = "\u001E";
    private static final String BETWEEN_FIELDS = "\u001F";

    private static final Map<String, String> PACKED = byProgram(bundled());
    private static final Map<String, Entry> UNPACKED = new ConcurrentHashMap<>();

    private PackedTables() {}

    /** The build writes the entries into this method as constants, because opening the jar is slow. */
    private static String[] bundled() {
        return new String[0];
    }

    private static Map<String, String> byProgram(String[] entries) {
        Map<String, String> packed = new HashMap<>();
        for (String entry : entries) {
            for (String name : entry.substring(0, entry.indexOf(BEFORE_CLAUSE)).split(",", -1)) {
                packed.put(name.strip(), entry);
            }
        }
        return packed;
    }

    /** Each entry is its names, then its own keys and values, and then those of each case. */
    public static List<String> pack(Yaml table) {
        List<String> entries = new ArrayList<>();
        table.entries()
                .forEach((names, entry) -> entries.add(names
                        + Stream.concat(Stream.of(entry.value()), entry.value().get("cases").items().stream())
                                .map(clause -> BEFORE_CLAUSE + fieldsOf(clause))
                                .collect(Collectors.joining())));
        return entries;
    }

    private static String fieldsOf(Yaml clause) {
        return clause.entries().entrySet().stream()
                .map(key ->
                        key.getKey() + BETWEEN_FIELDS + key.getValue().value().text())
                .collect(Collectors.joining(BETWEEN_FIELDS));
    }

    static @Nullable Entry entryOf(String program) {
        String entry = PACKED.get(program);
        return entry == null ? null : UNPACKED.computeIfAbsent(entry, PackedTables::unpack);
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
