package dev.failpath.flow.state;

import dev.failpath.flow.trace.Failure;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works on all the paths at one point of a script, and keeps their number small. */
public final class PathStates {
    private PathStates() {}

    /** Takes each path that is not jumping somewhere one step on. */
    public static List<PathState> then(List<PathState> states, Function<PathState, List<PathState>> step) {
        if (states.size() == 1) {
            return states.get(0).runsOn() ? step.apply(states.get(0)) : states;
        }
        List<PathState> next = new ArrayList<>();
        for (PathState state : states) {
            if (state.runsOn()) {
                next.addAll(step.apply(state));
            } else {
                next.add(state);
            }
        }
        return next;
    }

    public static <T, R> List<R> map(List<T> paths, Function<T, R> change) {
        List<R> changed = new ArrayList<>(paths.size());
        for (int i = 0; i < paths.size(); i++) {
            changed.add(change.apply(paths.get(i)));
        }
        return changed;
    }

    /** Joins the paths that will go on alike. */
    public static List<PathState> merge(List<PathState> states) {
        if (states.size() < 2) {
            return states;
        }
        Map<Key, PathState> merged = new LinkedHashMap<>();
        for (PathState state : states) {
            merged.merge(keyOf(state), state, (mine, theirs) -> join(mine, theirs, false));
        }
        return new ArrayList<>(merged.values());
    }

    /** Paths with equal keys may be joined. */
    public record Key(
            @Nullable InjectedFailure attempt,
            Failure.@Nullable Handling handling,
            int flags,
            int retries,
            PathState.Jump jump,
            int code,
            Set<ShellProcess.Option> options,
            int traps) {
        @Override
        public int hashCode() {
            return (attempt == null ? 0 : attempt.number) * 64 + flags * 4 + code;
        }
    }

    public static Key keyOf(PathState state) {
        ExitStatus status = state.status();
        PathFailure fault = state.fault();
        int flags = (status.ofFault() ? 1 : 0)
                | (status.doubt() == null ? 2 : 0)
                | (fault != null && fault.exhausted() ? 4 : 0)
                | (fault != null && fault.guessed() ? 8 : 0);
        return new Key(
                fault == null ? null : fault.attempt(),
                fault == null ? null : fault.handling(),
                flags,
                fault == null ? 0 : fault.retries(),
                state.jump(),
                status.code(),
                state.process().options(),
                state.process().traps().size());
    }

    public static PathState join(PathState mine, PathState theirs, boolean ofFault) {
        PathFailure fault = mine.fault();
        ExitStatus status = mine.status();
        boolean sameDoubt =
                status.doubt() == null || status.doubt().equals(theirs.status().doubt());
        return new PathState(
                mine.process().join(theirs.process(), ofFault),
                mine.target().join(theirs.target()),
                sameDoubt
                        ? status
                        : new ExitStatus(0, ExitStatus.OPEN.doubt(), status.ofFault(), status.source(), List.of()),
                mine.jump(),
                fault == null || theirs.fault() == null ? fault : fault.join(theirs.fault()),
                joinOutput(mine.output(), theirs.output()),
                new PathState.Guesses(
                        Math.max(mine.guesses().count(), theirs.guesses().count()),
                        mine.guesses().guarded() && theirs.guesses().guarded()));
    }

    private static @Nullable Text joinOutput(@Nullable Text mine, @Nullable Text theirs) {
        Text some = mine != null ? mine : theirs;
        if (some == null || (mine != null && theirs != null && mine.show().equals(theirs.show()))) {
            return some;
        }
        return PathFailure.taints(mine) || PathFailure.taints(theirs)
                ? PathFailure.output(some.span())
                : Text.of(Hole.varying("output"), some.span());
    }

    /**
     * Ends the guard of the guesses made since {@code entry}, where all their branches meet again. One that left
     * successfully, as in {@code check && exit 0}, goes on guarding the rest.
     */
    public static List<PathState> closingGuard(PathState entry, List<PathState> results) {
        boolean someLeft = false;
        boolean someGuarded = false;
        for (int i = 0; i < results.size(); i++) {
            PathState state = results.get(i);
            someLeft |= state.fault() == null
                    && !state.runsOn()
                    && !(state.jump().equals(PathState.Jump.EXIT)
                            && state.status().failed());
            someGuarded |= state.guesses().guarded();
        }
        if (someLeft || !someGuarded || entry.guesses().guarded()) {
            return results;
        }
        return map(
                results,
                state -> state.with(new PathState.Guesses(state.guesses().count(), false)));
    }
}
