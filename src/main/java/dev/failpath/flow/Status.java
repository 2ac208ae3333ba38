package dev.failpath.flow;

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
record Status(
        int code,
        @Nullable Doubt doubt,
        boolean ofFault,
        @Nullable Span source,
        List<Status> stages) {
    static final Status OK = of(0);
    static final Status OPEN = open(new Doubt(false, null, true));
    /** Of a program that does work, and that fails only if something has gone wrong. */
    static final Status OF_WORK = open(new Doubt(false, null, true, false));

    static final Status FAULT = of(1).aboutFault();

    /**
     * Why a status is open.
     *
     * @param steady it comes out the same way on every run, so a branch on it guards nothing
     * @param thing what it tells of, if anything: success means that the thing's presence is {@code present}
     * @param isAnswer a failure would only mean "no", as that of {@code grep} does
     */
    record Doubt(boolean steady, @Nullable Thing thing, boolean present, boolean isAnswer) {
        Doubt(boolean steady, @Nullable Thing thing, boolean present) {
            this(steady, thing, present, true);
        }
    }

    static Status of(int code) {
        return new Status(code, null, false, null, List.of());
    }

    static Status of(boolean success) {
        return of(success ? 0 : 1);
    }

    static Status open(Doubt doubt) {
        return new Status(0, doubt, false, null, List.of());
    }

    /** The outcome of a test on values that are not all known. */
    static Status dependingOn(List<Text> values) {
        boolean steady = true;
        for (Text value : values) {
            for (Hole hole : value.holes()) {
                steady &= !hole.varies();
            }
        }
        Status status = open(new Doubt(steady, null, true));
        return PathFault.taintsAny(values) ? status.aboutFault() : status;
    }

    /** The reverse of {@link #asText}. */
    static Status parse(Text text) {
        if (PathFault.isStatus(text)) {
            return of(PathFault.codeOf(text)).aboutFault();
        }
        return Numbers.isInteger(text.chars())
                ? of((int) (Long.parseLong(text.chars()) & 255))
                : dependingOn(List.of(text));
    }

    boolean failed() {
        return code != 0;
    }

    /** On a path without a failure: whether it is a failing status, or may be. */
    boolean maySayNo() {
        return failed() || (doubt != null && doubt.isAnswer());
    }

    boolean isFault() {
        return ofFault && failed();
    }

    /** Whether neither {@code $?} nor {@code PIPESTATUS} shows the path's failure, or any other. */
    boolean isPlainSuccess() {
        return !ofFault && !failed() && (stages.isEmpty() || stages.stream().allMatch(Status::isPlainSuccess));
    }

    Status aboutFault() {
        return new Status(code, doubt, true, source, stages);
    }

    Status from(Span command) {
        return new Status(code, doubt, ofFault, command, List.of());
    }

    Status ofPipeline(List<Status> all) {
        return new Status(code, doubt, ofFault, source, all);
    }

    Status decided(boolean success) {
        return new Status(success ? 0 : 1, null, ofFault, source, stages);
    }

    Status negated() {
        return doubt == null
                ? decided(failed())
                : new Status(0, new Doubt(doubt.steady(), doubt.thing(), !doubt.present()), ofFault, source, stages);
    }

    /** As {@code $?} shows it. */
    Text asText(Span at) {
        if (isFault()) {
            return PathFault.status(code, at);
        }
        if (doubt == null) {
            return Text.of(String.valueOf(code), at);
        }
        return ofFault ? PathFault.output(at) : Text.of(new Hole("$? at " + at.start(), false, !doubt.steady()), at);
    }
}
