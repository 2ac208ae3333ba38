package dev.failpath.shell;

import dev.failpath.source.FileProblem;
import dev.failpath.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A shell command, simple or compound. */
public sealed interface Node {
    record Simple(List<Assignment> assignments, List<Word> words, List<Redirect> redirects, Span span)
            implements Node {}

    /** Commands one after another, with or without braces around them. */
    record Sequence(List<Node> commands) implements Node {}

    record Subshell(Node body) implements Node {}

    record Background(Node job) implements Node {}

    record Pipeline(List<Node> stages) implements Node {}

    record Not(Node operand) implements Node {}

    record And(Node left, Node right) implements Node {}

    record Or(Node left, Node right) implements Node {}

    record If(Node condition, Node then, @Nullable Node otherwise) implements Node {}

    /** A {@code while} or {@code until} loop. {@code for ((...))} becomes one too, with an increment. */
    record Loop(
            boolean until,
            Node condition,
            Node body,
            @Nullable Node increment,
            Span span) implements Node {}

    /** A {@code for} loop. Without items it loops over the positional parameters. */
    record For(String variable, @Nullable List<Word> items, Node body, Span bodySpan) implements Node {}

    record Case(Word subject, List<CaseItem> items) implements Node {}

    record FunctionDefinition(String name, Node body) implements Node {}

    /** A compound command with redirections. */
    record Redirected(Node command, List<Redirect> redirects) implements Node {}

    /** {@code [[ ... ]]}: comparisons joined by {@link And}, {@link Or} and {@link Not}. */
    record Test(Node expression, Span span) implements Node {}

    /** One comparison inside {@code [[ ... ]]}, whose words are not split. */
    record Comparison(List<Word> words) implements Node {}

    /** {@code (( ... ))}. */
    record Arithmetic(Word expression) implements Node {}

    /**
     * Text in backticks that does not parse. Bash finds that out only when it gets there, and dash refuses the script.
     *
     * @param isKnown false if the text has holes, and so may parse once they are filled
     */
    record Invalid(FileProblem mistake, boolean isKnown) implements Node {}

    /** One arm of {@code case}. With {@code fallsThrough} it ends in {@code ;&}. */
    record CaseItem(List<Word> patterns, Node body, boolean fallsThrough) {}
}
