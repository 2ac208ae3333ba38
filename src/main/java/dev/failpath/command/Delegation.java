package dev.failpath.command;

import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a command runs other commands. */
public sealed interface Delegation {
    /** Runs a command line, as {@code sudo} does. With {@code losesStatus}, it succeeds even if that fails. */
    record Wraps(List<Text> command, boolean losesStatus) implements Delegation {}

    /** It is a shell, and these are its arguments. */
    record IsShell(List<Text> arguments) implements Delegation {}

    /** Hands a script, or if there is none its own input, to a login shell, here or on another host. */
    record LoginShell(@Nullable Text host, @Nullable Text script) implements Delegation {}

    /** Runs a script in a language other than shell. */
    record Foreign() implements Delegation {}
}
