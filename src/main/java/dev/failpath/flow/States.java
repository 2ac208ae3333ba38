package dev.failpath.flow;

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
final class States {
    private States() {}

    /** Takes each path that is not jumping somewhere one step on. */
    static List<State> then(List<State> states, Function<State, List<State>> step) {
        if (states.size() == 1) {
            return states.get(0).runsOn() ? step.apply(states.get(0)) : states;
        }
        List<State> next = new ArrayList<>();
        for (State state : states) {
            if (state.runsOn()) {
                next.addAll(step.apply(state));
            } else {
                next.add(state);
            }
        }
        return next;
    }

    static <T, R> List<R> map(List<T> paths, Function<T, R> change) {
        List<R> changed = new ArrayList<>(paths.size());
        for (int i = 0; i < paths.size(); i++) {
            changed.add(change.apply(paths.get(i)));
        }
        return changed;
    }

    /** Joins the paths that will go on alike. */
    static List<State> merge(List<State> states) {
        if (states.size() < 2) {
            return states;
        }
        Map<Key, State> merged = new LinkedHashMap<>();
        for (State state : states) {
            merged.merge(keyOf(state), state, (mine, theirs) -> join(mine, theirs, false));
        }
        return new ArrayList<>(merged.values());
    }

    /** Paths with equal keys may be joined. */
    record Key(
            @Nullable Attempt attempt,
            Failure.@Nullable Handling handling,
            int flags,
            int retries,
            State.Jump jump,
            int code,
            Set<ShellProcess.Option> options,
            int traps) {
        @Override
        public int hashCode() {
            return (attempt == null ? 0 : attempt.number) * 64 + flags * 4 + code;
        }
    }

    static Key keyOf(State state) {
        Status status = state.status();
        PathFault fault = state.fault();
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

    static State join(State mine, State theirs, boolean ofFault) {
        PathFault fault = mine.fault();
        Status status = mine.status();
        boolean sameDoubt =
                status.doubt() == null || status.doubt().equals(theirs.status().doubt());
        return new State(
                mine.process().join(theirs.process(), ofFault),
                mine.target().join(theirs.target()),
                sameDoubt ? status : new Status(0, Status.OPEN.doubt(), status.ofFault(), status.source(), List.of()),
                mine.jump(),
                fault == null || theirs.fault() == null ? fault : fault.join(theirs.fault()),
                joinOutput(mine.output(), theirs.output()),
                new State.Guesses(
                        Math.max(mine.guesses().count(), theirs.guesses().count()),
                        mine.guesses().guarded() && theirs.guesses().guarded()));
    }

    private static @Nullable Text joinOutput(@Nullable Text mine, @Nullable Text theirs) {
        Text some = mine != null ? mine : theirs;
        if (some == null || (mine != null && theirs != null && mine.show().equals(theirs.show()))) {
            return some;
        }
        return PathFault.taints(mine) || PathFault.taints(theirs)
                ? PathFault.output(some.span())
                : Text.of(Hole.varying("output"), some.span());
    }

    /**
     * Ends the guard of the guesses made since {@code entry}, where all their branches meet again. One that left
     * successfully, as in {@code check && exit 0}, goes on guarding the rest.
     */
    static List<State> closingGuard(State entry, List<State> results) {
        boolean someLeft = false;
        boolean someGuarded = false;
        for (int i = 0; i < results.size(); i++) {
            State state = results.get(i);
            someLeft |= state.fault() == null
                    && !state.runsOn()
                    && !(state.jump().equals(State.Jump.EXIT) && state.status().failed());
            someGuarded |= state.guesses().guarded();
        }
        if (someLeft || !someGuarded || entry.guesses().guarded()) {
            return results;
        }
        return map(
                results, state -> state.with(new State.Guesses(state.guesses().count(), false)));
    }
}
