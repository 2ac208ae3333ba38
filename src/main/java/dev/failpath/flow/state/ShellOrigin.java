package dev.failpath.flow.state;

import dev.failpath.command.Behaviour;
import dev.failpath.command.ObjectKind;
import dev.failpath.source.Hole;
import java.util.List;

/** The origins of the holes that the interpreter makes and later recognises. Any other hole is a {@link Hole.Input}. */
public sealed interface ShellOrigin extends Hole.Origin {
    /** What the path's failed command printed, or a value that was computed from that output. */
    record FailedOutput() implements ShellOrigin {}

    /**
     * The value of {@code $?} after the path's failure.
     *
     * @param code kept for an {@code exit} that passes it on. Tests must not see it: a real command may give any code
     */
    record FailingStatus(int code) implements ShellOrigin {}

    /**
     * What a program printed when it succeeded, as in {@code $(hostname)}. It holds no text, since holes that held the
     * holes before them would take ever longer to compare.
     *
     * @param lister the program if it only reads, as {@code mount} without operands does; else empty
     * @param packages the packages that the text installs if it is run, as in {@code curl URL | sh}
     */
    record CommandOutput(String lister, List<String> packages) implements ShellOrigin {
        public static CommandOutput of(Behaviour source) {
            return new CommandOutput(
                    source.effect().doesWork() ? "" : source.program(),
                    source.prerequisites().provides().stream()
                            .filter(use -> use.kind().equals(ObjectKind.PACKAGE))
                            .map(use -> use.name().show())
                            .toList());
        }
    }

    /** A time or a count that grows while a loop runs, such as {@code $SECONDS}, or arithmetic on such a value. */
    record Progress() implements ShellOrigin {}

    /** The result of any other arithmetic on unknown numbers. */
    record Arithmetic() implements ShellOrigin {}

    /** The name of the pipe that {@code <(...)} or {@code >(...)} expands to. */
    record ProcessSubstitution() implements ShellOrigin {}
}
