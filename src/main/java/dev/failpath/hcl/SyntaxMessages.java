package dev.failpath.hcl;

import static dev.failpath.hcl.grammar.HclLexer.ASSIGN;
import static dev.failpath.hcl.grammar.HclLexer.BAD_CHARACTER;
import static dev.failpath.hcl.grammar.HclLexer.BAD_ESCAPE;
import static dev.failpath.hcl.grammar.HclLexer.BAD_NEWLINE;
import static dev.failpath.hcl.grammar.HclLexer.COMMA;
import static dev.failpath.hcl.grammar.HclLexer.DIRECTIVE_OPEN;
import static dev.failpath.hcl.grammar.HclLexer.HEREDOC_CLOSE;
import static dev.failpath.hcl.grammar.HclLexer.HEREDOC_OPEN;
import static dev.failpath.hcl.grammar.HclLexer.INTERPOLATION_OPEN;
import static dev.failpath.hcl.grammar.HclLexer.LBRACE;
import static dev.failpath.hcl.grammar.HclLexer.LBRACK;
import static dev.failpath.hcl.grammar.HclLexer.LPAREN;
import static dev.failpath.hcl.grammar.HclLexer.NAME;
import static dev.failpath.hcl.grammar.HclLexer.NEWLINE;
import static dev.failpath.hcl.grammar.HclLexer.NUMBER;
import static dev.failpath.hcl.grammar.HclLexer.OPEN_COMMENT;
import static dev.failpath.hcl.grammar.HclLexer.QUOTE_CLOSE;
import static dev.failpath.hcl.grammar.HclLexer.QUOTE_OPEN;
import static dev.failpath.hcl.grammar.HclLexer.RBRACE;
import static dev.failpath.hcl.grammar.HclLexer.RBRACK;
import static dev.failpath.hcl.grammar.HclLexer.RPAREN;
import static dev.failpath.hcl.grammar.HclLexer.TEMPLATE_CLOSE;

import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Says in plain words why the parser stopped, from the token that stopped it and the brackets that were open. */
final class SyntaxMessages {
    private static final Pattern SHELL_EXPANSION =
            Pattern.compile("\\$\\{(?:[#!]\\w|[@*#?]|\\w+(?::|\\[[@*]]|[#%/^,=@]|[-+?]\\W*[}$\"]))[^}\\n]{0,80}}");
    private static final Pattern BRACED = Pattern.compile("[$%]\\{[^}\\n]{0,80}}");
    private static final Set<Integer> OPENERS =
            Set.of(LBRACE, LBRACK, LPAREN, QUOTE_OPEN, HEREDOC_OPEN, INTERPOLATION_OPEN, DIRECTIVE_OPEN);
    private static final Set<Integer> CLOSERS =
            Set.of(RBRACE, RBRACK, RPAREN, QUOTE_CLOSE, HEREDOC_CLOSE, TEMPLATE_CLOSE);

    private final Text text;
    private final Token fault;
    private final Token before;
    private final List<Token> suspects = new ArrayList<>();
    private final Deque<Token> open = new ArrayDeque<>();

    /** The last token is the one that did not fit. */
    SyntaxMessages(Text text, List<Token> tokens) {
        this.text = text;
        this.fault = tokens.get(tokens.size() - 1);
        this.before = tokens.get(Math.max(0, tokens.size() - 2));
        for (Token token : tokens.subList(0, tokens.size() - 1)) {
            // In a heredoc `${#` starts a comment, and a later brace may close the interpolation.
            if (token.getType() == INTERPOLATION_OPEN && text.chars().startsWith("#", token.getStopIndex() + 1)) {
                suspects.add(token);
            }
            if (OPENERS.contains(token.getType())) {
                open.push(token);
            } else if (CLOSERS.contains(token.getType())) {
                open.poll();
            }
        }
    }

    static SyntaxException setTwice(Attribute second) {
        return new SyntaxException(
                second.nameSpan(), "`" + second.name() + "` is set twice in this block", "Keep one of the two.");
    }

    SyntaxException explain() {
        SyntaxException habit = shellHabit();
        if (habit != null) {
            return habit;
        }
        Token inner = open.peek();
        return switch (fault.getType()) {
            case BAD_ESCAPE ->
                atFault(
                        "`" + fault.getText() + "` is not an escape that Terraform knows",
                        "To pass the backslash on, double it: `\\" + fault.getText() + "`. Or use a heredoc,"
                                + " where a backslash is an ordinary character.");
            case BAD_NEWLINE ->
                new SyntaxException(
                        text.spanOf((inner == null ? fault : inner).getStartIndex(), fault.getStartIndex()),
                        "This quoted string does not end on its line",
                        "Close it with `\"`. For several lines, use a heredoc (`<<-EOT` ... `EOT`) or `\\n`.");
            case OPEN_COMMENT -> atFault("This comment is never closed", "End it with `*/`.");
            case BAD_CHARACTER -> badCharacter();
            default -> fault.getType() == Token.EOF && inner != null ? neverClosed(inner) : misplaced(inner);
        };
    }

    /** Shell and curl use the same braces as templates do, and the fault may surface lines later. */
    private @Nullable SyntaxException shellHabit() {
        for (Token opener : Stream.concat(suspects.stream(), open.stream()).toList()) {
            boolean unknownDirective = opener.getType() == DIRECTIVE_OPEN && opener.equals(before);
            Matcher written = (unknownDirective ? BRACED : SHELL_EXPANSION)
                    .matcher(text.chars())
                    .region(opener.getStartIndex(), text.length());
            if (written.lookingAt()) {
                String shown = written.group();
                return new SyntaxException(
                        text.spanOf(written.start(), written.end()),
                        "Terraform reads `" + shown + "` as its own "
                                + (unknownDirective ? "template directive" : "interpolation") + ", and it is not one",
                        "To pass it on to the " + (unknownDirective ? "command" : "shell") + ", write `"
                                + shown.charAt(0) + shown + "`.");
            }
        }
        return null;
    }

