package dev.failpath.cli;

import dev.failpath.project.options.UsageException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParseResult;

/** The options and operands that follow the name of a subcommand. */
record Arguments(Map<String, List<String>> options, List<String> operands) {
    static Arguments of(ParseResult parsed) {
        Map<String, List<String>> options = new HashMap<>();
        parsed.matchedOptions().forEach(option -> options.put(option.longestName(), wordsOf(option.getValue())));
        return new Arguments(options, wordsOf(parsed.matchedPositionalValue(0, (Object) List.of())));
    }

    private static List<String> wordsOf(Object value) {
        return (value instanceof List<?> several ? several : List.of(value))
                .stream().map(String::valueOf).toList();
    }

    boolean has(String option) {
        return options.containsKey(option);
    }

    List<String> values(String option) {
        return options.getOrDefault(option, List.of());
    }

    @Nullable
    String value(String option) {
        return has(option) ? values(option).get(0) : null;
    }

    String value(String option, String otherwise) {
        return has(option) ? values(option).get(0) : otherwise;
    }

    String choice(String option, List<String> choices, String otherwise) {
        String value = value(option, otherwise);
        if (has(option) && !choices.contains(value)) {
            throw new UsageException(option + " takes one of " + String.join(", ", choices) + ", not '" + value + "'");
        }
        return value;
    }

    /** Throws {@link UsageException} if the option is given together with one of the others. */
    void rejectWith(String option, String... others) {
        for (String other : others) {
            if (has(option) && has(other)) {
                throw new UsageException(option + " cannot go with " + other);
            }
        }
    }

    /** Returns the first operand, or {@code otherwise} if there is none. */
    String operand(String otherwise) {
        return operands.isEmpty() ? otherwise : operands.get(0);
    }
}
