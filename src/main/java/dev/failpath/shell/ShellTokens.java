package dev.failpath.shell;

import dev.failpath.shell.grammar.ShellLexer;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/**
 * The shell's lexer. It adds to the generated one what depends on the position in a command: word ends, reserved words
 * and newlines.
 */
final class ShellTokens extends ShellLexer {
    private static final int DEEPEST_NESTING = 200;
    private static final Pattern EMPTY_PARENS = Pattern.compile("[ \\t]*\\([ \\t]*\\)");
    private static final Pattern FUNCTION_NAME = Pattern.compile("[ \\t]+[^\\s(){};]+(?:[ \\t]*\\([ \\t]*\\))?");
    private static final Map<String, Integer> RESERVED = Map.ofEntries(
            Map.entry("if", IF),
            Map.entry("then", THEN),
            Map.entry("elif", ELIF),
            Map.entry("else", ELSE),
            Map.entry("fi", FI),
            Map.entry("while", WHILE),
            Map.entry("until", UNTIL),
            Map.entry("for", FOR),
            Map.entry("select", FOR),
            Map.entry("do", DO),
            Map.entry("done", DONE),
            Map.entry("case", CASE),
            Map.entry("esac", ESAC),
            Map.entry("{", LBRACE),
            Map.entry("}", RBRACE),
            Map.entry("!", BANG),
            Map.entry("[[", TEST_OPEN));

    /** The role that the next word has. */
    private enum Expect {
        COMMAND,
        ARGUMENT,
        FOR_VARIABLE,
        FOR_IN,
        CASE_SUBJECT,
        CASE_IN,
        FIRST_PATTERN,
        PATTERN,
        TEST,
        REGEX,
        ARRAY_ITEM
    }

    /** The lexer's state for the script, or for one {@code $( )} in it, which starts afresh. */
    private static final class Frame {
        Expect expect;
        boolean inWord;
        boolean newlineEndsCommand;
        int subshells;
        /**
         * Counts the open parentheses that are part of a word, as in a regular expression or the pattern {@code
         * @(a|b)}.
         */
        int wordParens;

        Frame(Expect expect) {
            this.expect = expect;
        }
    }

    private final Text text;
    private final String chars;
    private final Heredocs heredocs;
    private final Deque<Frame> outer = new ArrayDeque<>();
    private final Deque<Token> ready = new ArrayDeque<>();
    private Frame frame = new Frame(Expect.COMMAND);
    private int compounds;
    private final List<Interval> comments = new ArrayList<>();

    // ANTLRInputStream is deprecated, but its replacements count code points, and spans count UTF-16 units.
    @SuppressWarnings("deprecation")
    ShellTokens(Text text, Heredocs heredocs) {
        super(new org.antlr.v4.runtime.ANTLRInputStream(text.chars()));
        this.text = text;
        this.chars = text.chars();
        this.heredocs = heredocs;
    }

    @Override
    public Token nextToken() {
        while (ready.isEmpty()) {
            boolean betweenWords = _mode == DEFAULT_MODE;
            CommonToken token = (CommonToken) super.nextToken();
            if (betweenWords) {
                classify(token);
            } else {
                emitPart(token);
            }
            if (_modeStack.size() + compounds + frame.subshells > DEEPEST_NESTING) {
                throw new SyntaxException(
                        text.spanOf(token.getStartIndex(), token.getStopIndex() + 1),
                        "it nests deeper than the limit of " + DEEPEST_NESTING + " levels",
                        "Move the inner parts into functions.");
            }
        }
        return ready.remove();
    }

    /** Returns the comments that the lexer has passed so far. */
    List<Span> comments() {
        return comments.stream()
                .map(comment -> text.spanOf(comment.a, comment.b))
                .toList();
    }

    private void classify(CommonToken token) {
        switch (token.getType()) {
            case LITERAL -> {
                if (frame.inWord || !isSpecialWord(token)) {
                    continueWord(token);
                }
            }
            case BLANK, NEWLINE, AND, OR, PIPE, SEMI, AMP, CASE_END, LPAREN, RPAREN, HEREDOC, REDIRECT -> {
                if (opensArray(token)) {
                    token.setType(ARRAY_OPEN);
                    pushMode(DEFAULT_MODE);
                    continueWord(token);
                } else if (belongsToWord(token)) {
                    token.setType(LITERAL);
                    continueWord(token);
                } else {
                    endWord(token);
                    operator(token);
                }
            }
            case Token.EOF -> {
                endWord(token);
                ready.add(token);
            }
            default -> continueWord(token);
        }
    }

