package dev.failpath.shell;

import dev.failpath.shell.grammar.ShellParser;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/** Turns the words of a parse tree into records. */
record WordBuilder(Text text, NodeBuilder commands, int depth) {
    private static final Pattern OPERATOR = Pattern.compile(":?[-=?+]|##?|%%?|/[/#%]?|\\^\\^?|,,?|[:@]");

    List<Word> all(List<ShellParser.WordContext> words) {
        List<Word> built = new ArrayList<>(words.size());
        for (ShellParser.WordContext word : words) {
            built.add(word(word));
        }
        return built;
    }

    Word word(ShellParser.WordContext word) {
        return new Word(parts(word.part(), false), span(word.start, word.stop));
    }

    Word body(List<ShellParser.PartContext> parts) {
        return new Word(List.of(new Word.DoubleQuoted(parts(parts, true))), text.span());
    }

    private List<Word.Part> parts(List<ShellParser.PartContext> nodes, boolean quoted) {
        List<Word.Part> parts = new ArrayList<>(nodes.size());
        for (ShellParser.PartContext node : nodes) {
            parts.add(part(node, quoted));
        }
        return parts;
    }

    private Word.Part part(ShellParser.PartContext node, boolean quoted) {
        Token first = node.start;
        return switch (first.getType()) {
            case ShellParser.LITERAL -> new Word.Literal(inside(first, 0, 0), quoted);
            case ShellParser.ESCAPED -> new Word.Literal(inside(first, 1, 0), true);
            case ShellParser.SINGLE_QUOTED -> new Word.Literal(inside(first, 1, 1), true);
            case ShellParser.ANSI_QUOTED -> new Word.Literal(Escapes.decode(inside(first, 2, 1)), true);
            case ShellParser.HOLE -> new Word.Hole(inside(first, 0, 0));
            case ShellParser.QUOTE_OPEN -> new Word.DoubleQuoted(parts(node.part(), true));
            case ShellParser.VARIABLE -> {
                Span span = span(first, first);
                yield new Word.Parameter("", first.getText().substring(1), null, "", new Word(List.of(), span), span);
            }
            case ShellParser.PARAMETER_OPEN -> parameter(node);
            case ShellParser.BACKTICKS ->
                new Word.CommandSubstitution(
                        Shell.parseBackticked(backticked(first, quoted), depth), span(first, first));
            case ShellParser.ARITHMETIC -> new Word.ArithmeticExpansion(Shell.parseBody(inside(first, 3, 2), depth));
            case ShellParser.ARRAY_OPEN -> new Word.ArrayLiteral(all(node.word()));
            case ShellParser.PROCESS_OPEN ->
                new Word.ProcessSubstitution(commands.list(node.list()), span(first, node.stop));
            default -> new Word.CommandSubstitution(commands.list(node.list()), span(first, node.stop));
        };
    }

    private Word.Part parameter(ShellParser.PartContext node) {
        Span span = span(node.start, node.stop);
        String head = node.start.getText().substring(2);
        int prefixLength = head.length() > 1 && (head.startsWith("#") || head.startsWith("!")) ? 1 : 0;
        List<Word.Part> rest = parts(node.part(), false);
        Word index = leadingChars(rest).startsWith("[") ? new Word(takeIndex(rest), span) : null;
        Matcher operator = OPERATOR.matcher(leadingChars(rest));
        String found = operator.lookingAt() ? operator.group() : rest.isEmpty() ? "" : "@";
        if (operator.lookingAt()) {
            dropLeading(rest, found.length());
        }
        return new Word.Parameter(
                head.substring(0, prefixLength),
                head.substring(prefixLength),
                index,
                found,
                new Word(rest, span),
                span);
    }

    /** Removes {@code [...]} from the front of the parts, and returns what was inside. */
    private static List<Word.Part> takeIndex(List<Word.Part> rest) {
        dropLeading(rest, 1);
        List<Word.Part> index = new ArrayList<>();
        while (!rest.isEmpty() && leadingChars(rest).indexOf(']') < 0) {
            index.add(rest.remove(0));
        }
        if (!rest.isEmpty()) {
            int end = leadingChars(rest).indexOf(']');
            index.add(new Word.Literal(((Word.Literal) rest.get(0)).text().slice(0, end), false));
            dropLeading(rest, end + 1);
        }
        return index;
    }

    private static String leadingChars(List<Word.Part> parts) {
        return !parts.isEmpty() && parts.get(0) instanceof Word.Literal literal && !literal.quoted()
                ? literal.text().chars()
                : "";
    }

    private static void dropLeading(List<Word.Part> parts, int count) {
        Text first = ((Word.Literal) parts.remove(0)).text();
        if (count < first.length()) {
            parts.add(0, new Word.Literal(first.from(count), false));
        }
    }

    Text backticked(Token token, boolean quoted) {
        return Escapes.remove(inside(token, 1, 1), quoted ? "$`\\\"" : "$`\\");
    }

    Text inside(Token token, int opening, int closing) {
        return text.slice(token.getStartIndex() + opening, token.getStopIndex() + 1 - closing);
    }

    Span span(Token first, Token last) {
        return text.spanOf(first.getStartIndex(), last.getStopIndex() + 1);
    }
}
