package dev.failpath.flow.pass;

import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.flow.trace.Unread;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The paths at one point of a row of steps, such as the commands of a script or the rounds of a {@code for} loop. A script
 * that never stops at a failure carries every failure to its end, so most of them are {@link DormantFailures}.
 */
public final class Frontier {
    /** The failures that are run through each step. Fewer once half the budget is gone, so that the script is still finished. */
    private static final int MOST_ACTIVE = 100;

    private static final int MOST_ACTIVE_LATE = 8;

    private final ScriptPass run;
    private final ExecutionContext context;
    private final DormantFailures dormant;
    private final List<PathState> left = new ArrayList<>();
    private List<PathState> running;

    public Frontier(ScriptPass run, ExecutionContext context, PathState start) {
        this.run = run;
        this.context = context;
        this.dormant = new DormantFailures(run);
        this.running = List.of(start);
    }

    /** Those that have not left, and are not dormant. */
    public List<PathState> running() {
        return running;
    }

    /** Paths that leave are set aside, so that they cost nothing at the later steps. */
    public void advance(Function<PathState, List<PathState>> step) {
        List<PathState> before = running.size() < 2 ? running : withinLimit(withoutDormant(running));
        SuccessPathLog.Position start = run.log().position();
        List<PathState> results = new ArrayList<>();
        List<PathState> clean = new ArrayList<>();
        for (PathState path : before) {
            if (path.fault() == null) {
                clean.add(path);
            }
            results.addAll(step.apply(path));
        }
        for (PathState woken : dormant.wake(start, clean)) {
            results.addAll(step.apply(woken));
        }
        List<PathState> next = new ArrayList<>();
        for (PathState after : results) {
            (after.runsOn() ? next : left).add(after);
            if (!after.runsOn() && after.fault() == null) {
                left.addAll(dormant.following(after));
            }
        }
        running = PathStates.merge(next);
    }

    /** Every path, after the last step. */
    public List<PathState> finish() {
        left.addAll(running);
        for (PathState path : running) {
            if (path.fault() == null) {
                left.addAll(dormant.following(path));
            }
        }
        dormant.close();
        return left;
    }

    private List<PathState> withoutDormant(List<PathState> paths) {
        PathState clean = cleanPathOf(paths);
        if (clean == null) {
            return paths;
        }
        List<PathState> active = new ArrayList<>();
        for (PathState path : paths) {
            if (!dormant.admit(path, clean)) {
                active.add(path);
            }
        }
        return active;
    }

    /**
     * The path without a failure, if any others like it are about to be joined with it. A handler acts on the failure, and
     * a rehearsal needs the target exactly as its one failure leaves it, so there nothing becomes dormant.
     */
    private @Nullable PathState cleanPathOf(List<PathState> paths) {
        if (context.has(Mark.HANDLER) || run.chosen() != null) {
            return null;
        }
        PathState first = null;
        for (PathState path : paths) {
            if (path.fault() == null) {
                first = first == null ? path : first;
                if (path.status().failed() || !path.process().hasSettingsOf(first.process())) {
                    return null;
                }
            }
        }
        return first;
    }

    /** Keeps the oldest failures, since a finding stands on the first, and notes that the others were not followed. */
    private List<PathState> withinLimit(List<PathState> paths) {
        int limit = run.budget().isHalfSpent() ? MOST_ACTIVE_LATE : MOST_ACTIVE;
        if (paths.size() <= limit) {
            return paths;
        }
        paths.stream()
                .flatMap(path -> Stream.ofNullable(path.fault()))
                .map(PathFailure::attempt)
                .distinct()
                .sorted(Comparator.comparingInt(attempt -> attempt.number))
                .skip(limit)
                .forEach(attempt -> {
                    attempt.abandoned = true;
                    run.noteUnread(Unread.tooManyFailures(attempt.command.span(), limit));
                });
        return paths.stream()
                .filter(path -> path.fault() == null || !path.fault().attempt().abandoned)
                .toList();
    }
}
