package dev.failpath.simulate.terraform;

import dev.failpath.simulate.Operation;
import org.jspecify.annotations.Nullable;

/**
 * What to simulate: a run with a fault, and the next run.
 *
 * @param fault null if the user named a command that no script reaches
 * @param replaced the index of the instance that the first run passes to {@code apply -replace}, if any
 * @param isPast the first run is the one that has left the state of the starting point, and does not start from it
 */
public record Scenario(
        @Nullable InstanceFault fault,
        Operation first,
        @Nullable Integer replaced,
        Operation then,
        boolean isPast) {
    public Scenario(@Nullable InstanceFault fault, Operation first, @Nullable Integer replaced, Operation then) {
        this(fault, first, replaced, then, false);
    }
}
