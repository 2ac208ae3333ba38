package dev.failpath.hcl;

import dev.failpath.hcl.grammar.HclParser;
import dev.failpath.source.FileProblem;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Converts the generated parser's contexts to {@link Body} and {@link Expr} records. */
final class TreeBuilder {
    private static final int MOST_DIGITS = 1000;

    private final Text text;

    TreeBuilder(Text text) {
        this.text = text;
    }

    Body body(List<HclParser.ItemContext> items) {
        List<Attribute> attributes = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (HclParser.ItemContext item : items) {
            if (item.value == null) {
                blocks.add(block(item));
                continue;
            }
            Attribute attribute = attribute(item.start, item.value);
            if (!names.add(attribute.name())) {
                throw SyntaxMessages.setTwice(attribute);
            }
            attributes.add(attribute);
        }
        return new Body(attributes, blocks);
    }

    private Attribute attribute(Token name, HclParser.ExpressionContext value) {
        return new Attribute(chars(name), span(name, name), expression(value));
    }

    private Block block(HclParser.ItemContext item) {
        List<String> labels = new ArrayList<>();
        Token endOfHeader = item.start;
        for (HclParser.LabelContext label : item.labels) {
            labels.add(label.start.getType() == HclParser.QUOTE_OPEN ? quotedLabel(label) : chars(label.start));
            endOfHeader = label.stop;
        }
        Body body = item.body.value != null
                ? new Body(List.of(attribute(item.body.start, item.body.value)), List.of())
                : body(item.body.items);
        return new Block(chars(item.start), labels, span(item.start, endOfHeader), body, span(item));
    }

    private String quotedLabel(HclParser.LabelContext label) {
        StringBuilder chars = new StringBuilder();
        for (Token piece : label.pieces) {
            chars.append(TemplateBuilder.decode(piece, slice(piece)).chars());
        }
        return chars.toString();
    }

    Expr expression(HclParser.ExpressionContext node) {
        Expr value = node.rest.isEmpty() ? operand(node.first) : operations(node.first, new ArrayDeque<>(node.rest), 0);
        return node.whenTrue == null
                ? value
                : new Expr.Conditional(value, expression(node.whenTrue), expression(node.whenFalse), span(node));
    }

    /** Takes from {@code rest} the operations that bind tighter than {@code outerRank}. */
    private Expr operations(HclParser.OperandContext first, Deque<HclParser.OperationContext> rest, int outerRank) {
        Expr left = operand(first);
        while (!rest.isEmpty() && rank(rest.element()) > outerRank) {
            HclParser.OperationContext next = rest.remove();
            Token last = next.stop;
            for (HclParser.OperationContext later : rest) {
                if (rank(later) <= rank(next)) {
                    break;
                }
                last = later.stop;
            }
            left = new Expr.Binary(
                    chars(next.start), left, operations(next.right, rest, rank(next)), span(first.start, last));
        }
        return left;
    }

    private static int rank(HclParser.OperationContext operation) {
        return switch (operation.start.getType()) {
            case HclParser.OR -> 1;
            case HclParser.AND -> 2;
            case HclParser.EQUALITY -> 3;
            case HclParser.COMPARISON -> 4;
            case HclParser.PLUS, HclParser.MINUS -> 5;
            default -> 6;
        };
    }

    private Expr operand(HclParser.OperandContext node) {
        if (node.negated != null) {
            return new Expr.Unary(chars(node.start), operand(node.negated), span(node));
        }
        Expr base = primary(node.base);
        if (node.traversers.isEmpty()) {
            return base;
        }
        List<Expr.Traverser> traversers = new ArrayList<>(node.traversers.size());
        for (HclParser.TraverserContext traverser : node.traversers) {
            traversers.add(traverser(traverser));
        }
        return new Expr.Traversal(base, traversers, span(node));
    }

    private List<Expr> expressions(HclParser.@Nullable ListContext list) {
        if (list == null) {
            return List.of();
        }
        List<Expr> built = new ArrayList<>(list.items.size());
        for (HclParser.ExpressionContext node : list.items) {
            built.add(expression(node));
        }
        return built;
    }

    private @Nullable Expr optional(HclParser.@Nullable ExpressionContext node) {
        return node == null ? null : expression(node);
    }

