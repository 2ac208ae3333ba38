package dev.failpath.rule;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.Failure;
import dev.failpath.flow.Invocation;
import dev.failpath.terraform.AnalysedStep;
import java.util.Comparator;
import java.util.List;

/** How much it matters that the failure of a command is masked. */
final class Weights {
    private Weights() {}

    /** Housekeeping, a stop that only prepares a start, and what a script loses that runs in the background anyway. */
    static boolean isMinor(Failure.Ending ending, AnalysedStep step) {
        Invocation command = ending.blamed();
        Behaviour behaviour = command.behaviour();
        boolean prepares = behaviour.has(Behaviour.Trait.UNDOES)
                && behaviour.stakes() != Behaviour.Stakes.LEAK
                && step.trace().commands().stream()
                        .dropWhile(other -> !other.equals(command))
                        .anyMatch(later -> later.behaviour().matters()
                                && !later.behaviour().has(Behaviour.Trait.UNDOES)
                                && subjectOf(later).equals(subjectOf(command)));
        boolean isLetGo = command.setting().background()
                && !command.place().callers().isEmpty()
                && ending.loss() != Failure.Loss.BACKGROUND;
        return behaviour.has(Behaviour.Trait.ROUTINE) || prepares || isLetGo || isQuotedLine(command);
    }

    /** A whole command line in quotes names no program, and does no work. As a note, it never leads a warning. */
    static boolean isQuotedLine(Invocation command) {
        String written = command.span().text();
        return command.label().contains(" ")
                && (written.startsWith("\"" + command.label()) || written.startsWith("'" + command.label()));
    }

    /** The program, and its last word as written. */
    private static List<String> subjectOf(Invocation command) {
        String written = command.span().text();
        return List.of(command.behaviour().program(), written.substring(written.lastIndexOf(' ') + 1));
    }

    /** The first command is where to mend it, but another may be why it is worth mending. */
    static String weightier(Behaviour command, List<Behaviour> atStake) {
        return atStake.stream()
                .filter(other -> weight(other) > weight(command))
                .max(Comparator.comparingInt(Weights::weight))
                .map(other -> " or `" + other.label() + "`")
                .orElse("");
    }

    private static int weight(Behaviour command) {
        return command.has(Behaviour.Trait.ROUTINE) ? 0 : command.isFileChore() ? 1 : 2;
    }
}
