package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How much it matters that the failure of a command is masked. */
final class MaskedFailureRanking {
    private final Set<Invocation> beforeStart = new HashSet<>();

    MaskedFailureRanking(Trace trace) {
        Set<List<String>> started = new HashSet<>();
        for (int i = trace.commands().size() - 1; i >= 0; i--) {
            Invocation command = trace.commands().get(i);
            Behaviour behaviour = command.behaviour();
            if (!behaviour.has(Behaviour.Trait.UNDOES)) {
                if (behaviour.matters()) {
                    started.add(subjectOf(command));
                }
            } else if (behaviour.stakes() != Behaviour.Stakes.LEAK && started.contains(subjectOf(command))) {
                beforeStart.add(command);
            }
        }
    }

    /** Housekeeping, a stop that only prepares a start, and what a script loses that runs in the background anyway. */
    boolean isMinor(Failure.Ending ending) {
        Invocation command = ending.blamed();
        Behaviour behaviour = command.behaviour();
        boolean prepares = behaviour.has(Behaviour.Trait.UNDOES) && beforeStart.contains(command);
        boolean isLetGo = command.setting().background()
                && !command.location().callers().isEmpty()
                && ending.loss() != Failure.Loss.BACKGROUND;
        return behaviour.has(Behaviour.Trait.ROUTINE) || prepares || isLetGo || isQuotedLine(command);
    }

    /** A whole command line in quotes names no program, and does no work. As a note, it never leads a warning. */
    static boolean isQuotedLine(Invocation command) {
        String written = command.span().text();
        String label = command.behaviour().label();
        return label.contains(" ") && (written.startsWith("\"" + label) || written.startsWith("'" + label));
    }

    /** The program, and its last word as written. */
    private static List<String> subjectOf(Invocation command) {
        String written = command.span().text();
        return List.of(command.behaviour().program(), written.substring(written.lastIndexOf(' ') + 1));
    }

    /** Such as " or `helm upgrade`", if one of the others matters more. */
    static String weightier(Invocation command, List<Invocation> others) {
        return others.stream()
                .filter(other -> weight(other.behaviour()) > weight(command.behaviour()))
                .max(Comparator.comparingInt(other -> weight(other.behaviour())))
                .map(other -> " or `" + other.label() + "`")
                .orElse("");
    }

    private static int weight(Behaviour command) {
        return command.has(Behaviour.Trait.ROUTINE) ? 0 : command.isFileChore() ? 1 : 2;
    }
}
