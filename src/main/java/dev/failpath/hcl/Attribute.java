package dev.failpath.hcl;

import dev.failpath.source.Span;

/** An argument of a block or a file: {@code name = value}. */
public record Attribute(String name, Span nameSpan, Expr value) {
    public Span span() {
        return nameSpan.through(value.span());
    }
}
