package dev.failpath.flow.state;

import dev.failpath.command.ObjectKind;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Failure.Handling;
import dev.failpath.flow.trace.Failure.Loss;
import dev.failpath.flow.trace.Invocation;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePSet;

/**
 * The one failure on a path, and what the script has done about it so far.
 *
 * @param blamed the failed command, or the call of the script file that passed the failure on
 * @param loss where the failing status was first lost, if it was
 * @param missing the objects that the failed command would have made
 * @param retries counted only for a fault that ends after a number of attempts
 */
public record PathFailure(
        InjectedFailure injected,
        Invocation blamed,
        Handling handling,
        @Nullable Loss loss,
        Set<Flag> flags,
        TreePSet<MachineObject> missing,
        int retries) {

    enum Flag {
        /** A loop tried the command again, and no function or script has reported the outcome since. */
        EXHAUSTED,
        /** Something that matters used the failed command's output. */
        ANSWER_USED,
        /** The path passed a check that may well have caught the failure, so the path proves nothing. */
        GUESSED,
        /** The command's success would have ended the loop. */
        UNTIL_SUCCESS,
        /** A handler has done some work. */
        ACTED,
        /** A handler has waited. */
        WAITED,
        /** A probe has said no, because of the failure. */
        PROBED,
        /** A later command succeeded only if the machine already had what the failed one should have provided. */
        PRESUMED,

        /** The fault has passed, and a later attempt succeeded. */
        RECOVERED
    }

    public static PathFailure of(InjectedFailure injected) {
        return new PathFailure(injected, injected.command, Handling.NONE, null, Set.of(), TreePSet.empty(), 0);
    }

    public boolean exhausted() {
        return flags.contains(Flag.EXHAUSTED);
    }

    public boolean guessed() {
        return flags.contains(Flag.GUESSED);
    }

    public PathFailure handled(Handling how) {
        return isAccepted() ? this : new PathFailure(injected, blamed, how, loss, flags, missing, retries);
    }

    /** Records where the status is lost. Only the first loss is kept, because that is the one to fix. */
    public PathFailure lostBy(Loss how) {
        return loss != null ? this : new PathFailure(injected, blamed, handling, how, flags, missing, retries);
    }

    /** Clears the loss, because a later command has failed as a result of this failure. */
    public PathFailure resurfaced() {
        return loss == null ? this : new PathFailure(injected, blamed, handling, null, flags, missing, retries);
    }

    public PathFailure triedAgain(boolean inLoop) {
        injected.retried = true;
        return new PathFailure(injected, blamed, Handling.NONE, null, flags, missing, retries)
                .with(Flag.EXHAUSTED, inLoop);
    }

    /** Returns the failure as a function or a script reports it to its caller, which must now handle it. */
    public PathFailure passedOn(Invocation by) {
        return isAccepted()
                ? this
                : new PathFailure(injected, by, Handling.NONE, null, flags, missing, retries)
                        .with(Flag.EXHAUSTED, false)
                        .with(Flag.GUESSED, false)
                        .with(Flag.UNTIL_SUCCESS, false)
                        .with(Flag.PROBED, false);
    }

    public PathFailure withAnswerUsed() {
        return with(Flag.ANSWER_USED, true);
    }

    /** Returns the failure as a handler starts, which has neither worked nor waited yet. */
    public PathFailure enteringHandler() {
        return with(Flag.ACTED, false).with(Flag.WAITED, false);
    }

    public PathFailure afterWork() {
        return with(Flag.ACTED, true);
    }

    public PathFailure afterWaiting() {
        return with(Flag.WAITED, true);
    }

    public boolean hasWaited() {
        return flags.contains(Flag.WAITED);
    }

    public PathFailure probed() {
        return with(Flag.PROBED, true);
    }

    public PathFailure presuming() {
        return with(Flag.PRESUMED, true);
    }

    boolean presumes() {
        return flags.contains(Flag.PRESUMED);
    }

    /** Whether the command succeeded with an error page, where an ordinary failure leaves no output at all. */
    public boolean isErrorPage() {
        return injected.kind == InjectedFailure.Kind.HTTP_ERROR;
    }

    public boolean hasActed() {
        return flags.contains(Flag.ACTED);
    }

    /** Returns the failure after {@code wait}. A job that the script waits for was not meant to outlive the script. */
    public PathFailure awaited() {
        return handling == Handling.DETACHED
                ? new PathFailure(injected, blamed, Handling.NONE, Loss.BACKGROUND, flags, missing, retries)
                : this;
    }

    public PathFailure withOneMoreRetry() {
        return new PathFailure(injected, blamed, handling, loss, flags, missing, retries + 1);
    }

    public PathFailure recovered() {
        return new PathFailure(
                injected, blamed, Handling.TESTED, null, Set.of(Flag.RECOVERED), TreePSet.empty(), retries + 1);
    }

    public PathFailure untilSuccess() {
        return with(Flag.UNTIL_SUCCESS, true);
    }

    /**
     * Whether the call is another attempt at the failed command. In a retry loop the words may differ, as for another
     * mirror.
     */
    public boolean isTriedAgainBy(Call call) {
        return !flags.contains(Flag.RECOVERED)
                && ((injected.key.line().startsWith(call.program().show()) && injected.key.equals(call.key()))
                        || (isRetriedInPlace() && injected.command.span().equals(call.span())));
    }

    /** Whether the next command at the failed command's span is another attempt, whatever its words. */
    public boolean isRetriedInPlace() {
        return flags.contains(Flag.UNTIL_SUCCESS);
    }

    /**
     * Whether the path may become dormant. It may not if any later test or {@code wait} would be taken to concern the
     * failure.
     */
    public boolean mayBeDormant() {
        return (!exhausted() || guessed())
                && loss != Loss.ONLY_NOTED
                && loss != Loss.BACKGROUND
                && handling != Handling.DETACHED;
    }

    /** Whether the failure decides what the script does next. */
    public boolean isNoticed() {
        return handling == Handling.TESTED || flags.contains(Flag.UNTIL_SUCCESS) || loss == Loss.ONLY_WAITED;
    }

    public PathFailure afterGuess() {
        return with(Flag.GUESSED, true);
    }

    public PathFailure lacking(MachineObject object) {
        return new PathFailure(injected, blamed, handling, loss, flags, missing.plus(object), retries);
    }

    /** Records that a later command has made the object afresh, so that it is no longer missing. */
    public PathFailure supplied(MachineObject file) {
        return new PathFailure(
                injected,
                blamed,
                handling,
                loss,
                flags,
                missing.minus(file).minus(file.as(ObjectKind.OfPath.CONTENT)),
                retries);
    }

    PathFailure join(PathFailure other) {
        PathFailure joined = new PathFailure(
                injected,
                blamed,
                handling,
                loss,
                flags,
                missing.equals(other.missing) ? missing : missing.plusAll(other.missing),
                retries);
        return other.flags.contains(Flag.ANSWER_USED) ? joined.withAnswerUsed() : joined;
    }

    /**
     * Returns how the script ends on this path. A loop that tests a command only to try it again has not handled the
     * last attempt's failure.
     */
    public Failure.Ending ending(PathState end) {
        boolean gaveUp = exhausted()
                && !guessed()
                && (handling == Handling.TESTED || loss == Loss.AND_LIST || loss == Loss.ONLY_WAITED);
        // In `start; for i in 1 2 3; do if probe; then break; fi; done`, the script has looked, and then done nothing.
        boolean onlyLooked = flags.contains(Flag.PROBED) && handling == Handling.TESTED && !guessed() && !hasActed();
        return new Failure.Ending(
                end.status().code(),
                gaveUp || onlyLooked ? Handling.NONE : guessed() && !isAccepted() ? Handling.TESTED : handling,
                gaveUp ? Loss.LAST_ATTEMPT : loss == null || flags.contains(Flag.PROBED) ? Loss.NEXT_COMMAND : loss,
                blamed,
                flags.contains(Flag.ANSWER_USED),
                end.status().source(),
                guessed(),
                flags.contains(Flag.RECOVERED),
                presumes(),
                missing);
    }

    /**
     * Whether the author accepted the failure with {@code || true} or a detached job. Nothing later on the path changes
     * that.
     */
    private boolean isAccepted() {
        return handling == Handling.SILENCED || handling == Handling.DETACHED;
    }

    private PathFailure with(Flag flag, boolean on) {
        return new PathFailure(injected, blamed, handling, loss, EnumSets.with(flags, flag, on), missing, retries);
    }
}
