package dev.failpath.flow.state;

import dev.failpath.flow.machine.MachineObject;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exit status. An open one stays open until something branches on it, and counts as success if nothing does.
 *
 * @param ofFault it tells of the path's failure: it is that failure, its negation, or a test of it
 * @param source the command that gave it
 * @param stages the statuses of a pipeline's commands
 */
public record ExitStatus(
        int code,
        @Nullable Doubt doubt,
        boolean ofFault,
        @Nullable Span source,
        List<ExitStatus> stages) {
    public static final ExitStatus OK = of(0);
    public static final ExitStatus OPEN = open(new Doubt(false, null, true));
    /** Of a program that does work, and that fails only if something has gone wrong. */
    public static final ExitStatus OF_WORK = open(new Doubt(false, null, true, false));

    public static final ExitStatus FAULT = of(1).aboutFault();

    /**
     * Why a status is open.
     *
     * @param steady it comes out the same way on every run, so a branch on it guards nothing
     * @param thing what it tells of, if anything: success means that the thing's presence is {@code present}
     * @param isAnswer a failure would only mean "no", as that of {@code grep} does
     */
    public record Doubt(boolean steady, @Nullable MachineObject thing, boolean present, boolean isAnswer) {
        public Doubt(boolean steady, @Nullable MachineObject thing, boolean present) {
            this(steady, thing, present, true);
        }
    }

    static ExitStatus of(int code) {
        return new ExitStatus(code, null, false, null, List.of());
    }

    public static ExitStatus of(boolean success) {
        return of(success ? 0 : 1);
    }

    public static ExitStatus open(Doubt doubt) {
        return new ExitStatus(0, doubt, false, null, List.of());
    }

    /** The outcome of a test on values that are not all known. */
    public static ExitStatus dependingOn(List<Text> values) {
        boolean steady = true;
        for (Text value : values) {
            for (Hole hole : value.holes()) {
                steady &= !hole.varies();
            }
        }
        ExitStatus status = open(new Doubt(steady, null, true));
        return PathFailure.taintsAny(values) ? status.aboutFault() : status;
    }

    /** The reverse of {@link #asText}. */
    public static ExitStatus parse(Text text) {
        if (PathFailure.isStatus(text)) {
            return of(PathFailure.codeOf(text)).aboutFault();
        }
        return Numbers.isInteger(text.chars())
                ? of((int) (Long.parseLong(text.chars()) & 255))
                : dependingOn(List.of(text));
    }

    public boolean failed() {
        return code != 0;
    }

    /** On a path without a failure: whether it is a failing status, or may be. */
    public boolean maySayNo() {
        return failed() || (doubt != null && doubt.isAnswer());
    }

    public boolean isFault() {
        return ofFault && failed();
    }

    /** Whether neither {@code $?} nor {@code PIPESTATUS} shows the path's failure, or any other. */
    public boolean isPlainSuccess() {
        return !ofFault && !failed() && (stages.isEmpty() || stages.stream().allMatch(ExitStatus::isPlainSuccess));
    }

    public ExitStatus aboutFault() {
        return new ExitStatus(code, doubt, true, source, stages);
    }

    public ExitStatus from(Span command) {
        return new ExitStatus(code, doubt, ofFault, command, List.of());
    }

    public ExitStatus ofPipeline(List<ExitStatus> all) {
        return new ExitStatus(code, doubt, ofFault, source, all);
    }

    public ExitStatus decided(boolean success) {
        return new ExitStatus(success ? 0 : 1, null, ofFault, source, stages);
    }

    public ExitStatus negated() {
        return doubt == null
                ? decided(failed())
                : new ExitStatus(
                        0, new Doubt(doubt.steady(), doubt.thing(), !doubt.present()), ofFault, source, stages);
    }

    /** As {@code $?} shows it. */
    public Text asText(Span at) {
        if (isFault()) {
            return PathFailure.status(code, at);
        }
        if (doubt == null) {
            return Text.of(String.valueOf(code), at);
        }
        return ofFault ? PathFailure.output(at) : Text.of(new Hole("$? at " + at.start(), false, !doubt.steady()), at);
    }
}
