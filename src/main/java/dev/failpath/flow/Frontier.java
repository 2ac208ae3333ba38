package dev.failpath.flow;

import dev.failpath.flow.Context.Mark;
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
final class Frontier {
    /** The failures that are run through each step. Fewer once half the budget is gone, so that the script is still finished. */
    private static final int MOST_ACTIVE = 100;

    private static final int MOST_ACTIVE_LATE = 8;

    private final ScriptRun run;
    private final Context context;
    private final DormantFailures dormant;
    private final List<State> left = new ArrayList<>();
    private List<State> running;

    Frontier(ScriptRun run, Context context, State start) {
        this.run = run;
        this.context = context;
        this.dormant = new DormantFailures(run);
        this.running = List.of(start);
    }

    /** Those that have not left, and are not dormant. */
    List<State> running() {
        return running;
    }

    /** Paths that leave are set aside, so that they cost nothing at the later steps. */
    void advance(Function<State, List<State>> step) {
        List<State> before = running.size() < 2 ? running : withinLimit(withoutDormant(running));
        CleanLog.Position start = run.log().position();
        List<State> results = new ArrayList<>();
        List<State> clean = new ArrayList<>();
        for (State path : before) {
            if (path.fault() == null) {
                clean.add(path);
            }
            results.addAll(step.apply(path));
        }
        for (State woken : dormant.wake(start, clean)) {
            results.addAll(step.apply(woken));
        }
        List<State> next = new ArrayList<>();
        for (State after : results) {
            (after.runsOn() ? next : left).add(after);
            if (!after.runsOn() && after.fault() == null) {
                left.addAll(dormant.following(after));
            }
        }
        running = States.merge(next);
    }

    /** Every path, after the last step. */
    List<State> finish() {
        left.addAll(running);
        for (State path : running) {
            if (path.fault() == null) {
                left.addAll(dormant.following(path));
            }
        }
        dormant.close();
        return left;
    }

    private List<State> withoutDormant(List<State> paths) {
        State clean = cleanPathOf(paths);
        if (clean == null) {
            return paths;
        }
        List<State> active = new ArrayList<>();
        for (State path : paths) {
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
    private @Nullable State cleanPathOf(List<State> paths) {
        if (context.has(Mark.HANDLER) || run.chosen() != null) {
            return null;
        }
        State first = null;
        for (State path : paths) {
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
    private List<State> withinLimit(List<State> paths) {
        int limit = run.budget().isHalfSpent() ? MOST_ACTIVE_LATE : MOST_ACTIVE;
        if (paths.size() <= limit) {
            return paths;
        }
        paths.stream()
                .flatMap(path -> Stream.ofNullable(path.fault()))
                .map(PathFault::attempt)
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
