package dev.failpath.hcl;

import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An HCL expression. */
public sealed interface Expr {
    Span span();

    /** A bare or quoted word. Empty for any other expression. */
    static String keyword(@Nullable Expr value) {
        if (value instanceof Variable word) {
            return word.name();
        }
        return value instanceof StringLiteral quoted ? quoted.text().chars() : "";
    }

    record NumberLiteral(BigDecimal value, Span span) implements Expr {}

    record BoolLiteral(boolean value, Span span) implements Expr {}

    record NullLiteral(Span span) implements Expr {}

    /** Decoded characters: a string with no interpolation, a bare object key, or a stretch of a template. */
    record StringLiteral(Text text, Span span) implements Expr {}

    record Variable(String name, Span span) implements Expr {}

    record Traversal(Expr base, List<Traverser> traversers, Span span) implements Expr {}

    /** With {@code expandsLast}, the last argument is a list of further arguments. */
    record Call(String function, List<Expr> arguments, boolean expandsLast, Span span) implements Expr {}

    record Unary(String operator, Expr operand, Span span) implements Expr {}

    record Binary(String operator, Expr left, Expr right, Span span) implements Expr {}

    /** Both {@code a ? b : c} and the {@code if} directive of a template. */
    record Conditional(Expr condition, Expr whenTrue, Expr whenFalse, Span span) implements Expr {}

    record Tuple(List<Expr> items, Span span) implements Expr {}

    record ObjectLiteral(List<Entry> entries, Span span) implements Expr {}

    /** Makes an object if it has a key, and a tuple if not. */
    record For(
            Loop loop,
            @Nullable Expr key,
            Expr value,
            boolean groups,
            @Nullable Expr filter,
            Span span) implements Expr {}

    /** Parts that are joined into a string. */
    record Template(List<Expr> parts, Span span) implements Expr {}

    /** {@code ${value}}. As the whole of a string it keeps the type of its value. */
    record Interpolation(Expr value, Span span) implements Expr {}

    /** The {@code for} directive of a template. */
    record Repetition(Loop loop, Expr body, Span span) implements Expr {}

    record Entry(Expr key, Expr value) {}

    record Loop(@Nullable String keyName, String valueName, Expr collection) {}

    /** One move from a value to a part of it. */
    sealed interface Traverser {}

    record Member(String name) implements Traverser {}

    /** With {@code dotted}, it is the old form {@code .0}. */
    record Index(Expr key, boolean dotted) implements Traverser {}

    /** {@code [*]} takes all later steps to each element; the dotted {@code .*} takes only dotted ones. */
    record Splat(boolean dotted) implements Traverser {}
}
