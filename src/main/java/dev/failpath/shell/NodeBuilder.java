package dev.failpath.shell;

import dev.failpath.shell.grammar.ShellParser;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Turns the commands of a parse tree into records. */
final class NodeBuilder {
    private static final Node NOTHING = new Node.Sequence(List.of());

    private final Text text;
    private final Heredocs heredocs;
    private final int depth;
    private final Set<Span> statements = new HashSet<>();

    NodeBuilder(Text text, Heredocs heredocs, int depth) {
        this.depth = depth;
        this.text = text;
        this.heredocs = heredocs;
    }

    WordBuilder words() {
        return new WordBuilder(text, this, depth);
    }

    List<Bashism> bashisms(ParserRuleContext tree) {
        return Bashisms.in(tree, words(), heredocs);
    }

    Set<Span> statements() {
        return statements;
    }

    Node list(ShellParser.@Nullable ListContext list) {
        if (list == null) {
            return NOTHING;
        }
        List<ShellParser.SeparatorContext> separators = list.separator();
        List<Node> commands = new ArrayList<>();
        for (ShellParser.AndOrContext andOr : list.andOr()) {
            int index = commands.size();
            boolean background =
                    index < separators.size() && separators.get(index).AMP() != null;
            Node command = andOr(andOr);
            commands.add(background ? new Node.Background(command) : command);
            Node last = command instanceof Node.Pipeline pipeline
                    ? pipeline.stages().get(pipeline.stages().size() - 1)
                    : command;
            if (!background && last instanceof Node.Simple simple) {
                statements.add(simple.span());
            }
        }
        return commands.size() == 1 ? commands.get(0) : new Node.Sequence(commands);
    }

    private Node andOr(ShellParser.AndOrContext andOr) {
        List<ShellParser.PipelineContext> pipelines = andOr.pipeline();
        Node node = pipeline(pipelines.get(0));
        for (int i = 1; i < pipelines.size(); i++) {
            node = junction(andOr.operators.get(i - 1), node, pipeline(pipelines.get(i)));
        }
        return node;
    }

    private static Node junction(Token operator, Node left, Node right) {
        return operator.getType() == ShellParser.AND ? new Node.And(left, right) : new Node.Or(left, right);
    }

    private Node pipeline(ShellParser.PipelineContext pipeline) {
        List<Node> stages = new ArrayList<>();
        for (ShellParser.CommandContext command : pipeline.command()) {
            stages.add(
                    command instanceof ShellParser.SimpleContext simple
                            ? simple(simple)
                            : structured((ShellParser.StructuredContext) command));
        }
        Node node = stages.size() == 1 ? stages.get(0) : new Node.Pipeline(stages);
        return pipeline.BANG().size() % 2 == 1 ? new Node.Not(node) : node;
    }

    private Node simple(ShellParser.SimpleContext simple) {
        List<Assignment> assignments = new ArrayList<>();
        List<Word> words = new ArrayList<>();
        for (Word word : words().all(simple.word())) {
            Assignment assignment = words.isEmpty() ? Assignment.of(word) : null;
            if (assignment != null) {
                assignments.add(assignment);
            } else {
                words.add(word);
            }
        }
        return new Node.Simple(assignments, words, redirects(simple.redirect()), span(simple));
    }

    private Node structured(ShellParser.StructuredContext structured) {
        Node node = compound(structured.compound());
        if (!structured.redirect().isEmpty()) {
            node = new Node.Redirected(node, redirects(structured.redirect()));
        }
        TerminalNode head = structured.FUNCTION_HEAD();
        return head == null
                ? node
                : new Node.FunctionDefinition(head.getText().replaceAll("^function\\s+|[\\s()]", ""), node);
    }

    private Node compound(ShellParser.CompoundContext node) {
        if (node instanceof ShellParser.GroupContext group) {
            return new Node.Sequence(List.of(list(group.list())));
        }
        if (node instanceof ShellParser.SubshellContext subshell) {
            return new Node.Subshell(list(subshell.list()));
        }
        if (node instanceof ShellParser.IfContext branches) {
            return conditional(branches.list());
        }
        if (node instanceof ShellParser.LoopContext loop) {
            Span head = words().span(loop.start, loop.list(0).stop);
            return new Node.Loop(loop.UNTIL() != null, list(loop.list(0)), list(loop.list(1)), null, head);
        }
        if (node instanceof ShellParser.ForContext loop) {
            List<Word> words = words().all(loop.word());
            return new Node.For(
                    String.valueOf(words.get(0).plain()),
                    loop.IN() == null ? null : words.subList(1, words.size()),
                    list(loop.loopBody().list()),
                    words().span(loop.loopBody().start, loop.loopBody().stop));
        }
        if (node instanceof ShellParser.CountingForContext loop) {
            return countingFor(loop);
        }
        if (node instanceof ShellParser.CaseContext choice) {
            return choice(choice);
        }
        if (node instanceof ShellParser.TestContext test) {
            return new Node.Test(condition(test.condition()), span(test));
        }
        return new Node.Arithmetic(Shell.parseBody(words().inside(node.start, 2, 2), depth));
    }

