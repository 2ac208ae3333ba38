package dev.failpath.check.lint;

/** Hears how far a run has got, from any thread. */
public interface Progress {

    /** Some work on so many modules starts. */
    default void begin(String work, int modules) {}

    default void advance() {}
}
