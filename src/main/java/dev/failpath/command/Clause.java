package dev.failpath.command;

import dev.failpath.source.Text;
import dev.failpath.yaml.Yaml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One mapping of a command table: conditions on the command line, and the keys that hold if they are met. */
record Clause(Map<String, String> keys) {
    private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();

    static Clause of(Yaml mapping) {
        Map<String, String> keys = new HashMap<>();
        mapping.entries().forEach((key, entry) -> keys.put(key, entry.value().text()));
        return new Clause(keys);
    }

    List<String> words(String key) {
        String value = keys.get(key);
        return value == null || value.isBlank()
                ? List.of()
                : List.of(value.strip().split(" "));
    }

    /** How many operands are the subcommand. */
    int subcommandLength() {
        return words("is").size();
    }

    boolean applies(String program, CommandLine line, @Nullable Text input) {
        return (!keys.containsKey("program") || words("program").contains(program))
                && isSubcommand(line.operands())
                && (!keys.containsKey("with") || words("with").stream().anyMatch(line::has))
                && words("without").stream().noneMatch(line::has)
                && hasOperandCount(line.operands().size() - subcommandLength())
                && (!keys.containsKey("matching") || finds("matching", line, input))
                && (!keys.containsKey("not-matching") || !finds("not-matching", line, input));
    }

    private boolean isSubcommand(List<Text> operands) {
        List<String> patterns = words("is");
        for (int i = 0; i < patterns.size(); i++) {
            if (i >= operands.size()
                    || !Glob.matchesAny(patterns.get(i), operands.get(i).chars())) {
                return false;
            }
        }
        return true;
    }

    private boolean hasOperandCount(int count) {
        return !keys.containsKey("operands") || words("operands").contains(String.valueOf(count));
    }

    private boolean finds(String key, CommandLine line, @Nullable Text input) {
        Pattern pattern = COMPILED.computeIfAbsent(keys.getOrDefault(key, ""), Pattern::compile);
        return line.arguments().stream()
                        .anyMatch(argument -> pattern.matcher(argument.chars()).find())
                || (input != null && pattern.matcher(input.chars()).find());
    }
}
