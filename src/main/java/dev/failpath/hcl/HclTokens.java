package dev.failpath.hcl;

import dev.failpath.hcl.grammar.HclLexer;
import dev.failpath.source.FileProblem;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Extends the generated lexer with the decisions that depend on the open brackets: which newlines count, what a brace
 * closes, and where a heredoc ends.
 */
final class HclTokens extends HclLexer {
    private static final int DEEPEST_NESTING = 256;
    private static final int MOST_TOKENS = 1_000_000;
    private static final int MOST_OPERATORS = 20_000;

    private enum Bracket {
        BLOCK,
        OBJECT,
        /** Parentheses, brackets and {@code for} expressions, in which newlines are blanks. */
        FREE,
        INTERPOLATION,
        HEREDOC
    }

    private final Text text;
    private final boolean wholeTemplate;
    private final Deque<Bracket> open = new ArrayDeque<>();
    private final Deque<String> heredocMarkers = new ArrayDeque<>();
    private @Nullable Token waiting;
    private int previous = Token.INVALID_TYPE;
    private boolean inArgument;
    private int tokens;
    private int operators;

    // ANTLRInputStream is deprecated, but its replacements count code points, and spans count UTF-16 units.
    @SuppressWarnings("deprecation")
    HclTokens(Text text, boolean wholeTemplate) {
        super(new org.antlr.v4.runtime.ANTLRInputStream(text.chars()));
        this.text = text;
        this.wholeTemplate = wholeTemplate;
        if (wholeTemplate) {
            mode(RAW);
        }
    }

    @Override
    public Token nextToken() {
        Token token;
        do {
            token = waiting != null ? waiting : super.nextToken();
            waiting = null;
        } while (token.getType() == NEWLINE && !newlineCounts());
        if (++tokens > MOST_TOKENS) {
            throw pastLimit(token, "has more than the limit of " + MOST_TOKENS + " tokens", "Split it.");
        }
        token = classify((CommonToken) token);
        previous = token.getType();
        return token;
    }

    private boolean newlineCounts() {
        Bracket inner = open.peek();
        if (inner == Bracket.OBJECT) {
            return previous != NEWLINE && previous != LBRACE && previous != COMMA;
        }
        return previous != NEWLINE && (inner == null || inner == Bracket.BLOCK);
    }

    private Token classify(CommonToken token) {
        boolean inBody = open.isEmpty() || open.peek() == Bracket.BLOCK;
        switch (token.getType()) {
            case ASSIGN -> inArgument = true;
            case NEWLINE -> {
                inArgument &= !inBody;
                operators = inBody ? 0 : operators;
            }
            case PLUS, MINUS, STAR, SLASH, PERCENT, NOT, AND, OR, EQUALITY, COMPARISON, QUESTION, DIRECTIVE_OPEN -> {
                countOperator(token);
                if (token.getType() == DIRECTIVE_OPEN) {
                    enter(Bracket.INTERPOLATION, token);
                }
            }
            case LPAREN, LBRACK -> enter(Bracket.FREE, token);
            case LBRACE ->
                enter(inBody && !inArgument ? Bracket.BLOCK : opensFor(token) ? Bracket.FREE : Bracket.OBJECT, token);
            case INTERPOLATION_OPEN -> enter(Bracket.INTERPOLATION, token);
            case HEREDOC_OPEN -> {
                enter(Bracket.HEREDOC, token);
                String marker = token.getText().strip();
                heredocMarkers.push(marker.substring(marker.startsWith("<<-") ? 3 : 2));
            }
            case RPAREN, RBRACK, RBRACE, STRIP_RBRACE -> leave(token);
            case TEXT -> closeHeredocAt(token);
            case NAME -> rejectOddCharacter(token);
            case Token.EOF -> {
                if (!wholeTemplate && open.isEmpty() && _mode == DEFAULT_MODE && previous != NEWLINE) {
                    waiting = token;
                    return newlineAt(token.getStartIndex());
                }
            }
            default -> {}
        }
        return token;
    }

