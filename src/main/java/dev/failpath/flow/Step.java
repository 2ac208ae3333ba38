package dev.failpath.flow;

import dev.failpath.source.Text;

/** One thing that a resource does to a target. */
public sealed interface Step {
    record Run(Launch launch) implements Step {}

    /** Puts a file or a folder in place, afresh on every run. */
    record Upload(Text path) implements Step {}

    /** Does something that we cannot see. */
    record Opaque(Unread reason) implements Step {}
}
