package dev.failpath.consequence;

import dev.failpath.flow.StepOutcome;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The failures that stop one step, by the position of their commands. Commands that only handle local files are left
 * out, since they hardly ever fail once a script has worked.
 */
record FatalFailures(Map<Span, Integer> positions, NavigableMap<Integer, Failure> byPosition) {
    static FatalFailures of(Trace trace, boolean ignoresErrors) {
        FatalFailures all = new FatalFailures(new HashMap<>(), new TreeMap<>());
        trace.commands().forEach(command -> all.positions.putIfAbsent(command.span(), all.positions.size()));
        for (Failure failure : ignoresErrors ? List.<Failure>of() : trace.failures()) {
            if (!failure.hangs()
                    && !failure.command().behaviour().isLocalHousekeeping()
                    && StepOutcome.of(failure, false).kind().fails()) {
                all.byPosition.putIfAbsent(all.positionOf(failure.command()), failure);
            }
        }
        return all;
    }

    Optional<Failure> nextAfter(Invocation command) {
        return Optional.ofNullable(byPosition.higherEntry(positionOf(command))).map(Map.Entry::getValue);
    }

    boolean isBefore(Invocation one, Invocation other) {
        return positionOf(one) < positionOf(other);
    }

    private int positionOf(Invocation command) {
        return positions.getOrDefault(command.span(), positions.size());
    }
}
