package dev.failpath.flow;

import dev.failpath.flow.Failure.Handling;
import dev.failpath.flow.Failure.Loss;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePSet;
import org.pcollections.PSet;

/**
 * The one failure on a path, and what the script has made of it so far.
 *
 * @param exhausted it was tried again, and no function or script has reported the outcome since
 * @param missing what the failed command would have made
 */
record Fault(
        Attempt attempt,
        Invocation blamed,
        Handling handling,
        @Nullable Loss loss,
        boolean exhausted,
        boolean answerUsed,
        PSet<Thing> missing) {

    /** Names of the holes that come of the failure. A hole derived from one starts with the same name. */
    private static final String OUTPUT = "output of the failed command";

    private static final String STATUS = "failing status ";

    static Fault of(Attempt attempt) {
        return new Fault(attempt, attempt.command, Handling.NONE, null, false, false, HashTreePSet.empty());
    }

    static Text output(Span at) {
        return Text.of(Hole.varying(OUTPUT), at);
    }

    /** The code is kept for an {@code exit} that passes it on. Tests must not see it: a real command may give any. */
    static Text status(int code, Span at) {
        return Text.of(Hole.varying(STATUS + code), at);
    }

    static boolean isStatus(Text text) {
        Hole hole = text.onlyHole();
        return hole != null && hole.name().startsWith(STATUS);
    }

    static int codeOf(Text status) {
        return Integer.parseInt(status.holes().get(0).name().substring(STATUS.length()));
    }

    /** Whether the text holds something that came of the failure. */
    static boolean taints(@Nullable Text text) {
        if (text != null && !text.isKnown()) {
            for (Hole hole : text.holes()) {
                if (hole.name().startsWith(OUTPUT) || hole.name().startsWith(STATUS)) {
                    return true;
                }
            }
        }
        return false;
    }

    Fault handled(Handling how) {
        return new Fault(attempt, blamed, isWavedOff() ? handling : how, loss, exhausted, answerUsed, missing);
    }

    /** The first loss is the one to mend. */
    Fault lostBy(Loss how) {
        return loss != null ? this : new Fault(attempt, blamed, handling, how, exhausted, answerUsed, missing);
    }

    Fault triedAgain() {
        attempt.retried = true;
        return new Fault(attempt, blamed, Handling.NONE, null, true, answerUsed, missing);
    }

    /** A function or a script reports the failure to its caller, whose turn it is now. */
    Fault passedOn(Invocation by) {
        return isWavedOff() ? this : new Fault(attempt, by, Handling.NONE, null, false, answerUsed, missing);
    }

    /** What the author has waved off stays so, whatever comes of it later. */
    private boolean isWavedOff() {
        return handling == Handling.SILENCED || handling == Handling.DETACHED;
    }

    Fault withAnswerUsed() {
        return new Fault(attempt, blamed, handling, loss, exhausted, true, missing);
    }

    Fault lacking(Thing thing) {
        return new Fault(attempt, blamed, handling, loss, exhausted, answerUsed, missing.plus(thing));
    }

    Fault join(Fault other) {
        return new Fault(
                attempt,
                blamed,
                handling,
                loss,
                exhausted,
                answerUsed || other.answerUsed,
                missing.plusAll(other.missing));
    }

    /** A loop that tests a command only to try it again has not handled the last failure. */
    Failure.Ending ending(State end) {
        boolean gaveUp = exhausted && (handling == Handling.TESTED || loss == Loss.AND_LIST);
        return new Failure.Ending(
                end.status().code(),
                gaveUp ? Handling.NONE : handling,
                gaveUp ? Loss.LAST_ATTEMPT : loss == null ? Loss.NEXT_COMMAND : loss,
                blamed,
                answerUsed,
                end.status().source());
    }
}
