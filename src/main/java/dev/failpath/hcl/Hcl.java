package dev.failpath.hcl;

import dev.failpath.hcl.grammar.HclParser;
import dev.failpath.source.FileProblem;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.function.BiFunction;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/**
 * The entry points of the HCL parser. Every parsing method throws {@link SyntaxException} at the first syntax error.
 */
public final class Hcl {
    private Hcl() {}

    /** Parses native syntax or, if the name ends in {@code .json}, JSON with the blocks that the shape names. */
    public static Body parseFile(SourceFile file, BlockShape shape) {
        if (isWideEncoded(file)) {
            throw new SyntaxException(notUtf8(file));
        }
        if (file.path().toString().endsWith(".json")) {
            return JsonBodies.read(Json.parse(Text.written(file.whole())), shape);
        }
        if (isOneCommentByMistake(file.text())) {
            throw new SyntaxException(FileProblem.unread(
                    Span.ofFile(file.path()),
                    "has CR line ends, so Terraform takes all of it for one comment",
                    "Save the file with LF line ends."));
        }
        Text text = Text.written(file.whole());
        return parse(text, new HclTokens(text, false), (parser, tree) -> tree.body(parser.file().items));
    }

    /** Parses a template that has no quotes around it: a template file, or a string from JSON. */
    public static Expr parseTemplate(Text text) {
        return parse(
                text,
                new HclTokens(text, true),
                (parser, tree) -> tree.template(parser.templateFile().parts, false, text.span()));
    }

    public static Expr parseExpression(Text text) {
        return parse(
                text,
                new HclTokens(text, false).insideArgument(),
                (parser, tree) -> tree.expression(parser.expressionFile().value));
    }

    /** Whether the file is UTF-16 or binary. Read as UTF-8, such a file has NUL characters. */
    public static boolean isWideEncoded(SourceFile file) {
        return file.text().indexOf('\0') >= 0;
    }

    /**
     * Whether the file has CR line ends and starts with a comment, which then never ends. Outside a comment, a lone
     * carriage return is a syntax error.
     */
    private static boolean isOneCommentByMistake(String text) {
        return (text.startsWith("#") || text.startsWith("//"))
                && !text.contains("\n")
                && text.strip().contains("\r");
    }

    static FileProblem notUtf8(SourceFile file) {
        return FileProblem.unread(
                Span.ofFile(file.path()),
                "is not valid UTF-8; save it as UTF-8",
                "Terraform refuses other encodings too.");
    }

    private static <T> T parse(Text text, HclTokens lexer, BiFunction<HclParser, TreeBuilder, T> rule) {
        BufferedTokenStream tokens = new BufferedTokenStream(lexer);
        HclParser parser = new HclParser(tokens);
        parser.setBuildParseTree(false);
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        try {
            return rule.apply(parser, new TreeBuilder(text));
        } catch (ParseCancellationException stopped) {
            int index = stopped.getCause() instanceof RecognitionException error
                    ? error.getOffendingToken().getTokenIndex()
                    : tokens.index();
            throw new SyntaxMessages(text, tokens.getTokens().subList(0, index + 1)).explain();
        }
    }
}
