package dev.failpath.simulate.terraform;

import dev.failpath.simulate.Operation;
import org.jspecify.annotations.Nullable;

/**
 * What to simulate: a run with a fault, and the next run.
 *
 * @param fault null if the user named a command that no script reaches
 * @param replaced the index of the instance that the first run passes to {@code apply -replace}, if any
 */
public record Scenario(
        @Nullable ProvisionerFault fault,
        Operation first,
        @Nullable Integer replaced,
        Operation then) {}
