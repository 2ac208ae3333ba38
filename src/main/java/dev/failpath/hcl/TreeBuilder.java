package dev.failpath.hcl;

import dev.failpath.hcl.grammar.HclParser;
import dev.failpath.source.Problem;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Turns a parse tree into records. */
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
            if (item.ASSIGN() == null) {
                blocks.add(block(item));
                continue;
            }
            Attribute attribute = attribute(item.name(), item.expression());
            if (!names.add(attribute.name())) {
                throw SyntaxMessages.setTwice(attribute);
            }
            attributes.add(attribute);
        }
        return new Body(attributes, blocks);
    }

    private Attribute attribute(HclParser.NameContext name, HclParser.ExpressionContext value) {
        return new Attribute(name.start.getText(), span(name), expression(value));
    }

    private Block block(HclParser.ItemContext item) {
        List<String> labels = new ArrayList<>();
        Span header = span(item.name());
        for (HclParser.LabelContext label : item.label()) {
            labels.add(label.name() != null ? label.start.getText() : quotedLabel(label));
            header = header.through(span(label));
        }
        HclParser.BlockBodyContext inner = item.blockBody();
        Body body = inner.name() != null
                ? new Body(List.of(attribute(inner.name(), inner.expression())), List.of())
                : body(inner.item());
        return new Block(item.start.getText(), labels, header, body, span(item));
    }

    private String quotedLabel(HclParser.LabelContext label) {
        StringBuilder chars = new StringBuilder();
        for (int i = 1; i < label.getChildCount() - 1; i++) {
            Token token = ((TerminalNode) label.getChild(i)).getSymbol();
            chars.append(TemplateBuilder.decode(token, slice(token)).chars());
        }
        return chars.toString();
    }

    Expr expression(HclParser.ExpressionContext node) {
        if (node instanceof HclParser.TermContext term) {
            Expr base = primary(term.primary());
            return term.getChildCount() == 1 ? base : new Expr.Traversal(base, steps(term), span(term));
        }
        if (node instanceof HclParser.UnaryContext unary) {
            return new Expr.Unary(unary.operator.getText(), expression(unary.expression()), span(node));
        }
        if (node instanceof HclParser.BinaryContext binary) {
            List<Expr> sides = expressions(binary.expression());
            return new Expr.Binary(binary.operator.getText(), sides.get(0), sides.get(1), span(node));
        }
        List<Expr> parts = expressions(((HclParser.ConditionalContext) node).expression());
        return new Expr.Conditional(parts.get(0), parts.get(1), parts.get(2), span(node));
    }

    private List<Expr> expressions(List<HclParser.ExpressionContext> nodes) {
        List<Expr> built = new ArrayList<>(nodes.size());
        for (HclParser.ExpressionContext node : nodes) {
            built.add(expression(node));
        }
        return built;
    }

    private @Nullable Expr optional(HclParser.@Nullable ExpressionContext node) {
        return node == null ? null : expression(node);
    }

    private List<Expr.Step> steps(HclParser.TermContext term) {
        List<Expr.Step> steps = new ArrayList<>();
        for (HclParser.StepContext step : term.step()) {
            if (step.name() != null) {
                steps.add(new Expr.Member(step.stop.getText()));
            } else if (step.STAR() != null) {
                steps.add(new Expr.Splat(step.DOT() != null));
            } else if (step.NUMBER() == null) {
                steps.add(new Expr.Index(expression(step.expression()), false));
            } else if (step.NUMBER().getText().contains(".")) {
                throw new SyntaxException(
                        span(step),
                        "Two indexes in a row cannot be written with dots",
                        "Use brackets, as in `[0][1]`.");
            } else {
                steps.add(new Expr.Index(number(step.NUMBER().getText(), span(step)), true));
            }
        }
        return steps;
    }

    private Expr primary(HclParser.PrimaryContext node) {
        Span span = span(node);
        if (node instanceof HclParser.NamedContext named) {
            return named.getChildCount() == 1 ? word(named.start.getText(), span) : call(named, span);
        }
        if (node instanceof HclParser.QuotedContext quoted) {
            return template(quoted.part(), false, span);
        }
        if (node instanceof HclParser.HeredocContext heredoc) {
            return template(heredoc.part(), heredoc.getStart().getText().startsWith("<<-"), span);
        }
        if (node instanceof HclParser.ParenthesizedContext parenthesized) {
            return expression(parenthesized.expression());
        }
        if (node instanceof HclParser.TupleContext tuple) {
            HclParser.TupleForContext each = tuple.tupleFor();
            return each == null
                    ? new Expr.Tuple(expressions(tuple.expression()), span)
                    : new Expr.For(loop(each.loop()), null, expression(each.value), false, optional(each.filter), span);
        }
        if (node instanceof HclParser.ObjectContext object) {
            return object(object, span);
        }
        return number(node.getText(), span);
    }

    static Expr number(String digits, Span span) {
        if (digits.length() > MOST_DIGITS) {
            throw new SyntaxException(Problem.unread(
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

    private Expr call(HclParser.NamedContext named, Span span) {
        StringJoiner function = new StringJoiner("::");
        named.name().forEach(name -> function.add(name.start.getText()));
        HclParser.ArgumentsContext arguments = named.arguments();
        return new Expr.Call(
                function.toString(), expressions(arguments.expression()), arguments.ELLIPSIS() != null, span);
    }

    private Expr object(HclParser.ObjectContext object, Span span) {
        HclParser.ObjectForContext each = object.objectFor();
        if (each != null) {
            return new Expr.For(
                    loop(each.loop()),
                    expression(each.key),
                    expression(each.value),
                    each.ELLIPSIS() != null,
                    optional(each.filter),
                    span);
        }
        List<Expr.Entry> entries = new ArrayList<>();
        for (HclParser.EntryContext entry : object.entry()) {
            HclParser.ExpressionContext key = entry.expression(0);
            boolean bareName =
                    key.start.getTokenIndex() == key.stop.getTokenIndex() && key.start.getType() != HclParser.NUMBER;
            entries.add(new Expr.Entry(
                    bareName ? new Expr.StringLiteral(slice(key.start), span(key)) : expression(key),
                    expression(entry.expression(1))));
        }
        return new Expr.ObjectLiteral(entries, span);
    }

    Expr.Loop loop(HclParser.LoopContext loop) {
        List<HclParser.NameContext> names = loop.name();
        return new Expr.Loop(
                names.size() == 2 ? names.get(0).getText() : null,
                names.get(names.size() - 1).getText(),
                expression(loop.expression()));
    }

    Expr template(List<HclParser.PartContext> parts, boolean removesIndent, Span span) {
        return new TemplateBuilder(this, span).build(parts, removesIndent);
    }

    Span span(ParserRuleContext node) {
        return text.spanOf(node.start.getStartIndex(), node.stop.getStopIndex() + 1);
    }

    Text slice(Token token) {
        return text.slice(token.getStartIndex(), token.getStopIndex() + 1);
    }
}
