package dev.failpath.flow.launch;

import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One process that a script host starts.
 *
 * @param folder the working folder, as a path that {@code files} understands
 * @param at the argument that names the script
 */
public record Launch(Program program, Map<String, Text> environment, Text folder, ScriptFiles files, Span at) {
    /** Whether the process has a terminal, as one that is started over a connection does. Otherwise its input is empty. */
    public boolean hasTerminal() {
        Hole home = folder.onlyHole();
        return home != null && home.origin() instanceof RemoteMachine machine && machine.hasTerminal();
    }

    /** Whether the process runs on a system that is known to split the options of a {@code #!} line. */
    public boolean splitsShebang() {
        Hole home = folder.onlyHole();
        return home != null && home.origin() instanceof RemoteMachine machine && machine.splitsShebang();
    }

    /** The program that the process runs. */
    public sealed interface Program {}

    /**
     * A program and its arguments, such as {@code /bin/sh -c SCRIPT}.
     *
     * @param isInterpreter the last word is a script for the program, so the script is unread unless that is a shell
     * @param input the standard input, if the host supplies it
     * @param printsResult the host uses the standard output, so a value that is printed there matters
     */
    public record Command(
            List<Text> words,
            boolean isInterpreter,
            @Nullable Text input,
            boolean printsResult) implements Program {
        public Command(List<Text> words) {
            this(words, true, null);
        }

        public Command(List<Text> words, boolean isInterpreter, @Nullable Text input) {
            this(words, isInterpreter, input, false);
        }
    }

    /** The contents of an executable file. Without a {@code #!} line it runs under {@code /bin/sh}. */
    public record Executable(Text contents) implements Program {}
}