    private void continueWord(CommonToken token) {
        frame.inWord = true;
        emitPart(token);
    }

    private void emitPart(CommonToken token) {
        int type = token.getType();
        if (type == SUBSTITUTION_OPEN && takesArithmetic(token, token.getStartIndex() + 1)) {
            popMode();
            token.setType(ARITHMETIC);
        } else if (type == SUBSTITUTION_OPEN || type == PROCESS_OPEN || type == ARRAY_OPEN) {
            outer.push(frame);
            frame = new Frame(type == ARRAY_OPEN ? Expect.ARRAY_ITEM : Expect.COMMAND);
        }
        ready.add(token);
    }

    private void endWord(Token next) {
        if (!frame.inWord) {
            return;
        }
        int at = next.getStartIndex();
        ready.add(new CommonToken(_tokenFactorySourcePair, WORD_END, DEFAULT_TOKEN_CHANNEL, at, at - 1));
        frame.inWord = false;
        frame.expect = switch (frame.expect) {
            case COMMAND -> Expect.ARGUMENT;
            case FOR_VARIABLE -> Expect.FOR_IN;
            case CASE_SUBJECT -> Expect.CASE_IN;
            case FIRST_PATTERN -> Expect.PATTERN;
            case TEST, REGEX -> chars.startsWith("=~", at - 2) ? Expect.REGEX : Expect.TEST;
            default -> frame.expect;
        };
        frame.newlineEndsCommand = frame.expect == Expect.ARGUMENT;
    }

    private boolean opensArray(Token token) {
        return token.getType() == LPAREN && frame.inWord && !inTest() && chars.charAt(token.getStartIndex() - 1) == '=';
    }

    private boolean belongsToWord(Token token) {
        int type = token.getType();
        boolean extendedGlob = frame.inWord && "@?*+!".indexOf(chars.charAt(token.getStartIndex() - 1)) >= 0;
        if (type == LPAREN && (frame.wordParens > 0 || frame.expect == Expect.REGEX || extendedGlob)) {
            frame.wordParens++;
            return true;
        }
        if (frame.wordParens > 0) {
            frame.wordParens -= type == RPAREN ? 1 : 0;
            return true;
        }
        return (type == PIPE && frame.expect == Expect.REGEX) || (type == REDIRECT && inTest());
    }

    private boolean inTest() {
        return frame.expect == Expect.TEST || frame.expect == Expect.REGEX;
    }

    private void operator(CommonToken token) {
        boolean inPattern = frame.expect == Expect.FIRST_PATTERN || frame.expect == Expect.PATTERN;
        switch (token.getType()) {
            case BLANK -> {}
            case NEWLINE -> {
                getInputStream().seek(heredocs.readBodies(token.getStopIndex() + 1));
                if (frame.newlineEndsCommand) {
                    emit(token, Expect.COMMAND, false);
                }
            }
            case HEREDOC -> {
                heredocs.expect(token);
                emit(token, frame.expect, true);
            }
            case REDIRECT -> emit(token, Expect.ARGUMENT, false);
            case CASE_END -> emit(token, Expect.FIRST_PATTERN, false);
            case LPAREN -> openParen(token, inPattern);
            case RPAREN -> closeParen(token, inPattern);
            default -> emit(token, inTest() ? Expect.TEST : inPattern ? Expect.PATTERN : Expect.COMMAND, false);
        }
    }

    private void openParen(CommonToken token, boolean inPattern) {
        if (inPattern || inTest()) {
            emit(token, inPattern ? Expect.PATTERN : Expect.TEST, false);
        } else if (takesArithmetic(token, token.getStartIndex())) {
            token.setType(ARITHMETIC_COMMAND);
            emit(token, Expect.COMMAND, true);
        } else {
            frame.subshells++;
            emit(token, Expect.COMMAND, false);
        }
    }

