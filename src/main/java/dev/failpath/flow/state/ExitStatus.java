package dev.failpath.flow.state;

import dev.failpath.flow.machine.MachineObject;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exit status, which is decided or open. An open status splits the path when something branches on it, and counts as
 * success if nothing does.
 *
 * @param uncertainty why the status is open; null if it is decided
 * @param ofFailure the status tells of the path's failure: it is that failure, its negation, or a test of it
 * @param source the command that gave the status
 * @param stages the statuses of a pipeline's commands
 */
public record ExitStatus(
        int code,
        @Nullable Uncertainty uncertainty,
        boolean ofFailure,
        @Nullable Span source,
        List<ExitStatus> stages) {
    public static final ExitStatus OK = of(0);
    public static final ExitStatus OPEN = open(new Uncertainty(false, null, true));
    /** The open status of a program that does work, and so fails only if something has gone wrong. */
    public static final ExitStatus OPEN_AFTER_WORK = open(new Uncertainty(false, null, true, false));

    public static final ExitStatus FAILURE = of(1).aboutFailure();

    /**
     * Why a status is open.
     *
     * @param steady the status is the same on every run, so a branch on it guards nothing
     * @param tested the object that was tested, if any
     * @param present whether success means that the object is present, or absent
     * @param isAnswer a failure would only mean "no", as with {@code grep}
     */
    public record Uncertainty(boolean steady, @Nullable MachineObject tested, boolean present, boolean isAnswer) {
        public Uncertainty(boolean steady, @Nullable MachineObject tested, boolean present) {
            this(steady, tested, present, true);
        }
    }

    static ExitStatus of(int code) {
        return new ExitStatus(code, null, false, null, List.of());
    }

    public static ExitStatus of(boolean success) {
        return of(success ? 0 : 1);
    }

    public static ExitStatus open(Uncertainty uncertainty) {
        return new ExitStatus(0, uncertainty, false, null, List.of());
    }

    /** Returns the status of a test on values that are not all known. */
    public static ExitStatus dependingOn(List<Text> values) {
        boolean steady = true;
        for (Text value : values) {
            for (Hole hole : value.holes()) {
                steady &= !hole.varies();
            }
        }
        ExitStatus status = open(new Uncertainty(steady, null, true));
        return FailureTaint.isInAny(values) ? status.aboutFailure() : status;
    }

    /** The reverse of {@link #asText}. */
    public static ExitStatus parse(Text text) {
        Hole hole = text.onlyHole();
        if (hole != null && hole.origin() instanceof ShellOrigin.FailingStatus status) {
            return of(status.code()).aboutFailure();
        }
        return Numbers.isInteger(text.chars())
                ? of((int) (Long.parseLong(text.chars()) & 255))
                : dependingOn(List.of(text));
    }

    public boolean failed() {
        return code != 0;
    }

    /** Whether the status is, or may be, a failing one although nothing went wrong. Meant for success paths. */
    public boolean mayFailWhenHealthy() {
        return failed() || (uncertainty != null && uncertainty.isAnswer());
    }

    public boolean isFailure() {
        return ofFailure && failed();
    }

    /** Whether neither {@code $?} nor {@code PIPESTATUS} shows the path's failure, or any other. */
    public boolean isPlainSuccess() {
        return !ofFailure && !failed() && (stages.isEmpty() || stages.stream().allMatch(ExitStatus::isPlainSuccess));
    }

    public ExitStatus aboutFailure() {
        return new ExitStatus(code, uncertainty, true, source, stages);
    }

    public ExitStatus from(Span command) {
        return new ExitStatus(code, uncertainty, ofFailure, command, List.of());
    }

    public ExitStatus ofPipeline(List<ExitStatus> all) {
        return new ExitStatus(code, uncertainty, ofFailure, source, all);
    }

    public ExitStatus decided(boolean success) {
        return new ExitStatus(success ? 0 : 1, null, ofFailure, source, stages);
    }

    public ExitStatus negated() {
        return uncertainty == null
                ? decided(failed())
                : new ExitStatus(
                        0,
                        new Uncertainty(uncertainty.steady(), uncertainty.tested(), !uncertainty.present()),
                        ofFailure,
                        source,
                        stages);
    }

    /** Returns the status as {@code $?} expands to it. */
    public Text asText(Span at) {
        if (isFailure()) {
            return FailureTaint.status(code, at);
        }
        if (uncertainty == null) {
            return Text.of(String.valueOf(code), at);
        }
        return ofFailure
                ? FailureTaint.output(at)
                : Text.of(new Hole("$? at " + at.start(), false, !uncertainty.steady()), at);
    }
}
