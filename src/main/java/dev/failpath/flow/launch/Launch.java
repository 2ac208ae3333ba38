package dev.failpath.flow.launch;

import org.jspecify.annotations.Nullable;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Map;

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

    /** The program that the process runs. */
    public sealed interface Program {}

    /**
     * A program and its arguments, such as {@code /bin/sh -c SCRIPT}.
     *
     * @param isInterpreter the last word is a script for the program, so the script is unread unless that is a shell
     * @param input the standard input, if the host supplies it
     */
    public record Command(List<Text> words, boolean isInterpreter, @Nullable Text input) implements Program {
        public Command(List<Text> words) {
            this(words, true, null);
        }
    }

    /** The contents of an executable file. Without a {@code #!} line it runs under {@code /bin/sh}. */
    public record Executable(Text contents) implements Program {}
}
