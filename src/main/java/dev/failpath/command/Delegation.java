package dev.failpath.command;

import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a command runs other commands. */
public sealed interface Delegation {
    /**
     * Runs a command line, as {@code sudo} does. With {@code losesStatus}, the wrapper succeeds even if that command
     * fails.
     */
    record Wraps(List<Text> command, boolean losesStatus) implements Delegation {}

    /** Is a shell, which gets these arguments. */
    record IsShell(List<Text> arguments) implements Delegation {}

    /**
     * Hands a script to a login shell, as {@code ssh} and {@code su} do.
     *
     * @param machine the remote machine; null for the same machine
     * @param script null if the shell reads the command's standard input
     */
    record LoginShell(@Nullable Text machine, @Nullable Text script) implements Delegation {}

    /** Runs a script in a language other than shell. */
    record Foreign() implements Delegation {}
}
