package dev.failpath.host;

import dev.failpath.source.Note;

/**
 * When a host's script runs again.
 *
 * @param reusesMachine a rerun may find what the first run left; false if every run gets a new machine
 * @param cause what makes the script run again, as a note of a failure path
 */
public record RerunPolicy(boolean reusesMachine, Note cause) {}
