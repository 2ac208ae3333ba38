package dev.failpath.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.yaml.YamlReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/** An entry is read on first use, so only this test would notice a mistake in a rare entry. */
class CommandTableTest {
    private static final Pattern DOCUMENTED_KEY = Pattern.compile("(?m)^\\| `([a-z-]+)` \\|");

    static List<String> families() {
        return Samples.list(Path.of("rules/commands")).stream()
                .map(file -> file.getFileName().toString().replace(".yaml", ""))
                .toList();
    }

    @Test
    void everyProgramHasOneEntry() {
        assertThat(families().stream()
                        .flatMap(family -> entries(family).keySet().stream())
                        .flatMap(names -> Stream.of(names.split(", "))))
                .doesNotHaveDuplicates();
    }

    @Test
    void everyTableInTheFolderIsListed() {
        assertThat(BundledTables.FAMILIES).containsExactlyInAnyOrderElementsOf(families());
    }

    /** A run parses one entry at a time, so no entry may depend on another, as it would through a YAML alias. */
    @ParameterizedTest
    @MethodSource("families")
    void everyEntryMeansAloneWhatItMeansInItsFile(String family) {
        BundledTables tables = new BundledTables();
        entries(family).forEach((names, entry) -> {
            for (String program : names.split(", ", -1)) {
                assertThat(tables.entryOf(program)).as(program).isNotNull();
                Map<String, Object> alone = new Yaml().load(tables.yamlOf(program));
                assertThat(alone).isEqualTo(Map.of(names, entry));
            }
        });
    }

    @ParameterizedTest
    @MethodSource("families")
    void everyClauseUsesDocumentedKeysWithValidValues(String family) {
        Set<String> documented = DOCUMENTED_KEY
                .matcher(Samples.read(Path.of("docs/commands.md")))
                .results()
                .map(row -> row.group(1))
                .collect(Collectors.toSet());
        assertThat(documented).containsAll(EntryChecks.keys());
        YamlReader.documentsOf(Samples.text(Samples.read(Path.of("rules/commands", family + ".yaml"))))
                .get(0)
                .entries()
                .values()
                .forEach(entry -> EntryChecks.check(entry.value(), entry.key()));
        entries(family).forEach((names, entry) -> {
            List<Object> clauses = new ArrayList<>(List.of(entry));
            if (entry.get("cases") instanceof List<?> cases) {
                clauses.addAll(cases);
            }
            for (Object clause : clauses) {
                Map<String, String> keys = new HashMap<>();
                ((Map<?, ?>) clause).forEach((key, value) -> keys.put(key.toString(), value.toString()));
                assertThat(documented).as(names).containsAll(keys.keySet());
                assertThat(unconditionally(new Clause(keys, true)).label()).isEqualTo("x");
            }
        });
    }

    /** Reads every key of the clause, and throws if one has a value that it cannot have. */
    private static Behaviour unconditionally(Clause clause) {
        Stream.of("matching", "not-matching")
                .forEach(key -> Pattern.compile(clause.keys().getOrDefault(key, "")));
        return new CommandEntry(clause, List.of())
                .describe("x", Samples.text("x a b c d e").split(" "), null);
    }

    private static Map<String, Map<String, Object>> entries(String family) {
        LoaderOptions strict = new LoaderOptions();
        strict.setAllowDuplicateKeys(false);
        return new Yaml(strict).load(Samples.read(Path.of("rules/commands", family + ".yaml")));
    }
}