    private SyntaxException badCharacter() {
        String character = fault.getText();
        return switch (character) {
            case "\uFFFD" -> new SyntaxException(Hcl.notUtf8(span(fault).file()));
            case "\r" -> atFault("This line ends in a lone carriage return", "Save the file with LF line ends.");
            case "'" -> atFault("Terraform has no single-quoted strings", "Use double quotes.");
            case "\u201C", "\u201D", "\u2018", "\u2019" ->
                atFault("`" + character + "` is a typographic quote", "Use a plain `\"`.");
            case ";" -> atFault("`;` does not separate anything in Terraform", "Start a new line instead.");
            case "$" -> atFault("`$` has no meaning outside a string", innerQuoteHelp("Write the expression alone."));
            default ->
                atFault(
                        character.charAt(0) > ' ' && character.charAt(0) < 0x7F
                                ? "`" + character + "` has no meaning here"
                                : "The character U+%04X is not allowed here".formatted(character.codePointAt(0)),
                        innerQuoteHelp("Remove it, or put it inside a string."));
        };
    }

    private SyntaxException neverClosed(Token opener) {
        String shown = opener.getText().strip();
        if (opener.getType() == HEREDOC_OPEN) {
            return new SyntaxException(
                    text.spanOf(opener.getStartIndex(), opener.getStartIndex() + shown.length()),
                    "This heredoc is never closed",
                    "End it with `" + shown.replaceFirst("^<<-?", "") + "` alone on a line, with nothing after it.");
        }
        return new SyntaxException(
                span(opener), "This `" + shown + "` is never closed", "Add the missing `" + closerOf(opener) + "`.");
    }

    private SyntaxException misplaced(@Nullable Token inner) {
        int type = fault.getType();
        int innerType = inner == null ? LBRACE : inner.getType();
        if (type == NEWLINE || type == Token.EOF) {
            return unfinishedLine(inner);
        }
        if (CLOSERS.contains(type) && (inner == null || !fault.getText().endsWith(closerOf(inner)))) {
            return inner == null ? atFault(shown() + " closes nothing", "Remove it.") : neverClosed(inner);
        }
        if (text.chars().startsWith("<<", fault.getStartIndex())
                || text.chars().startsWith("<<", before.getStartIndex())) {
            return atFault(
                    "This is not a valid start of a heredoc",
                    "Write `<<EOT` or `<<-EOT`, with no quotes, and nothing after it on the line, not even a blank.");
        }
        if (innerType == INTERPOLATION_OPEN) {
            return atFault(
                    shown() + " does not belong in this interpolation",
                    "`${...}` holds one Terraform expression. To pass `${` on to the shell, write `$${`.");
        }
        if (innerType == QUOTE_OPEN) {
            return atFault("A block's label cannot be computed", "Write the label as plain text.");
        }
        boolean afterValue =
                CLOSERS.contains(before.getType()) || before.getType() == NAME || before.getType() == NUMBER;
        boolean startsValue = OPENERS.contains(type) || type == NAME || type == NUMBER;
        if (afterValue && startsValue && (innerType == LBRACK || innerType == LPAREN)) {
            return atFault("A comma is missing before this", innerQuoteHelp("Put `,` between the items."));
        }
        if (type == COMMA && innerType == LBRACE && afterValue) {
            return atFault("Arguments of a block are not separated by commas", "Give each one a line of its own.");
        }
        return atFault(
                shown() + " is not expected here",
                innerQuoteHelp(
                        afterValue
                                ? "Each argument, and the closing brace of a block, needs a line of its own."
                                : "Something is missing before it, or it is one too many."));
    }

    private SyntaxException unfinishedLine(@Nullable Token inner) {
        if (before.getType() == ASSIGN) {
            return new SyntaxException(
                    span(before), "This argument has no value", "Start the value on the same line as the `=`.");
        }
        if (inner != null
                && text.chars().lastIndexOf('\n', before.getStartIndex()) < inner.getStartIndex()
                && CLOSERS.contains(before.getType())) {
            return new SyntaxException(
                    span(before),
                    "A block that starts on one line with its argument must end on that line",
                    "Start a new line after the `{`.");
        }
        return new SyntaxException(
                span(before),
                "This line ends too early",
                "An argument needs `= value` and a block needs `{` on the same line."
                        + " To continue an expression on the next line, put it in parentheses.");
    }

    /** Text that touches the end of a string was most likely meant to be inside it. */
    private String innerQuoteHelp(String otherwise) {
        boolean touchesString = before.getType() == QUOTE_CLOSE && before.getStopIndex() + 1 == fault.getStartIndex();
        return touchesString ? "The `\"` before it ends the string. To keep a quote inside, write `\\\"`." : otherwise;
    }

    private static String closerOf(Token opener) {
        return switch (opener.getType()) {
            case LBRACK -> "]";
            case LPAREN -> ")";
            case QUOTE_OPEN -> "\"";
            default -> "}";
        };
    }

    private String shown() {
        return "`" + fault.getText().strip() + "`";
    }

    private SyntaxException atFault(String message, String help) {
        return new SyntaxException(span(fault), message, help);
    }

    private Span span(Token token) {
        return text.spanOf(token.getStartIndex(), token.getStopIndex() + 1);
    }
}
