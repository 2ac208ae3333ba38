package dev.failpath.host;

import dev.failpath.command.Behaviour;
import dev.failpath.command.CommandTable;
import dev.failpath.command.Conventions;
import dev.failpath.consequence.Consequence;
import dev.failpath.shell.Dialect;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds shell syntax in a list of words that is started without a shell, such as a hook's {@code execute}. */
public final class ArgumentLists {
    private static final Pattern COMMAND_LINE = Pattern.compile("[\\w.-]++\\s++\\S.*|\\S++\\s++-.*", Pattern.DOTALL);
    private static final Set<String> BEFORE_COMMAND = Set.of("|", "&&", "||");
    private static final Set<String> BEFORE_FILE = Set.of(">", ">>", "2>", "<");

    private ArgumentLists() {}

    /**
     * Returns the defect of a list such as {@code ["echo hi"]} or {@code ["a", "|", "b"]}, if it has one.
     *
     * @param outcome what follows when the program fails
     */
    public static Optional<HostDefect> defectOf(List<Text> words, CommandTable commands, Note outcome) {
        if (words.isEmpty()) {
            return Optional.empty();
        }
        Text program = words.get(0);
        if (COMMAND_LINE.matcher(program.chars()).matches()) {
            return Optional.of(defect(
                    program.span(),
                    "No shell splits this, so all of it is taken for the name of a program",
                    "Make each word an item of its own.",
                    "No such program is found",
                    outcome));
        }
        if (Dialect.ofProgram(program.chars()) != null
                && words.size() == 2
                && !words.get(1).chars().startsWith("-")
                && COMMAND_LINE.matcher(words.get(1).chars().strip()).matches()
                && !Conventions.isNamedAsScript(words.get(1).chars())) {
            return Optional.of(defect(
                    words.get(1).span(),
                    "Without `-c`, the shell takes all of this for the name of a file",
                    "Put `\"-c\"` in front of it, or make each word an item of its own.",
                    "No such file is found",
                    outcome));
        }
        // `ssh host a | b` hands its words to a shell, and `tr | ,` takes the sign as data.
        boolean isSplitLater = !program.isKnown()
                || (commands.describe(words, null).runs() != null && Dialect.ofProgram(program.chars()) == null);
        for (int i = 1; i + 1 < words.size() && !isSplitLater; i++) {
            String word = words.get(i).chars();
            String next = words.get(i + 1).chars();
            if (BEFORE_COMMAND.contains(word)
                    ? isProgram(words.subList(i + 1, words.size()), commands)
                    : BEFORE_FILE.contains(word)
                            && !words.get(i - 1).chars().matches("-\\w")
                            && next.matches("\\S*[./]\\S+")) {
                return Optional.of(defect(
                        words.get(i).span(),
                        "No shell reads this list, so `" + word + "` is only an argument",
                        "Give the whole line to a shell, as in `[\"sh\", \"-c\", \"LINE\"]`.",
                        "The program gets `" + word + "` and the words after it",
                        outcome));
            }
        }
        return Optional.empty();
    }

    private static boolean isProgram(List<Text> words, CommandTable commands) {
        return words.get(0).chars().startsWith("./")
                || commands.describe(words, null).effect() != Behaviour.Effect.UNKNOWN;
    }

    private static HostDefect defect(Span at, String message, String help, String cause, Note outcome) {
        return new HostDefect(at, message, help, Consequence.REJECTED, List.of(new Note(at, cause), outcome));
    }
}
