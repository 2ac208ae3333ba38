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
 * The paths at one point of a sequence, such as the commands of a script or the rounds of a {@code for} loop. A script
 * that never stops at a failure carries every failure to its end, so most failure paths are kept as {@link
 * DormantFailures}.
 */
public final class Frontier {
    /**
     * The most failures that are interpreted side by side. The limit drops once half the budget is spent, so that the
     * script is still finished.
     */
    private static final int MOST_ACTIVE = 100;

    private static final int MOST_ACTIVE_LATE = 8;

    private final ScriptPass pass;
    private final ExecutionContext context;
    private final DormantFailures dormant;
    private final List<PathState> departed = new ArrayList<>();
    private List<PathState> running;

    public Frontier(ScriptPass pass, ExecutionContext context, PathState start) {
        this.pass = pass;
        this.context = context;
        this.dormant = new DormantFailures(pass);
        this.running = List.of(start);
    }

    /**
     * Returns the paths that are not dormant, and have not left by {@code exit}, {@code return}, {@code break} or
     * {@code continue}.
     */
    public List<PathState> running() {
        return running;
    }

    /**
     * Takes every running path through the next command. Paths that leave are set aside, so that they cost nothing
     * later.
     */
    public void advance(Function<PathState, List<PathState>> command) {
        List<PathState> before = running.size() < 2 ? running : withinLimit(withoutDormant(running));
        SuccessPathLog.Position start = pass.log().position();
        List<PathState> results = new ArrayList<>();
        List<PathState> success = new ArrayList<>();
        for (PathState path : before) {
            if (path.failure() == null) {
                success.add(path);
            }
            results.addAll(command.apply(path));
        }
        for (PathState woken : dormant.wake(start, success)) {
            results.addAll(command.apply(woken));
        }
        List<PathState> next = new ArrayList<>();
        for (PathState after : results) {
            (after.fallsThrough() ? next : departed).add(after);
            if (!after.fallsThrough() && after.failure() == null) {
                departed.addAll(dormant.following(after));
            }
        }
        running = PathStates.merge(next);
    }

    /** Returns every path after the last command, including the dormant ones and the ones that left. */
    public List<PathState> finish() {
        departed.addAll(running);
        for (PathState path : running) {
            if (path.failure() == null) {
                departed.addAll(dormant.following(path));
            }
        }
        dormant.close();
        return departed;
    }

    private List<PathState> withoutDormant(List<PathState> paths) {
        PathState success = successPathOf(paths);
        if (success == null) {
            return paths;
        }
        List<PathState> active = new ArrayList<>();
        for (PathState path : paths) {
            if (!dormant.admit(path, success)) {
                active.add(path);
            }
        }
        return active;
    }

    /**
     * Returns the success path that dormant failures can follow, or null if no failure may become dormant here. All
     * success paths must be about to be joined into one. A handler acts on its failure, and {@code simulate} needs the
     * machine exactly as its fault leaves it, so in both nothing becomes dormant.
     */
    private @Nullable PathState successPathOf(List<PathState> paths) {
        if (context.has(Mark.HANDLER) || pass.injector().fault() != null) {
            return null;
        }
        PathState first = null;
        for (PathState path : paths) {
            if (path.failure() == null) {
                first = first == null ? path : first;
                if (path.status().failed() || !path.process().hasSettingsOf(first.process())) {
                    return null;
                }
            }
        }
        return first;
    }

    /** Keeps the oldest failures, because a finding points at the first one, and reports the others as unread. */
    private List<PathState> withinLimit(List<PathState> paths) {
        int limit = pass.budget().isHalfSpent() ? MOST_ACTIVE_LATE : MOST_ACTIVE;
        if (paths.size() <= limit) {
            return paths;
        }
        paths.stream()
                .flatMap(path -> Stream.ofNullable(path.failure()))
                .map(PathFailure::injected)
                .distinct()
                .sorted(Comparator.comparingInt(injected -> injected.number))
                .skip(limit)
                .forEach(injected -> {
                    injected.abandoned = true;
                    pass.recorder().noteUnread(Unread.tooManyFailures(injected.command.span(), limit));
                });
        return paths.stream()
                .filter(path -> path.failure() == null || !path.failure().injected().abandoned)
                .toList();
    }
}
