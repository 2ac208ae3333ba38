package dev.failpath.shell;

import dev.failpath.shell.grammar.ShellLexer;
import dev.failpath.shell.grammar.ShellParser;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses shell scripts. One grammar serves both dialects; they differ in how they run. */
public final class Shell {
    private static final int DEEPEST_EMBEDDING = 12;
    private static final int MOST_LAST_LINES = 3;

    /** An {@code exit}, or an {@code exec} of a program, that does not continue the line before it. */
    private static final Pattern LAST_LINE =
            Pattern.compile("(?m)(?<![&|\\\\]\\n)^(exit\\b[^\\n&|]*+|\"?exec\"?[ \\t]++(?!\\d*+[<>&{])\\S.*+)$");

    private static final Pattern COPROCESS = Pattern.compile("(?m)^[ \\t]*+coproc\\s");

    /**
     * A parsed script: its commands and its bashisms.
     *
     * @param statements the simple commands that end a statement, and are joined to no other by {@code &&} or {@code
     *     ||}
     */
    public record Script(Node commands, List<Bashism> bashisms, Set<Span> statements) {}

    /** An error at which a real shell stops too. */
    private static final class Mistake extends SyntaxException {
        private static final long serialVersionUID = 1L;

        Mistake(Span at, String message) {
            super(at, message, "Check it with `bash -n`.");
        }
    }

    private Shell() {}

    /**
     * Parses a script. Throws {@link SyntaxException} at the first error, with a message that completes "because ...".
     */
    public static Script parse(Text script) {
        if (isUtf16(script)) {
            throw new SyntaxException(
                    script.spanOf(0, 0),
                    "it is not valid UTF-8; save it as UTF-8",
                    "A shell cannot run UTF-16 either.");
        }
        Text text = withUnixLineEnds(script);
        try {
            return parseAll(text);
        } catch (Mistake mistake) {
            return upToItsEnd(text).orElseThrow(() -> mistake);
        }
    }

    /** A shell parses as it goes, so it never meets what follows a last {@code exit}, such as an archive. */
    private static Optional<Script> upToItsEnd(Text text) {
        Matcher end = LAST_LINE.matcher(text.chars());
        for (int tried = 0; tried < MOST_LAST_LINES && end.find(); tried++) {
            try {
                return Optional.of(parseAll(text.slice(0, end.end())));
            } catch (Mistake insideCompound) {
                // The line lies in a function, a branch or a quote, so a later one may end the script.
            }
        }
        return Optional.empty();
    }

    private static Script parseAll(Text text) {
        return parse(text, 0, ShellLexer.DEFAULT_MODE, (parser, tree) -> {
            ShellParser.ScriptContext whole = parser.script();
            return new Script(tree.list(whole.list()), tree.bashisms(whole), tree.statements());
        });
    }

    /** Returns the comments of a script that parses. A {@code #} in a heredoc is text, and no comment. */
    public static List<Span> commentsIn(Text script) {
        Text text = withUnixLineEnds(script);
        ShellTokens lexer = new ShellTokens(text, new Heredocs(text));
        new BufferedTokenStream(lexer).fill();
        return lexer.comments();
    }

    /**
     * Parses the text inside backticks. The depth counts the backticks, heredocs and arithmetic around the text, each
     * of which is parsed by itself.
     */
    static Node parseBackticked(Text script, int depth) {
        try {
            return parse(
                    withUnixLineEnds(script),
                    depth,
                    ShellLexer.DEFAULT_MODE,
                    (parser, tree) -> tree.list(parser.script().list()));
        } catch (Mistake mistake) {
            return new Node.Invalid(mistake.problem(), script.isKnown());
        }
    }

    /** Parses text in which only expansions are special: a heredoc's body, or arithmetic. */
    static Word parseBody(Text body, int depth) {
        return parse(
                body,
                depth,
                ShellLexer.BODY,
                (parser, tree) -> tree.words().body(parser.body().part()));
    }

    static List<Bashism> bashismsInBackticks(Text script) {
        try {
            return parse(
                    withUnixLineEnds(script),
                    0,
                    ShellLexer.DEFAULT_MODE,
                    (parser, tree) -> tree.bashisms(parser.script()));
        } catch (Mistake invalid) {
            return List.of();
        }
    }

    static List<Bashism> bashismsInBody(Text body) {
        return parse(body, 0, ShellLexer.BODY, (parser, tree) -> tree.bashisms(parser.body()));
    }

    /** Whether the error lies in the script, and not in a limit, in its encoding or in its being for Windows. */
    public static boolean isMistake(SyntaxException error) {
        return error instanceof Mistake;
    }

    /** Whether the script was saved as UTF-16, whose byte order mark reads as two bytes that are not UTF-8. */
    public static boolean isUtf16(Text script) {
        return script.chars().startsWith("\uFFFD\uFFFD");
    }

    /** Drops the carriage returns of CRLF line ends, so that the script is judged as its author meant it. */
    public static Text withUnixLineEnds(Text script) {
        List<Text> lines = new ArrayList<>();
        int start = 0;
        for (int at = script.chars().indexOf("\r\n");
                at >= 0;
                at = script.chars().indexOf("\r\n", start)) {
            lines.add(script.slice(start, at));
            start = at + 1;
        }
        lines.add(script.from(start));
        return Text.concat(lines, script.spanOf(0, 0));
    }

    private static <T> T parse(Text text, int depth, int mode, BiFunction<ShellParser, NodeBuilder, T> rule) {
        if (depth > DEEPEST_EMBEDDING) {
            throw new SyntaxException(
                    text.spanOf(0, 0),
                    "it nests heredocs, backticks or arithmetic deeper than the limit of " + DEEPEST_EMBEDDING
                            + " levels",
                    "Move the inner parts into functions.");
        }
        Heredocs heredocs = new Heredocs(text);
        ShellTokens lexer = new ShellTokens(text, heredocs);
        lexer.mode(mode);
        BufferedTokenStream tokens = new BufferedTokenStream(lexer);
        ShellParser parser = new ShellParser(tokens);
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        try {
            return rule.apply(parser, new NodeBuilder(text, heredocs, depth + 1));
        } catch (ParseCancellationException stopped) {
            Token offending =
                    stopped.getCause() instanceof RecognitionException cause ? cause.getOffendingToken() : tokens.LT(1);
            Span at = text.spanOf(
                    Math.min(offending.getStartIndex(), text.length()),
                    Math.min(offending.getStopIndex() + 1, text.length()));
            throw WindowsSyntax.of(text)
                    .map(syntax -> syntax.explain(at))
                    .orElseGet(() -> COPROCESS.matcher(text.chars()).find()
                            ? new SyntaxException(
                                    at,
                                    "it uses `coproc`, which failpath does not read",
                                    "Start the job with `&` and a named pipe, or ignore this note.")
                            : new Mistake(at, explain(offending)));
        }
    }

    private static String explain(Token offending) {
        return switch (offending.getType()) {
            case Token.EOF -> "it ends inside a quote or an unfinished command";
            case ShellLexer.UNCLOSED -> "a quote in it is never closed";
            case ShellLexer.NEWLINE, ShellLexer.WORD_END -> "one of its lines ends too early";
            default ->
                "it is not valid shell near `"
                        + offending
                                .getText()
                                .replace(Text.HOLE, '?')
                                .lines()
                                .findFirst()
                                .orElse("") + "`";
        };
    }
}
