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

/** Operations on the list of paths at one point of a script, including the joins that keep the list short. */
public final class PathStates {
    private PathStates() {}

    /** Applies the function to each path that is not jumping, as after {@code exit} or {@code break}. */
    public static List<PathState> flatMap(List<PathState> states, Function<PathState, List<PathState>> command) {
        if (states.size() == 1) {
            return states.get(0).fallsThrough() ? command.apply(states.get(0)) : states;
        }
        List<PathState> next = new ArrayList<>();
        for (PathState state : states) {
            if (state.fallsThrough()) {
                next.addAll(command.apply(state));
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

    /** Joins the paths that have equal {@link Key}s. */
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

    /** What two paths must have in common to be joined: all that decides where the script goes next. */
    public record Key(
            @Nullable InjectedFailure injected,
            Failure.@Nullable Handling handling,
            boolean statusIsOfFailure,
            boolean statusIsDecided,
            boolean exhausted,
            boolean guessed,
            boolean presumes,
            int retries,
            PathState.Jump jump,
            int code,
            Set<ShellProcess.Option> options,
            int traps) {
        /** Hashes only the cheap components, since every merge hashes every path. */
        @Override
        public int hashCode() {
            return (injected == null ? 0 : injected.number) * 64
                    + (statusIsDecided ? 8 : 0)
                    + (statusIsOfFailure ? 4 : 0)
                    + code;
        }
    }

    public static Key keyOf(PathState state) {
        ExitStatus status = state.status();
        PathFailure failure = state.failure();
        return new Key(
                failure == null ? null : failure.injected(),
                failure == null ? null : failure.handling(),
                status.ofFailure(),
                status.uncertainty() == null,
                failure != null && failure.exhausted(),
                failure != null && failure.guessed(),
                failure != null && failure.presumes(),
                failure == null ? 0 : failure.retries(),
                state.jump(),
                status.code(),
                state.process().options(),
                state.process().traps().size());
    }

    public static PathState join(PathState mine, PathState theirs, boolean ofFailure) {
        PathFailure failure = mine.failure();
        ExitStatus status = mine.status();
        boolean sameUncertainty = status.uncertainty() == null
                || status.uncertainty().equals(theirs.status().uncertainty());
        return new PathState(
                mine.process().join(theirs.process(), ofFailure),
                mine.machine().join(theirs.machine()),
                sameUncertainty
                        ? status
                        : new ExitStatus(
                                0, ExitStatus.OPEN.uncertainty(), status.ofFailure(), status.source(), List.of()),
                mine.jump(),
                failure == null || theirs.failure() == null ? failure : failure.join(theirs.failure()),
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
        return FailureTaint.isIn(mine) || FailureTaint.isIn(theirs)
                ? FailureTaint.output(some.span())
                : Text.of(Hole.varying("output"), some.span());
    }

    /**
     * Ends the guard of the guesses made since {@code entry}, where all their branches meet again. If a branch left
     * successfully, as in {@code check && exit 0}, the guess goes on guarding the rest of the script.
     */
    public static List<PathState> closingGuard(PathState entry, List<PathState> results) {
        boolean someLeft = false;
        boolean someGuarded = false;
        for (int i = 0; i < results.size(); i++) {
            PathState state = results.get(i);
            someLeft |= state.failure() == null
                    && !state.fallsThrough()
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
