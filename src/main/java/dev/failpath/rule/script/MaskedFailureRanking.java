package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Ranks masked failures by how much they matter, which decides their level and the command that a message names. */
final class MaskedFailureRanking {
    private final Set<Invocation> stopsBeforeStart;

    /** What a command stops or starts: {@code systemctl stop web} and {@code systemctl start web} have the same. */
    private record Service(String program, String lastWord) {}

    private MaskedFailureRanking(Set<Invocation> stopsBeforeStart) {
        this.stopsBeforeStart = stopsBeforeStart;
    }

    static MaskedFailureRanking of(Trace trace) {
        Set<Invocation> stopsBeforeStart = new HashSet<>();
        Set<Service> started = new HashSet<>();
        for (int i = trace.commands().size() - 1; i >= 0; i--) {
            Invocation command = trace.commands().get(i);
            Behaviour behaviour = command.behaviour();
            if (!behaviour.has(Behaviour.Trait.UNDOES)) {
                if (behaviour.matters()) {
                    started.add(serviceOf(command));
                }
            } else if (behaviour.stakes() != Behaviour.Stakes.LEAK && started.contains(serviceOf(command))) {
                stopsBeforeStart.add(command);
            }
        }
        return new MaskedFailureRanking(stopsBeforeStart);
    }

    /**
     * Whether the failure is only worth a note: that of housekeeping, of a stop that only prepares a start, or inside a
     * script that runs in the background anyway.
     */
    boolean isMinor(Failure.Ending ending) {
        Invocation command = ending.blamed();
        Behaviour behaviour = command.behaviour();
        boolean prepares = behaviour.has(Behaviour.Trait.UNDOES) && stopsBeforeStart.contains(command);
        boolean isDetached = command.usage().background()
                && !command.location().callers().isEmpty()
                && ending.loss() != Failure.Loss.BACKGROUND;
        return behaviour.has(Behaviour.Trait.ROUTINE) || prepares || isDetached || isQuotedLine(command);
    }

    /**
     * Whether the command is a whole line in quotes, as in {@code "apt-get update"}. The shell takes that for one
     * program name, so it is a quoting mistake and does no work.
     */
    static boolean isQuotedLine(Invocation command) {
        String written = command.span().text();
        String label = command.behaviour().label();
        return label.contains(" ") && (written.startsWith("\"" + label) || written.startsWith("'" + label));
    }

    private static Service serviceOf(Invocation command) {
        String written = command.span().text();
        return new Service(command.behaviour().program(), written.substring(written.lastIndexOf(' ') + 1));
    }

    /**
     * Returns text such as " or `helm upgrade`" if one of the other commands matters more, and else an empty string.
     */
    static String moreImportant(Invocation command, List<Invocation> others) {
        return others.stream()
                .filter(other -> weight(other.behaviour()) > weight(command.behaviour()))
                .max(Comparator.comparingInt(other -> weight(other.behaviour())))
                .map(other -> " or `" + other.label() + "`")
                .orElse("");
    }

    private static int weight(Behaviour command) {
        return command.has(Behaviour.Trait.ROUTINE) ? 0 : command.isLocalHousekeeping() ? 1 : 2;
    }
}
