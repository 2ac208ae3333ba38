package dev.failpath.flow;

import dev.failpath.flow.Context.Mark;
import dev.failpath.flow.Failure.Handling;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One path through a script, up to some point.
 *
 * @param output what was printed since a pipe or a substitution began to listen
 */
record State(
        ShellProcess process,
        Target target,
        Status status,
        Jump jump,
        @Nullable PathFault fault,
        @Nullable Text output,
        Guesses guesses) {

    /** Where control goes next. */
    record Jump(Kind kind, int loops) {
        static final Jump NONE = new Jump(Kind.NONE, 0);
        static final Jump RETURN = new Jump(Kind.RETURN, 0);
        static final Jump EXIT = new Jump(Kind.EXIT, 0);

        enum Kind {
            NONE,
            BREAK,
            CONTINUE,
            RETURN,
            EXIT
        }
    }

    /**
     * The branches that were taken without knowing.
     *
     * @param guarded one of them, which still encloses this point, may go the other way on a second run
     */
    record Guesses(int count, boolean guarded) {}

    static State start(ShellProcess process, Target target) {
        return new State(process, target, Status.OK, Jump.NONE, null, null, new Guesses(0, false));
    }

    boolean runsOn() {
        return jump.kind() == Jump.Kind.NONE;
    }

    Variables variables() {
        return process.variables();
    }

    State with(ShellProcess changed) {
        return new State(changed, target, status, jump, fault, output, guesses);
    }

    State with(Variables changed) {
        return with(process.with(changed));
    }

    State with(Target changed) {
        return new State(process, changed, status, jump, fault, output, guesses);
    }

    State with(Status changed) {
        return new State(process, target, changed, jump, fault, output, guesses);
    }

    State with(Jump changed) {
        return new State(process, target, status, changed, fault, output, guesses);
    }

    State with(PathFault changed) {
        return new State(process, target, status, jump, changed, output, guesses);
    }

    State with(Guesses changed) {
        return new State(process, target, status, jump, fault, output, changed);
    }

    State withOutput(@Nullable Text changed) {
        return new State(process, target, status, jump, fault, changed, guesses);
    }

    State printing(Text more, Context context) {
        return !context.has(Mark.LISTENING) ? this : withOutput(output == null ? more : output.plus(more));
    }

    /** Changes the fault, if the path has one. */
    State noting(UnaryOperator<PathFault> change) {
        return fault == null ? this : with(change.apply(fault));
    }

    /** Notes that something that matters takes these values, in case one came of the failure. */
    State using(List<Text> values) {
        return fault != null && PathFault.taintsAny(values) ? with(fault.withAnswerUsed()) : this;
    }

    /** After a test. One whose outcome on the failed command's output is open is trusted to catch the failure. */
    State tested(Status outcome) {
        return (outcome.ofFault() && outcome.doubt() != null ? noting(known -> known.handled(Handling.TESTED)) : this)
                .with(outcome);
    }

    /** This path if its status is decided, or else one that succeeded and one that failed. */
    List<State> branches() {
        Status.Doubt doubt = status.doubt();
        if (doubt == null) {
            return List.of(this);
        }
        // While a loop retries, another probe may be what tells it that all is well.
        boolean checksFault = fault != null && (status.ofFault() || (fault.exhausted() && !doubt.steady()));
        State guessing = (checksFault ? noting(PathFault::afterGuess) : this)
                .with(new Guesses(guesses.count() + 1, guesses.guarded() || !doubt.steady()));
        List<State> both = new ArrayList<>();
        both.add(guessing.deciding(true));
        both.add(guessing.deciding(false));
        return both;
    }

    State deciding(boolean success) {
        Status.Doubt doubt = status.doubt();
        Thing thing = doubt == null ? null : doubt.thing();
        State decided = with(status.decided(success));
        return doubt == null || thing == null ? decided : decided.with(target.seen(thing, success == doubt.present()));
    }
}
