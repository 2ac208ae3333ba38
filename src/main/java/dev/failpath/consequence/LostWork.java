package dev.failpath.consequence;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.FaultPoint;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A failure after which the script exits 0, though something that matters is undone.
 *
 * @param weight how much the failed command matters
 */
public record LostWork(Kind kind, Failure failure, Failure.Ending ending, Weight weight) {
    /** How the failure goes unnoticed. */
    public enum Kind {
        MASKED,
        SILENCED,
        HTTP_ERROR
    }

    /** How much a command matters, which decides the command that a report names. */
    public enum Weight {
        /** The command hardly ever fails, or its author means to go on without it. This is only worth a note. */
        MINOR(0),
        /** The command moves local files, stops or switches something, or only prepares a later command. */
        SUPPORTING(1),
        MAIN(2);

        public static final Comparator<Weight> LEAST_FIRST = Comparator.comparingInt(weight -> weight.rank);

        private final int rank;

        Weight(int rank) {
            this.rank = rank;
        }

        public static Weight of(Invocation command) {
            Behaviour behaviour = command.behaviour();
            return command.hardlyFails() ? MINOR : isSupporting(behaviour) ? SUPPORTING : MAIN;
        }

        private static boolean isSupporting(Behaviour behaviour) {
            return behaviour.isLocalHousekeeping()
                    || behaviour.has(Behaviour.Trait.PREPARATORY)
                    || behaviour.runs() != null
                    || (behaviour.stakes() != Behaviour.Stakes.LEAK
                            && (behaviour.has(Behaviour.Trait.TOGGLES) || behaviour.has(Behaviour.Trait.UNDOES)));
        }
    }

    /** Returns every such failure of a step, in the order in which the commands run, and then the HTTP errors. */
    public static List<LostWork> in(Trace trace, FailureTerms terms) {
        if (terms.ignoresErrors()
                || (trace.failures().isEmpty() && trace.httpErrors().isEmpty())) {
            return List.of();
        }
        MinorFailures minor = MinorFailures.of(trace);
        List<LostWork> lost = new ArrayList<>();
        Set<Invocation> silenced = new HashSet<>();
        for (Failure failure : trace.failures()) {
            failure.masked()
                    .ifPresent(ending -> lost.add(of(Kind.MASKED, failure, ending, minor.includesMasked(ending))));
            failure.silenced()
                    .ifPresent(ending -> lost.add(of(
                            Kind.SILENCED,
                            failure,
                            ending,
                            terms.isCleanup() || minor.includesSilenced(failure, ending))));
            if (failure.isSilenced()) {
                silenced.add(failure.command());
            }
        }
        for (Failure error : trace.httpErrors()) {
            error.unchecked()
                    .filter(unused -> !silenced.contains(error.command()))
                    .ifPresent(ending -> lost.add(of(Kind.HTTP_ERROR, error, ending, false)));
        }
        return lost;
    }

    private static LostWork of(Kind kind, Failure failure, Failure.Ending ending, boolean isMinor) {
        return new LostWork(kind, failure, ending, isMinor ? Weight.MINOR : Weight.of(ending.blamed()));
    }

    public boolean isMinor() {
        return weight == Weight.MINOR;
    }

    /** Returns the fault that shows this loss in a simulation. */
    public StepFault faultIn(int step) {
        return kind == Kind.HTTP_ERROR
                ? new StepFault(step, new FaultPoint.HttpError(failure.command()), 1)
                : StepFault.of(step, failure);
    }
}
