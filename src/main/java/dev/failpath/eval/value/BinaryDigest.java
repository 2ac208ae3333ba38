package dev.failpath.eval.value;

import dev.failpath.source.Hole;

/** Marks a value that is computed from the hash of a binary file. The hash is unknown, but two revisions can be told apart. */
public record BinaryDigest(int ofText) implements Hole.Mark {}
