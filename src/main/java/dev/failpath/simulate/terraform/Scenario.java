package dev.failpath.simulate.terraform;

import org.jspecify.annotations.Nullable;

/**
 * A failing run and the one after it.
 *
 * @param fault null if it names a command that no script reaches
 * @param replaced the instance for {@code apply -replace}, if any
 */
public record Scenario(
        @Nullable ProvisionerFault fault,
        Operation first,
        @Nullable Integer replaced,
        Operation then) {}
