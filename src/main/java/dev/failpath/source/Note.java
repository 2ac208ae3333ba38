package dev.failpath.source;

/** A place with a few words: one line of a failure path, or another place with the same cause. */
public record Note(Span span, String message) {}