    /** Prepares the lexer for an expression that stands alone, in which a brace cannot open a block. */
    HclTokens insideArgument() {
        inArgument = true;
        return this;
    }

    private void enter(Bracket bracket, Token token) {
        open.push(bracket);
        if (open.size() > DEEPEST_NESTING) {
            throw pastLimit(
                    token,
                    "nests deeper than the limit of " + DEEPEST_NESTING + " levels",
                    "Move the inner parts into locals.");
        }
    }

    /** Counts an operator against the limit, since a chain of operators nests deeply without any bracket. */
    private void countOperator(Token token) {
        if (++operators > MOST_OPERATORS) {
            throw pastLimit(
                    token,
                    "has more than the limit of " + MOST_OPERATORS + " operators and directives in one value",
                    "Split the value into locals.");
        }
    }

    private SyntaxException pastLimit(Token token, String reason, String help) {
        return new SyntaxException(
                FileProblem.unread(text.spanOf(token.getStartIndex(), token.getStopIndex() + 1), reason, help));
    }

    private void leave(CommonToken token) {
        if (open.peek() != Bracket.INTERPOLATION) {
            open.poll();
        } else if (token.getType() == RBRACE || token.getType() == STRIP_RBRACE) {
            open.pop();
            token.setType(TEMPLATE_CLOSE);
            popMode();
        }
    }

    private void closeHeredocAt(CommonToken token) {
        int start = token.getStartIndex();
        int end = token.getStopIndex() + 1;
        String chars = text.chars();
        boolean wholeLine = open.peek() == Bracket.HEREDOC
                && chars.charAt(start - 1) == '\n'
                && (chars.charAt(end - 1) == '\n' || end == chars.length());
        if (wholeLine && chars.substring(start, end).strip().equals(heredocMarkers.peek())) {
            open.pop();
            heredocMarkers.pop();
            popMode();
            token.setStopIndex(start + token.getText().stripTrailing().length() - 1);
            token.setType(HEREDOC_CLOSE);
            waiting = newlineAt(end - 1);
        }
    }

    private Token newlineAt(int offset) {
        return new CommonToken(_tokenFactorySourcePair, NEWLINE, DEFAULT_TOKEN_CHANNEL, offset, offset - 1);
    }

    /** Whether the first word after this brace, past blanks and comments, is {@code for}. */
    private boolean opensFor(Token brace) {
        String chars = text.chars();
        int at = brace.getStopIndex() + 1;
        while (at < chars.length()) {
            if (Character.isWhitespace(chars.charAt(at))) {
                at++;
            } else if (chars.startsWith("#", at) || chars.startsWith("//", at)) {
                at = after("\n", at);
            } else if (chars.startsWith("/*", at)) {
                at = after("*/", at + 2);
            } else {
                break;
            }
        }
        return chars.startsWith("for", at) && at + 3 < chars.length() && !continuesName(chars.codePointAt(at + 3));
    }

    private int after(String closer, int from) {
        int found = text.chars().indexOf(closer, from);
        return found < 0 ? text.length() : found + closer.length();
    }

    private void rejectOddCharacter(CommonToken token) {
        String chars = text.chars();
        for (int at = token.getStartIndex(); at <= token.getStopIndex(); at++) {
            if (chars.charAt(at) >= 0x80) {
                int character = chars.codePointAt(at);
                int last = at + Character.charCount(character) - 1;
                if (!continuesName(character)) {
                    token.setType(BAD_CHARACTER);
                    token.setStartIndex(at);
                    token.setStopIndex(last);
                    return;
                }
                at = last;
            }
        }
    }

    private static boolean continuesName(int character) {
        return character == '-'
                || (Character.isUnicodeIdentifierPart(character) && !Character.isIdentifierIgnorable(character));
    }
}