    /**
     * Builds {@code if} with its {@code elif}s. The lists alternate between condition and body, and an odd last list is
     * the {@code else}.
     */
    private Node conditional(List<ShellParser.ListContext> lists) {
        Node otherwise = lists.size() % 2 == 1 ? list(lists.get(lists.size() - 1)) : null;
        for (int i = lists.size() / 2 * 2 - 2; i > 0; i -= 2) {
            otherwise = new Node.If(list(lists.get(i)), list(lists.get(i + 1)), otherwise);
        }
        return new Node.If(list(lists.get(0)), list(lists.get(1)), otherwise);
    }

    private Node countingFor(ShellParser.CountingForContext loop) {
        Token head = loop.ARITHMETIC_COMMAND().getSymbol();
        Span span = words().span(loop.start, head);
        List<Text> clauses = words().inside(head, 2, 2).split(";");
        if (clauses.size() != 3) {
            throw new SyntaxException(span, "a counting `for` in it lacks its three parts", "Check it with `bash -n`.");
        }
        List<Node> parts = clauses.stream()
                .map(clause -> clause.chars().isBlank() ? NOTHING : new Node.Arithmetic(Shell.parseBody(clause, depth)))
                .toList();
        // The first clause is only evaluated: `i = 0` must not count as a failed command.
        Node start = new Node.If(parts.get(0), NOTHING, null);
        return new Node.Sequence(List.of(
                start, new Node.Loop(false, parts.get(1), list(loop.loopBody().list()), parts.get(2), span)));
    }

    private Node choice(ShellParser.CaseContext choice) {
        List<TerminalNode> ends = choice.CASE_END();
        List<Node.CaseItem> items = new ArrayList<>();
        for (ShellParser.CaseItemContext item : choice.caseItem()) {
            boolean fallsThrough = items.size() < ends.size()
                    && ends.get(items.size()).getText().equals(";&");
            items.add(new Node.CaseItem(words().all(item.word()), list(item.list()), fallsThrough));
        }
        return new Node.Case(words().word(choice.word()), items);
    }

    private Node condition(ShellParser.ConditionContext node) {
        if (node instanceof ShellParser.ComparisonContext comparison) {
            return new Node.Comparison(words().all(comparison.word()));
        }
        if (node instanceof ShellParser.JunctionContext both) {
            return junction(both.operator, condition(both.condition(0)), condition(both.condition(1)));
        }
        Node inner = condition(node.getRuleContext(ShellParser.ConditionContext.class, 0));
        return node instanceof ShellParser.NegationContext ? new Node.Not(inner) : inner;
    }

    private List<Redirect> redirects(List<ShellParser.RedirectContext> nodes) {
        List<Redirect> redirects = new ArrayList<>();
        for (ShellParser.RedirectContext node : nodes) {
            String operator = node.HEREDOC() != null ? "<<" : node.REDIRECT().getText();
            String written = node.DESCRIPTOR() == null ? "" : node.DESCRIPTOR().getText();
            int descriptor = written.isEmpty()
                    ? (operator.startsWith("<") ? 0 : 1)
                    : written.startsWith("{") ? 10 : Integer.parseInt(written);
            Word target = node.HEREDOC() != null ? heredoc(node.HEREDOC().getSymbol()) : words().word(node.word());
            redirects.add(new Redirect(descriptor, operator, target));
        }
        return redirects;
    }

    private Word heredoc(Token operator) {
        Text body = heredocs.bodyOf(operator);
        return Heredocs.expands(operator)
                ? Shell.parseBody(body, depth)
                : new Word(List.of(new Word.Literal(body, true)), body.span());
    }

    private Span span(ParserRuleContext node) {
        return words().span(node.start, node.stop);
    }
}
