package dev.failpath.shell;

import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adjacent parts with no blank between them, such as {@code a"$b"'c'}. */
public record Word(List<Part> parts, Span span) {
    /** One part of a word. */
    public sealed interface Part {}

    /** Characters with their quotes and escapes removed. Quoted characters have no meaning in a pattern. */
    public record Literal(Text text, boolean quoted) implements Part {}

    /** Unknown text that Terraform fills in. */
    public record Hole(Text text) implements Part {}

    public record DoubleQuoted(List<Part> parts) implements Part {}

    /**
     * {@code $name}, or {@code ${<prefix>name[index]<operator>argument}}.
     *
     * @param prefix {@code #} for the length, {@code !} for indirection, or empty
     */
    public record Parameter(
            String prefix, String name, @Nullable Word index, String operator, Word argument, Span span)
            implements Part {}

    public record CommandSubstitution(Node command, Span span) implements Part {}

    public record ProcessSubstitution(Node command, Span span) implements Part {}

    public record ArithmeticExpansion(Word expression) implements Part {}

    /** The {@code (a b)} of an assignment. */
    public record ArrayLiteral(List<Word> items) implements Part {}

    /** Returns the characters if the word is one unquoted literal, or else null. */
    public @Nullable String plain() {
        return parts.size() == 1 && parts.get(0) instanceof Literal literal && !literal.quoted()
                ? literal.text().chars()
                : null;
    }
}