    private void closeParen(CommonToken token, boolean inPattern) {
        if (inPattern || inTest()) {
            emit(token, inPattern ? Expect.COMMAND : Expect.TEST, false);
        } else if (frame.subshells > 0 || outer.isEmpty()) {
            frame.subshells--;
            emit(token, Expect.COMMAND, true);
        } else {
            token.setType(SUBSTITUTION_CLOSE);
            ready.add(token);
            frame = outer.pop();
            popMode();
        }
    }

    /** {@code ((} is arithmetic if its inner parenthesis closes right before the outer one, as in bash. */
    private boolean takesArithmetic(CommonToken token, int firstParen) {
        if (!chars.startsWith("((", firstParen)) {
            return false;
        }
        int depth = 1;
        int at = firstParen + 2;
        for (; at < chars.length() && depth > 0; at++) {
            depth += chars.charAt(at) == '(' ? 1 : chars.charAt(at) == ')' ? -1 : 0;
        }
        boolean closesTwice = depth == 0 && chars.startsWith(")", at);
        if (closesTwice) {
            extend(token, at + 1);
        }
        return closesTwice;
    }

    /**
     * Handles a literal at the start of a word if it is a comment, a descriptor, a reserved word or a function's head.
     * Returns whether it was.
     */
    private boolean isSpecialWord(CommonToken token) {
        String word = token.getText();
        int end = token.getStopIndex() + 1;
        if (word.startsWith("#")) {
            int lineEnd = chars.indexOf('\n', end);
            getInputStream().seek(lineEnd < 0 ? chars.length() : lineEnd);
            comments.add(new Interval(token.getStartIndex(), getInputStream().index()));
            return true;
        }
        char next = end < chars.length() ? chars.charAt(end) : '\n';
        if ((next == '<' || next == '>') && !inTest() && word.matches("\\d{1,3}|\\{\\w+}")) {
            token.setType(DESCRIPTOR);
            ready.add(token);
            return true;
        }
        if (" \t\n;&|()<>".indexOf(next) < 0 && !chars.startsWith("\\\n", end)) {
            return false;
        }
        return switch (frame.expect) {
            case COMMAND -> startsCommand(token, word, end);
            case FOR_IN -> reserve(token, "in", IN, Expect.ARGUMENT) || reserve(token, "do", DO, Expect.COMMAND);
            case CASE_IN -> reserve(token, "in", IN, Expect.FIRST_PATTERN);
            case FIRST_PATTERN -> reserve(token, "esac", ESAC, Expect.COMMAND);
            case TEST -> reserve(token, "]]", TEST_CLOSE, Expect.COMMAND) || reserve(token, "!", BANG, Expect.TEST);
            default -> false;
        };
    }

    private boolean startsCommand(CommonToken token, String word, int end) {
        Integer reserved = RESERVED.get(word);
        if (reserved != null) {
            Expect next =
                    switch (reserved) {
                        case FOR -> Expect.FOR_VARIABLE;
                        case CASE -> Expect.CASE_SUBJECT;
                        case TEST_OPEN -> Expect.TEST;
                        default -> Expect.COMMAND;
                    };
            return reserve(token, word, reserved, next);
        }
        if (word.equals("time") && chars.startsWith(" ", end) && !chars.startsWith(" -", end)) {
            return true;
        }
        Matcher head = (word.equals("function") ? FUNCTION_NAME : EMPTY_PARENS).matcher(chars);
        if (word.indexOf('=') >= 0 || !head.region(end, chars.length()).lookingAt()) {
            return false;
        }
        extend(token, head.end());
        token.setType(FUNCTION_HEAD);
        emit(token, Expect.COMMAND, false);
        return true;
    }

    private boolean reserve(CommonToken token, String word, int type, Expect next) {
        if (!token.getText().equals(word)) {
            return false;
        }
        boolean closes = type == FI || type == DONE || type == ESAC || type == RBRACE;
        compounds += closes ? -1 : type == IF || type == DO || type == CASE || type == LBRACE ? 1 : 0;
        token.setType(type);
        emit(token, next, closes || type == TEST_CLOSE || next == Expect.ARGUMENT);
        return true;
    }

    private void emit(Token token, Expect next, boolean newlineEndsCommand) {
        ready.add(token);
        frame.expect = next;
        frame.newlineEndsCommand = newlineEndsCommand;
    }

    private void extend(CommonToken token, int end) {
        token.setStopIndex(end - 1);
        getInputStream().seek(end);
    }
}
