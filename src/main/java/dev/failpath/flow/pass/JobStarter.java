package dev.failpath.flow.pass;

import dev.failpath.shell.Node;
import dev.failpath.source.Span;

/** The part of a script that starts a background job. */
public sealed interface JobStarter {
    /** A list that ends in {@code &}. */
    record Ampersand(Node.Background list) implements JobStarter {}

    /** A command that detaches by other means, such as {@code setsid}, or {@code &>} under dash. */
    record Command(Span at) implements JobStarter {}
}
