package dev.failpath.check.lint;

/** Receives the progress of a run, from any thread. */
public interface Progress {

    /** Reports that a phase, such as "checking", starts on this many modules. */
    default void begin(String work, int modules) {}

    default void advance() {}
}
