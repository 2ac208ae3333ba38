package dev.failpath.flow.trace;

import dev.failpath.command.Behaviour;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.secret.Secrets;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One command as a script runs it. The words are its program and arguments. */
public record Invocation(
        Behaviour behaviour, List<Text> words, ScriptLocation location, Usage usage, ProcessState process) {
    /**
     * What the command's process starts with.
     *
     * @param machine the remote machine that {@code ssh} or the like took the command to, or else empty
     * @param folder the working folder, as {@link MachineObject#resolve} takes it
     * @param input the standard input, if the script supplies it
     * @param hasSwitchedUser {@code sudo} or the like stands between the step and the command
     */
    public record ProcessState(
            String machine, String folder, @Nullable Text input, boolean hasSwitchedUser) {}

    /** Returns the object that one of the command's uses names on a first run. */
    public MachineObject objectOf(ObjectUse use) {
        return MachineObject.changedBy(use, process.machine(), process.folder(), MachineObject.FIRST_RUN);
    }

    /** Returns the path that a word of the command names, if it is one. */
    public MachineObject pathOf(Text word) {
        return MachineObject.path(
                process.machine(), MachineObject.resolve(process.folder(), word, MachineObject.FIRST_RUN));
    }

    /**
     * How the script runs a command.
     *
     * @param tested the command's status is a condition
     * @param captured the command is inside {@code $(...)}
     * @param remote {@code ssh} or the like took the command to another machine
     * @param quiet the command's error messages are thrown away, so its author expects some
     * @param bash the shell is bash
     * @param errexit {@code set -e} is on
     * @param reliable the command only writes or copies files, and all that it needs is known to be there
     */
    public record Usage(
            boolean tested,
            boolean captured,
            boolean background,
            boolean remote,
            boolean inTrap,
            boolean quiet,
            boolean bash,
            boolean errexit,
            boolean reliable) {}

    /** Whether the command is local housekeeping that hardly ever fails, such as {@code chmod} or writing a heredoc. */
    public boolean hardlyFails() {
        return behaviour.has(Behaviour.Trait.ROUTINE) || usage.reliable();
    }

    /** Returns the program and its subcommand as a message names them, with secrets hidden. */
    public String label() {
        Text program = words.get(0);
        String written = PosixPaths.baseName(program.show());
        // A program of the tables is no secret, even in `API_KEY=$(vault read ...)`.
        String shown = behaviour.effect() != Behaviour.Effect.UNKNOWN
                        && !written.contains("${")
                        && !behaviour.label().endsWith(">")
                ? written
                : PosixPaths.baseName(Secrets.BUILT_IN.forMessage(program));
        String rest = behaviour.label().startsWith(written) ? behaviour.label().substring(written.length()) : "";
        return shown
                + Stream.of(rest.split(" ", -1))
                        .skip(1)
                        .takeWhile(this::mayShow)
                        .map(part -> " " + part)
                        .collect(Collectors.joining());
    }

    private boolean mayShow(String subcommand) {
        return words.stream()
                .filter(word -> word.chars().equals(subcommand))
                .limit(1)
                .allMatch(word -> Secrets.BUILT_IN.forMessage(word).equals(subcommand));
    }

    public Span span() {
        return location.span();
    }

    public Span script() {
        return location.script();
    }

    /** Whether this is the shell's write of a command's output to a file, whose words end in {@code > FILE}. */
    public boolean isRedirection() {
        return words().size() > 1 && words().get(words().size() - 2).chars().equals(">");
    }
}
