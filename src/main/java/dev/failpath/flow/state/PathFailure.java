package dev.failpath.flow.state;

import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Failure.Handling;
import dev.failpath.flow.trace.Failure.Loss;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePSet;

/**
 * The one failure on a path, and what the script has made of it so far.
 *
 * @param missing what the failed command would have made
 * @param retries counted only for a fault that passes after so many attempts
 */
public record PathFailure(
        InjectedFailure attempt,
        Invocation blamed,
        Handling handling,
        @Nullable Loss loss,
        Set<Flag> flags,
        TreePSet<MachineObject> missing,
        int retries) {
    /** Names of the holes that come of the failure. A hole derived from one starts with the same name. */
    private static final String OUTPUT = "output of the failed command";

    private static final String STATUS = "failing status ";

    enum Flag {
        /** A loop tried it again, and no function or script has reported the outcome since. */
        EXHAUSTED,
        /** Something that matters took its output. */
        ANSWER_USED,
        /** The path got here by a check that may well have gone the other way, so it proves nothing. */
        GUESSED,
        /** Its success would have ended the loop. */
        UNTIL_SUCCESS,
        /** A handler has done some work, or has waited. */
        ACTED,

        /** The fault has passed, and a later attempt succeeded. */
        RECOVERED
    }

    public static PathFailure of(InjectedFailure attempt) {
        return new PathFailure(attempt, attempt.command, Handling.NONE, null, Set.of(), TreePSet.empty(), 0);
    }

    public static Text output(Span at) {
        return Text.of(Hole.varying(OUTPUT), at);
    }

    /** The code is kept for an {@code exit} that passes it on. Tests must not see it: a real command may give any. */
    static Text status(int code, Span at) {
        return Text.of(Hole.varying(STATUS + code), at);
    }

    public static boolean isStatus(Text text) {
        Hole hole = text.onlyHole();
        return hole != null && hole.name().startsWith(STATUS);
    }

    static int codeOf(Text status) {
        return Integer.parseInt(status.holes().get(0).name().substring(STATUS.length()));
    }

    public static boolean taintsAny(List<Text> texts) {
        for (int i = 0; i < texts.size(); i++) {
            if (taints(texts.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the text holds something that came of the failure. */
    public static boolean taints(@Nullable Text text) {
        List<Hole> holes = text == null ? List.of() : text.holes();
        for (int i = 0; i < holes.size(); i++) {
            String name = holes.get(i).name();
            if (name.startsWith(OUTPUT) || name.startsWith(STATUS)) {
                return true;
            }
        }
        return false;
    }

    public boolean exhausted() {
        return flags.contains(Flag.EXHAUSTED);
    }

    public boolean guessed() {
        return flags.contains(Flag.GUESSED);
    }

    public PathFailure handled(Handling how) {
        return isWavedOff() ? this : new PathFailure(attempt, blamed, how, loss, flags, missing, retries);
    }

    /** The first loss is the one to mend. */
    public PathFailure lostBy(Loss how) {
        return loss != null ? this : new PathFailure(attempt, blamed, handling, how, flags, missing, retries);
    }

    /** A command has failed because of it, so what seemed to lose it did not. */
    public PathFailure resurfaced() {
        return loss == null ? this : new PathFailure(attempt, blamed, handling, null, flags, missing, retries);
    }

    public PathFailure triedAgain(boolean inLoop) {
        attempt.retried = true;
        return new PathFailure(attempt, blamed, Handling.NONE, null, flags, missing, retries)
                .with(Flag.EXHAUSTED, inLoop);
    }

    /** A function or a script reports the failure to its caller, whose turn it is now. */
    public PathFailure passedOn(Invocation by) {
        return isWavedOff()
                ? this
                : new PathFailure(attempt, by, Handling.NONE, null, flags, missing, retries)
                        .with(Flag.EXHAUSTED, false)
                        .with(Flag.GUESSED, false)
                        .with(Flag.UNTIL_SUCCESS, false);
    }

    public PathFailure withAnswerUsed() {
        return with(Flag.ANSWER_USED, true);
    }

    public PathFailure acted(boolean did) {
        return with(Flag.ACTED, did);
    }

    public boolean hasActed() {
        return flags.contains(Flag.ACTED);
    }

    /** A job that the script waits for was not meant to outlive it. */
    public PathFailure awaited() {
        return handling == Handling.DETACHED
                ? new PathFailure(attempt, blamed, Handling.NONE, Loss.BACKGROUND, flags, missing, retries)
                : this;
    }

    public PathFailure counted() {
        return new PathFailure(attempt, blamed, handling, loss, flags, missing, retries + 1);
    }

    public PathFailure recovered() {
        return new PathFailure(
                attempt, blamed, Handling.TESTED, null, Set.of(Flag.RECOVERED), TreePSet.empty(), retries + 1);
    }

    public PathFailure untilSuccess() {
        return with(Flag.UNTIL_SUCCESS, true);
    }

    /** The same command line is another attempt, and so is one that differs, such as for a mirror, in a retry loop. */
    public boolean isTriedAgainBy(Call call) {
        return !flags.contains(Flag.RECOVERED)
                && ((attempt.key.startsWith(
                                        call.program().show(),
                                        call.context().host().length() + 1)
                                && attempt.key.equals(call.key()))
                        || (isRetriedInPlace() && attempt.command.span().equals(call.span())));
    }

    /** Whether the next command at its place is another attempt, whatever its words. */
    public boolean isRetriedInPlace() {
        return flags.contains(Flag.UNTIL_SUCCESS);
    }

    /** Whether no later test or {@code wait} is taken to be about it. */
    public boolean mayBeDormant() {
        return (!exhausted() || guessed())
                && loss != Loss.ONLY_NOTED
                && loss != Loss.BACKGROUND
                && handling != Handling.DETACHED;
    }

    /** Whether the script goes on as it does because of the failure. */
    public boolean isNoticed() {
        return handling == Handling.TESTED || flags.contains(Flag.UNTIL_SUCCESS);
    }

    public PathFailure afterGuess() {
        return with(Flag.GUESSED, true);
    }

    public PathFailure lacking(MachineObject thing) {
        return new PathFailure(attempt, blamed, handling, loss, flags, missing.plus(thing), retries);
    }

    /** A later command has written the file afresh. */
    public PathFailure supplied(MachineObject file) {
        return new PathFailure(
                attempt,
                blamed,
                handling,
                loss,
                flags,
                missing.minus(file).minus(file.as(MachineObject.CONTENT)),
                retries);
    }

    PathFailure join(PathFailure other) {
        PathFailure joined = new PathFailure(
                attempt,
                blamed,
                handling,
                loss,
                flags,
                missing.equals(other.missing) ? missing : missing.plusAll(other.missing),
                retries);
        return other.flags.contains(Flag.ANSWER_USED) ? joined.withAnswerUsed() : joined;
    }

    /** A loop that tests a command only to try it again has not handled the last failure. */
    public Failure.Ending ending(PathState end) {
        boolean gaveUp = exhausted() && !guessed() && (handling == Handling.TESTED || loss == Loss.AND_LIST);
        return new Failure.Ending(
                end.status().code(),
                gaveUp ? Handling.NONE : guessed() && !isWavedOff() ? Handling.TESTED : handling,
                gaveUp ? Loss.LAST_ATTEMPT : loss == null ? Loss.NEXT_COMMAND : loss,
                blamed,
                flags.contains(Flag.ANSWER_USED),
                end.status().source(),
                guessed(),
                flags.contains(Flag.RECOVERED));
    }

    /** What the author has waved off stays so, whatever comes of it later. */
    private boolean isWavedOff() {
        return handling == Handling.SILENCED || handling == Handling.DETACHED;
    }

    private PathFailure with(Flag flag, boolean on) {
        return new PathFailure(attempt, blamed, handling, loss, EnumSets.with(flags, flag, on), missing, retries);
    }
}
