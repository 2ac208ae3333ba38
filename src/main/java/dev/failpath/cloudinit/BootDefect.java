package dev.failpath.cloudinit;

import dev.failpath.source.Span;

/**
 * A fault in user data after which some of it never runs.
 *
 * @param effect what happens at boot, as a note of a failure path
 * @param failsBoot {@code cloud-init status} reports an error; otherwise there is at most a warning in the log
 */
public record BootDefect(Span span, String message, String help, String effect, boolean failsBoot) {}
