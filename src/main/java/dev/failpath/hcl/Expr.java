package dev.failpath.hcl;

import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An HCL expression. */
public sealed interface Expr {
    Span span();

    /**
     * Returns the word that is written bare or in quotes, as in {@code when = destroy}; for any other expression, an
     * empty string.
     */
    static String keyword(@Nullable Expr value) {
        if (value instanceof Variable word) {
            return word.name();
        }
        return value instanceof StringLiteral quoted ? quoted.text().chars() : "";
    }

    record NumberLiteral(BigDecimal value, Span span) implements Expr {}

    record BoolLiteral(boolean value, Span span) implements Expr {}

    record NullLiteral(Span span) implements Expr {}

    /**
     * Decoded literal text: a string with no interpolation, a bare object key, or the text between a template's
     * interpolations.
     */
    record StringLiteral(Text text, Span span) implements Expr {}

    record Variable(String name, Span span) implements Expr {}

    record Traversal(Expr base, List<Traverser> traversers, Span span) implements Expr {}

    /**
     * A function call. With {@code expandsLast}, the last argument is a list of further arguments: {@code f(list...)}.
     */
    record Call(String function, List<Expr> arguments, boolean expandsLast, Span span) implements Expr {}

    record Unary(String operator, Expr operand, Span span) implements Expr {}

    record Binary(String operator, Expr left, Expr right, Span span) implements Expr {}

    /** Both {@code a ? b : c} and the {@code if} directive of a template. */
    record Conditional(Expr condition, Expr whenTrue, Expr whenFalse, Span span) implements Expr {}

    record Tuple(List<Expr> items, Span span) implements Expr {}

    record ObjectLiteral(List<Entry> entries, Span span) implements Expr {}

    /** A {@code for} expression, which makes an object if it has a key, and otherwise a tuple. */
    record For(
            Loop loop,
            @Nullable Expr key,
            Expr value,
            boolean groups,
            @Nullable Expr filter,
            Span span) implements Expr {}

    /** A string template, whose parts are joined. */
    record Template(List<Expr> parts, Span span) implements Expr {}

    /** An interpolation, {@code ${value}}. If it is the whole of a string, it keeps the type of its value. */
    record Interpolation(Expr value, Span span) implements Expr {}

    /** The {@code for} directive of a template. */
    record Repetition(Loop loop, Expr body, Span span) implements Expr {}

    record Entry(Expr key, Expr value) {}

    record Loop(@Nullable String keyName, String valueName, Expr collection) {}

    /** One access within a traversal: an attribute, an index or a splat. */
    sealed interface Traverser {}

    record Member(String name) implements Traverser {}

    /** An index, {@code [key]}. With {@code dotted}, it is written in the legacy form {@code .0}. */
    record Index(Expr key, boolean dotted) implements Traverser {}

    /**
     * A splat. {@code [*]} applies all later traversers to each element, and the legacy {@code .*} only the dotted
     * ones.
     */
    record Splat(boolean dotted) implements Traverser {}
}
