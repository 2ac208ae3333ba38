package dev.failpath.flow.state;

import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.trace.Failure.Handling;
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
public record PathState(
        ShellProcess process,
        MachineState target,
        ExitStatus status,
        Jump jump,
        @Nullable PathFailure fault,
        @Nullable Text output,
        Guesses guesses) {

    /** Where control goes next. */
    public record Jump(Kind kind, int loops) {
        public static final Jump NONE = new Jump(Kind.NONE, 0);
        public static final Jump RETURN = new Jump(Kind.RETURN, 0);
        public static final Jump EXIT = new Jump(Kind.EXIT, 0);

        public enum Kind {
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
    public record Guesses(int count, boolean guarded) {}

    public static PathState start(ShellProcess process, MachineState target) {
        return new PathState(process, target, ExitStatus.OK, Jump.NONE, null, null, new Guesses(0, false));
    }

    public boolean runsOn() {
        return jump.kind() == Jump.Kind.NONE;
    }

    public ShellVariables variables() {
        return process.variables();
    }

    public PathState with(ShellProcess changed) {
        return new PathState(changed, target, status, jump, fault, output, guesses);
    }

    public PathState with(ShellVariables changed) {
        return with(process.with(changed));
    }

    public PathState with(MachineState changed) {
        return new PathState(process, changed, status, jump, fault, output, guesses);
    }

    public PathState with(ExitStatus changed) {
        return new PathState(process, target, changed, jump, fault, output, guesses);
    }

    public PathState with(Jump changed) {
        return new PathState(process, target, status, changed, fault, output, guesses);
    }

    public PathState with(PathFailure changed) {
        return new PathState(process, target, status, jump, changed, output, guesses);
    }

    PathState with(Guesses changed) {
        return new PathState(process, target, status, jump, fault, output, changed);
    }

    public PathState withOutput(@Nullable Text changed) {
        return new PathState(process, target, status, jump, fault, changed, guesses);
    }

    public PathState printing(Text more, ExecutionContext context) {
        return !context.has(Mark.LISTENING) ? this : withOutput(output == null ? more : output.plus(more));
    }

    /** Changes the fault, if the path has one. */
    public PathState noting(UnaryOperator<PathFailure> change) {
        return fault == null ? this : with(change.apply(fault));
    }

    /** Notes that something that matters takes these values, in case one came of the failure. */
    public PathState using(List<Text> values) {
        return fault != null && PathFailure.taintsAny(values) ? with(fault.withAnswerUsed()) : this;
    }

    /** After a test. One whose outcome on the failed command's output is open is trusted to catch the failure. */
    public PathState tested(ExitStatus outcome) {
        return (outcome.ofFault() && outcome.doubt() != null ? noting(known -> known.handled(Handling.TESTED)) : this)
                .with(outcome);
    }

    /** This path if its status is decided, or else one that succeeded and one that failed. */
    public List<PathState> branches() {
        ExitStatus.Doubt doubt = status.doubt();
        if (doubt == null) {
            return List.of(this);
        }
        // While a loop retries, another probe may be what tells it that all is well.
        boolean checksFault = fault != null && (status.ofFault() || (fault.exhausted() && !doubt.steady()));
        PathState guessing = (checksFault ? noting(PathFailure::afterGuess) : this)
                .with(new Guesses(guesses.count() + 1, guesses.guarded() || !doubt.steady()));
        List<PathState> both = new ArrayList<>();
        both.add(guessing.deciding(true));
        both.add(guessing.deciding(false));
        return both;
    }

    public PathState deciding(boolean success) {
        ExitStatus.Doubt doubt = status.doubt();
        MachineObject thing = doubt == null ? null : doubt.thing();
        PathState decided = with(status.decided(success));
        return doubt == null || thing == null ? decided : decided.with(target.seen(thing, success == doubt.present()));
    }
}
