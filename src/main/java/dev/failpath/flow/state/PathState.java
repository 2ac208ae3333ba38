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
 * The state of one path through a script, at one point. A path with no failure is a success path.
 *
 * @param failure the path's one injected failure, or null on a success path
 * @param output what was printed since a pipe, a substitution or a redirection began to capture it
 */
public record PathState(
        ShellProcess process,
        MachineState machine,
        ExitStatus status,
        Jump jump,
        @Nullable PathFailure failure,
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
     * The branches that the path took on an open status.
     *
     * @param guarded one such branch still encloses this point, and may go the other way on a rerun
     */
    public record Guesses(int count, boolean guarded) {}

    public static PathState start(ShellProcess process, MachineState machine) {
        return new PathState(process, machine, ExitStatus.OK, Jump.NONE, null, null, new Guesses(0, false));
    }

    public boolean fallsThrough() {
        return jump.kind() == Jump.Kind.NONE;
    }

    public ShellVariables variables() {
        return process.variables();
    }

    public PathState with(ShellProcess changed) {
        return new PathState(changed, machine, status, jump, failure, output, guesses);
    }

    public PathState with(ShellVariables changed) {
        return with(process.with(changed));
    }

    public PathState with(MachineState changed) {
        return new PathState(process, changed, status, jump, failure, output, guesses);
    }

    public PathState with(ExitStatus changed) {
        return new PathState(process, machine, changed, jump, failure, output, guesses);
    }

    public PathState with(Jump changed) {
        return new PathState(process, machine, status, changed, failure, output, guesses);
    }

    public PathState with(PathFailure changed) {
        return new PathState(process, machine, status, jump, changed, output, guesses);
    }

    PathState with(Guesses changed) {
        return new PathState(process, machine, status, jump, failure, output, changed);
    }

    public PathState withOutput(@Nullable Text changed) {
        return new PathState(process, machine, status, jump, failure, changed, guesses);
    }

    public PathState printing(Text more, ExecutionContext context) {
        return !context.has(Mark.OUTPUT_CAPTURED) ? this : withOutput(output == null ? more : output.plus(more));
    }

    /** Applies the change to the path's failure, if the path has one. */
    public PathState updatingFailure(UnaryOperator<PathFailure> change) {
        return failure == null ? this : with(change.apply(failure));
    }

    /** Notes that something that matters uses these values, in case one of them is tainted. */
    public PathState using(List<Text> values) {
        return failure != null && FailureTaint.isInAny(values) ? with(failure.withAnswerUsed()) : this;
    }

    /**
     * Returns the path after a test. A test on the failed command's output whose result is open is trusted to catch the
     * failure.
     */
    public PathState tested(ExitStatus outcome) {
        return (outcome.ofFailure() && outcome.uncertainty() != null
                        ? updatingFailure(known -> known.handled(Handling.TESTED))
                        : this)
                .with(outcome);
    }

    /** Returns this path if its status is decided, or else one path that succeeded and one that failed. */
    public List<PathState> branches() {
        ExitStatus.Uncertainty uncertainty = status.uncertainty();
        if (uncertainty == null) {
            return List.of(this);
        }
        // In a retry loop, another probe may be how the script learns whether the attempt worked.
        boolean checksFailure =
                failure != null && (status.ofFailure() || (failure.exhausted() && !uncertainty.steady()));
        PathState guessing = (checksFailure ? updatingFailure(PathFailure::afterGuess) : this)
                .with(new Guesses(guesses.count() + 1, guesses.guarded() || !uncertainty.steady()));
        List<PathState> both = new ArrayList<>();
        both.add(guessing.deciding(true));
        both.add(guessing.deciding(false));
        return both;
    }

    public PathState deciding(boolean success) {
        ExitStatus.Uncertainty uncertainty = status.uncertainty();
        MachineObject object = uncertainty == null ? null : uncertainty.tested();
        PathState decided = with(status.decided(success));
        return uncertainty == null || object == null
                ? decided
                : decided.with(machine.seen(object, success == uncertainty.present()));
    }
}
