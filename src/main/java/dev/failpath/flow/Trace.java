package dev.failpath.flow;

import java.util.List;

/**
 * What a script does, and what it does when one of its commands fails.
 *
 * @param commands those that run when nothing fails, in order
 * @param failures one for each command that was made to fail, in order
 * @param unread the parts that could not be followed
 */
public record Trace(List<Invocation> commands, List<Failure> failures, List<Unread> unread) {}
