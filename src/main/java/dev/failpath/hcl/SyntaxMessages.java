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
    private final Token offending;
    private final Token before;
    private final List<Token> commentOpeners = new ArrayList<>();
    private final Deque<Token> open = new ArrayDeque<>();

    /** Takes the tokens that were read, of which the last is the one that the parser rejected. */
    SyntaxMessages(Text text, List<Token> tokens) {
        this.text = text;
        this.offending = tokens.get(tokens.size() - 1);
        this.before = tokens.get(Math.max(0, tokens.size() - 2));
        for (Token token : tokens.subList(0, tokens.size() - 1)) {
            // In a heredoc `${#` starts a comment, and a later brace may close the interpolation.
            if (token.getType() == INTERPOLATION_OPEN && text.chars().startsWith("#", token.getStopIndex() + 1)) {
                commentOpeners.add(token);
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
        SyntaxException shellSyntax = shellSyntaxInTemplate();
        if (shellSyntax != null) {
            return shellSyntax;
        }
        Token inner = open.peek();
        return switch (offending.getType()) {
            case BAD_ESCAPE ->
                atOffending(
                        "`" + offending.getText() + "` is not an escape that Terraform knows",
                        "To pass the backslash on, double it: `\\" + offending.getText() + "`. Or use a heredoc,"
                                + " where a backslash is an ordinary character.");
            case BAD_NEWLINE ->
                new SyntaxException(
                        text.spanOf((inner == null ? offending : inner).getStartIndex(), offending.getStartIndex()),
                        "This quoted string does not end on its line",
                        "Close it with `\"`. For several lines, use a heredoc (`<<-EOT` ... `EOT`) or `\\n`.");
            case OPEN_COMMENT -> atOffending("This comment is never closed", "End it with `*/`.");
            case BAD_CHARACTER -> badCharacter();
            default -> offending.getType() == Token.EOF && inner != null ? neverClosed(inner) : misplaced(inner);
        };
    }

    /**
     * Explains shell or curl syntax that Terraform took for its own, such as {@code ${x:-y}} or {@code %{http_code}};
     * null if there is none. The parser may stop many lines later.
     */
    private @Nullable SyntaxException shellSyntaxInTemplate() {
        for (Token opener :
                Stream.concat(commentOpeners.stream(), open.stream()).toList()) {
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
        String character = offending.getText();
        return switch (character) {
            case "\uFFFD" -> new SyntaxException(Hcl.notUtf8(span(offending).file()));
            case "\r" -> atOffending("This line ends in a lone carriage return", "Save the file with LF line ends.");
            case "'" -> atOffending("Terraform has no single-quoted strings", "Use double quotes.");
            case "\u201C", "\u201D", "\u2018", "\u2019" ->
                atOffending("`" + character + "` is a typographic quote", "Use a plain `\"`.");
            case ";" -> atOffending("`;` does not separate anything in Terraform", "Start a new line instead.");
            case "$" ->
                atOffending("`$` has no meaning outside a string", innerQuoteHelp("Write the expression alone."));
            default ->
                atOffending(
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
        int type = offending.getType();
        int innerType = inner == null ? LBRACE : inner.getType();
        if (type == NEWLINE || type == Token.EOF) {
            return unfinishedLine(inner);
        }
        if (CLOSERS.contains(type) && (inner == null || !offending.getText().endsWith(closerOf(inner)))) {
            return inner == null ? atOffending(shown() + " closes nothing", "Remove it.") : neverClosed(inner);
        }
        if (text.chars().startsWith("<<", offending.getStartIndex())
                || text.chars().startsWith("<<", before.getStartIndex())) {
            return atOffending(
                    "This is not a valid start of a heredoc",
                    "Write `<<EOT` or `<<-EOT`, with no quotes, and nothing after it on the line, not even a blank.");
        }
        if (innerType == INTERPOLATION_OPEN) {
            return atOffending(
                    shown() + " does not belong in this interpolation",
                    "`${...}` holds one Terraform expression. To pass `${` on to the shell, write `$${`.");
        }
        if (innerType == QUOTE_OPEN) {
            return atOffending("A block's label cannot be computed", "Write the label as plain text.");
        }
        boolean afterValue =
                CLOSERS.contains(before.getType()) || before.getType() == NAME || before.getType() == NUMBER;
        boolean startsValue = OPENERS.contains(type) || type == NAME || type == NUMBER;
        if (afterValue && startsValue && (innerType == LBRACK || innerType == LPAREN)) {
            return atOffending("A comma is missing before this", innerQuoteHelp("Put `,` between the items."));
        }
        if (type == COMMA && innerType == LBRACE && afterValue) {
            return atOffending("Arguments of a block are not separated by commas", "Give each one a line of its own.");
        }
        return atOffending(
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

    /**
     * Returns help on escaping a quote if the rejected token touches the end of a string, since it was most likely
     * meant to be inside.
     */
    private String innerQuoteHelp(String otherwise) {
        boolean touchesString =
                before.getType() == QUOTE_CLOSE && before.getStopIndex() + 1 == offending.getStartIndex();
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
        return "`" + offending.getText().strip() + "`";
    }

    private SyntaxException atOffending(String message, String help) {
        return new SyntaxException(span(offending), message, help);
    }

    private Span span(Token token) {
        return text.spanOf(token.getStartIndex(), token.getStopIndex() + 1);
    }
}
