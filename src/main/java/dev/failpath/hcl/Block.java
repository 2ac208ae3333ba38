package dev.failpath.hcl;

import dev.failpath.source.Span;
import java.util.List;

/**
 * A block and its contents.
 *
 * @param header the type and the labels; in JSON, the key of the last label
 */
public record Block(String type, List<String> labels, Span header, Body body, Span span) {
    /** Hashes the place alone, so that a block is a cheap key however much it holds. */
    @Override
    public int hashCode() {
        return header.hashCode();
    }
}
