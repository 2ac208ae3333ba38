package dev.failpath.command;

import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The arguments of a command, sorted into options and operands. */
final class CommandLine {
    /** In a table's {@code values}, this says that every long option takes a value unless another option follows it. */
    static final String ALL_LONG = "--*";

    /** Options may stand anywhere, because no operand belongs to another command. */
    static final int ALL_OPERANDS = Integer.MAX_VALUE;

    record Option(String name, @Nullable Text value) {}

    private final List<Text> arguments;
    private final Set<String> takesValue;
    private final Set<String> takesNone;
    private final List<Option> options = new ArrayList<>();
    private final List<Text> operands = new ArrayList<>();
    private boolean optionsKnown = true;
    private int next;

    private CommandLine(List<Text> arguments, Set<String> takesValue, Set<String> takesNone) {
        this.arguments = arguments;
        this.takesValue = takesValue;
        this.takesNone = takesNone;
    }

    /** Sorts the arguments. Options end after {@code ownOperands} operands, because the rest belongs to another command. */
    static CommandLine parse(List<Text> arguments, Set<String> takesValue, Set<String> takesNone, int ownOperands) {
        CommandLine line = new CommandLine(arguments, takesValue, takesNone);
        line.readArguments(ownOperands);
        return line;
    }

    /** Sorts the same arguments for a subcommand that runs another command, and has more options that take a value. */
    CommandLine readAgain(List<String> moreTakingValue, int ownOperands) {
        Set<String> all = new HashSet<>(takesValue);
        all.addAll(moreTakingValue);
        return parse(arguments, all, takesNone, ownOperands);
    }

    private void readArguments(int ownOperands) {
        boolean optionsEnded = false;
        while (next < arguments.size()) {
            Text word = arguments.get(next++);
            if (!optionsEnded && mayHoldOptions(word)) {
                optionsKnown = false;
            } else if (optionsEnded || !isOption(word)) {
                operands.add(word);
                optionsEnded |= operands.size() > ownOperands;
            } else if (word.chars().equals("--")) {
                optionsEnded = true;
            } else if (word.chars().startsWith("--") || takesValue.contains(word.chars())) {
                wholeOption(word);
            } else {
                cluster(word);
            }
        }
    }

    private static boolean mayHoldOptions(Text word) {
        Hole hole = word.onlyHole();
        return hole != null && Conventions.suggestsOptions(hole.name());
    }

    /**
     * Whether all options are known. An unknown such as {@code $CURL_OPTS} may hold the very flag that makes the
     * command safe.
     */
    boolean optionsKnown() {
        return optionsKnown;
    }

    private static boolean isOption(Text word) {
        return word.length() > 1 && word.chars().charAt(0) == '-';
    }

    private void wholeOption(Text word) {
        String name = word.chars();
        int equals = name.indexOf('=');
        if (equals >= 0) {
            options.add(new Option(name.substring(0, equals), word.from(equals + 1)));
            return;
        }
        boolean likelyValue = takesValue.contains(ALL_LONG)
                && !takesNone.contains(name)
                && next < arguments.size()
                && !isOption(arguments.get(next));
        options.add(new Option(name, likelyValue || takesValue.contains(name) ? following() : null));
    }

    /**
     * Reads a cluster such as {@code -fsSLo file}. The whole word counts as an option too, for tools whose long options
     * have one dash.
     */
    private void cluster(Text word) {
        options.add(new Option(word.chars(), null));
        for (int i = 1; i < word.length(); i++) {
            String name = "-" + word.chars().charAt(i);
            if (takesValue.contains(name)) {
                int start = word.chars().startsWith("=", i + 1) ? i + 2 : i + 1;
                options.add(new Option(name, start < word.length() ? word.from(start) : following()));
                return;
            }
            options.add(new Option(name, null));
        }
    }

    private @Nullable Text following() {
        return next < arguments.size() ? arguments.get(next++) : null;
    }

    List<Text> arguments() {
        return arguments;
    }

    List<Text> operands() {
        return operands;
    }

    List<Text> valuesOf(String name) {
        List<Text> values = new ArrayList<>();
        for (Option option : options) {
            if (option.name().equals(name) && option.value() != null) {
                values.add(option.value());
            }
        }
        return values;
    }

    boolean hasAny(List<String> patterns) {
        for (int i = 0; i < patterns.size() && !options.isEmpty(); i++) {
            if (has(patterns.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** Whether there is an option such as {@code -f}, or with a pattern for its value, {@code -f=http*}. */
    private boolean has(String pattern) {
        int equals = pattern.indexOf('=');
        if (equals < 0) {
            for (Option option : options) {
                if (option.name().equals(pattern)) {
                    return true;
                }
            }
            return false;
        }
        return valuesOf(pattern.substring(0, equals)).stream()
                .anyMatch(value -> Glob.matchesAny(Glob.alternativesOf(pattern.substring(equals + 1)), value.chars()));
    }
}
