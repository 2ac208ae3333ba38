package dev.failpath.flow;

import dev.failpath.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * A fault in one act of a rehearsal.
 *
 * @param command the command that fails; null if the act fails as a whole, before it has done anything
 * @param times how many attempts fail
 */
public record StepFailure(int step, @Nullable Span command, int times) {
    public static final int ALWAYS = Integer.MAX_VALUE;
}
