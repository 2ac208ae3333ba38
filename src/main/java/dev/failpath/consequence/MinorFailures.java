package dev.failpath.consequence;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells which unnoticed failures of a step put only housekeeping at stake, or are accepted on purpose.
 *
 * @param stopsBeforeStart the commands that stop something which the script goes on to start
 * @param spareBackups the commands that make a backup which the script does not rely on
 * @param triedAgain the text of each command that the script runs a second time
 */
record MinorFailures(Set<Invocation> stopsBeforeStart, Set<Invocation> spareBackups, Set<String> triedAgain) {
    /** What a command stops or starts: {@code systemctl stop web} and {@code systemctl start web} have the same. */
    private record Service(String program, String lastWord) {
        static Service of(Invocation command) {
            return new Service(
                    command.behaviour().program(),
                    command.words().get(command.words().size() - 1).show());
        }
    }

    static MinorFailures of(Trace trace) {
        Set<Invocation> stopsBeforeStart = new HashSet<>();
        Set<Service> started = new HashSet<>();
        for (int i = trace.commands().size() - 1; i >= 0; i--) {
            Invocation command = trace.commands().get(i);
            Behaviour behaviour = command.behaviour();
            if (!behaviour.has(Behaviour.Trait.UNDOES)) {
                if (behaviour.matters()) {
                    started.add(Service.of(command));
                }
            } else if (behaviour.stakes() != Behaviour.Stakes.LEAK && started.contains(Service.of(command))) {
                stopsBeforeStart.add(command);
            }
        }
        return new MinorFailures(
                stopsBeforeStart,
                SpareBackups.in(trace),
                trace.failures().stream()
                        .filter(Failure::retried)
                        .map(failure -> failure.command().span().text())
                        .collect(Collectors.toSet()));
    }

    /** A script that runs in the background cannot fail its step, whatever it does about a failure. */
    boolean includesMasked(Failure.Ending ending) {
        Invocation command = ending.blamed();
        boolean isDetached = command.usage().background()
                && !command.location().callers().isEmpty()
                && ending.loss() != Failure.Loss.BACKGROUND;
        return ending.presumed()
                || isDetached
                || isQuotedLine(command)
                || spareBackups.contains(command)
                || (command.behaviour().has(Behaviour.Trait.UNDOES) && stopsBeforeStart.contains(command));
    }

    /** In {@code useradd a || true} the author means to allow a rerun, though that hides real failures too. */
    boolean includesSilenced(Failure failure, Failure.Ending ending) {
        Behaviour behaviour = failure.command().behaviour();
        return ending.presumed()
                || behaviour.failsOnRerun()
                || behaviour.isLocalHousekeeping()
                || behaviour.has(Behaviour.Trait.MAY_SAY_NO)
                || triedAgain.contains(failure.command().span().text());
    }

    /**
     * Whether the command is a whole line in quotes, as in {@code "apt-get update"}. The shell takes that for one program
     * name, so it is a quoting mistake and does no work.
     */
    private static boolean isQuotedLine(Invocation command) {
        String written = command.span().text();
        String label = command.behaviour().label();
        return label.contains(" ") && (written.startsWith("\"" + label) || written.startsWith("'" + label));
    }
}