    private Expr.Traverser traverser(HclParser.TraverserContext traverser) {
        if (traverser.start.getType() == HclParser.LBRACK) {
            return traverser.key == null ? new Expr.Splat(false) : new Expr.Index(expression(traverser.key), false);
        }
        String word = chars(traverser.stop);
        if (traverser.stop.getType() != HclParser.NUMBER) {
            return traverser.stop.getType() == HclParser.STAR ? new Expr.Splat(true) : new Expr.Member(word);
        }
        if (word.contains(".")) {
            throw new SyntaxException(
                    span(traverser),
                    "Two indexes in a row cannot be written with dots",
                    "Use brackets, as in `[0][1]`.");
        }
        return new Expr.Index(number(word, span(traverser)), true);
    }

    private Expr primary(HclParser.PrimaryContext node) {
        Span span = span(node);
        return switch (node.start.getType()) {
            case HclParser.NUMBER -> number(chars(node.start), span);
            case HclParser.QUOTE_OPEN -> template(node.parts, false, span);
            case HclParser.HEREDOC_OPEN ->
                template(node.parts, chars(node.start).startsWith("<<-"), span);
            case HclParser.LPAREN -> expression(node.inner);
            case HclParser.LBRACK ->
                node.eachItem == null ? new Expr.Tuple(expressions(node.items), span) : tupleFor(node.eachItem, span);
            case HclParser.LBRACE ->
                node.eachEntry == null ? object(node.entries, span) : objectFor(node.eachEntry, span);
            default -> node.call == null ? word(chars(node.start), span) : call(node.start, node.call, span);
        };
    }

    static Expr number(String digits, Span span) {
        if (digits.length() > MOST_DIGITS) {
            throw new SyntaxException(FileProblem.unread(
                    span,
                    "has a number that is longer than the limit of " + MOST_DIGITS + " digits",
                    "Put it in quotes."));
        }
        try {
            return new Expr.NumberLiteral(new BigDecimal(digits), span);
        } catch (NumberFormatException outOfRange) {
            throw new SyntaxException(span, "This number is out of range", "Use a smaller exponent.");
        }
    }

    private static Expr word(String name, Span span) {
        return switch (name) {
            case "true", "false" -> new Expr.BoolLiteral(name.equals("true"), span);
            case "null" -> new Expr.NullLiteral(span);
            default -> new Expr.Variable(name, span);
        };
    }

    private Expr call(Token name, HclParser.ArgumentsContext call, Span span) {
        StringBuilder function = new StringBuilder(chars(name));
        for (HclParser.NameContext scoped : call.scoped) {
            function.append("::").append(chars(scoped.start));
        }
        return new Expr.Call(function.toString(), expressions(call.items), call.expands != null, span);
    }

    private Expr object(HclParser.@Nullable EntryListContext list, Span span) {
        List<Expr.Entry> entries = new ArrayList<>();
        for (HclParser.EntryContext entry : list == null ? List.<HclParser.EntryContext>of() : list.entries) {
            HclParser.ExpressionContext key = entry.key;
            boolean bareName =
                    key.start.getTokenIndex() == key.stop.getTokenIndex() && key.start.getType() != HclParser.NUMBER;
            entries.add(new Expr.Entry(
                    bareName ? new Expr.StringLiteral(slice(key.start), span(key)) : expression(key),
                    expression(entry.value)));
        }
        return new Expr.ObjectLiteral(entries, span);
    }

    private Expr tupleFor(HclParser.TupleForContext each, Span span) {
        return new Expr.For(loop(each.head), null, expression(each.value), false, optional(each.filter), span);
    }

    private Expr objectFor(HclParser.ObjectForContext each, Span span) {
        return new Expr.For(
                loop(each.head),
                expression(each.key),
                expression(each.value),
                each.groups != null,
                optional(each.filter),
                span);
    }

    Expr.Loop loop(HclParser.LoopContext loop) {
        String first = chars(loop.first.start);
        return loop.second == null
                ? new Expr.Loop(null, first, expression(loop.collection))
                : new Expr.Loop(first, chars(loop.second.start), expression(loop.collection));
    }

    Expr template(List<HclParser.PartContext> parts, boolean removesIndent, Span span) {
        // Most strings are one piece of plain text.
        return parts.size() == 1 && parts.get(0).start.getType() == HclParser.TEXT && !removesIndent
                ? new Expr.StringLiteral(slice(parts.get(0).start), span)
                : new TemplateBuilder(this, span).build(parts, removesIndent);
    }

    Span span(ParserRuleContext node) {
        return span(node.start, node.stop);
    }

    private Span span(Token first, Token last) {
        return text.spanOf(first.getStartIndex(), last.getStopIndex() + 1);
    }

    String chars(Token token) {
        return text.chars().substring(token.getStartIndex(), token.getStopIndex() + 1);
    }

    Text slice(Token token) {
        return text.slice(token.getStartIndex(), token.getStopIndex() + 1);
    }
}
