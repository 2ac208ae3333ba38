package dev.failpath.source;

import java.nio.file.Path;

/**
 * What findings have in common when one edit fixes them all. Findings of one rule with equal causes are reported as one.
 * A rule that groups by something else declares a record of its own.
 */
public interface Cause {
    /** The text at one place, such as a script or a resource's header. */
    record At(Span span) implements Cause {}

    /** A whole file. */
    record File(Path path) implements Cause {}
}
