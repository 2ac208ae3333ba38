package dev.failpath.hcl;

import dev.failpath.hcl.grammar.HclParser;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds one template in HCL's own order: decode, apply {@code ~}, remove the indent, then nest the directives. */
final class TemplateBuilder {
    private sealed interface Part {}

    /** Literal text. It never spans two lines of a heredoc, because {@code ~} trims no further than one line. */
    private record Literal(Text text) implements Part {}

    private record Markup(HclParser.PartContext node) implements Part {}

    private final TreeBuilder tree;
    private final Span span;
    private final List<Part> parts = new ArrayList<>();
    private int next;

    TemplateBuilder(TreeBuilder tree, Span span) {
        this.tree = tree;
        this.span = span;
    }

    Expr build(List<HclParser.PartContext> nodes, boolean removesIndent) {
        collect(nodes);
        applyStripMarkers();
        if (removesIndent) {
            removeIndent();
        }
        List<Expr> built = sequence();
        HclParser.PartContext stray = upcoming();
        if (stray != null) {
            throw new SyntaxException(
                    tree.span(stray),
                    "This directive closes nothing",
                    "Add the `%{ if ... }` or `%{ for ... }` that it belongs to, or remove it.");
        }
        if (built.isEmpty()) {
            return new Expr.StringLiteral(Text.of("", span), span);
        }
        if (built.size() == 1 && built.get(0) instanceof Expr.StringLiteral literal) {
            return new Expr.StringLiteral(literal.text(), span);
        }
        return built.size() == 1 && nodes.size() == 1 && built.get(0) instanceof Expr.Interpolation only
                ? new Expr.Interpolation(only.value(), span)
                : new Expr.Template(built, span);
    }

    static Text decode(Token token, Text raw) {
        String chars = raw.chars();
        if (token.getType() == HclParser.ESCAPED_OPEN) {
            return Text.of(chars.substring(1, 2), raw.spanOf(0, 2)).plus(raw.from(2));
        }
        if (token.getType() != HclParser.ESCAPE) {
            return raw;
        }
        long character =
                switch (chars.charAt(1)) {
                    case 'n' -> '\n';
                    case 'r' -> '\r';
                    case 't' -> '\t';
                    case 'u', 'U' -> Long.parseLong(chars.substring(2), 16);
                    default -> chars.charAt(1);
                };
        if (character > Character.MAX_CODE_POINT) {
            throw new SyntaxException(raw.span(), "`" + chars + "` is no Unicode character", "Correct the digits.");
        }
        return Text.of(Character.toString((int) character), raw.span());
    }

    private void collect(List<HclParser.PartContext> nodes) {
        List<Text> line = new ArrayList<>();
        for (HclParser.PartContext node : nodes) {
            if (node.stop.getType() == HclParser.TEMPLATE_CLOSE) {
                endLiteral(line);
                parts.add(new Markup(node));
                continue;
            }
            Text raw = tree.slice(node.start);
            line.add(decode(node.start, raw));
            if (raw.chars().endsWith("\n")) {
                endLiteral(line);
            }
        }
        endLiteral(line);
    }

    private void endLiteral(List<Text> line) {
        if (!line.isEmpty()) {
            parts.add(new Literal(Text.concat(line, span)));
            line.clear();
        }
    }

    private void applyStripMarkers() {
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i) instanceof Markup markup) {
                if (i > 0
                        && tree.chars(markup.node().start).endsWith("~")
                        && parts.get(i - 1) instanceof Literal before) {
                    parts.set(i - 1, new Literal(before.text().stripTrailing()));
                }
                if (i + 1 < parts.size()
                        && tree.chars(markup.node().stop).startsWith("~")
                        && parts.get(i + 1) instanceof Literal after) {
                    parts.set(i + 1, new Literal(after.text().stripLeading()));
                }
            }
        }
    }

    private void removeIndent() {
        List<Integer> lineStarts = new ArrayList<>();
        int smallest = Integer.MAX_VALUE;
        boolean atLineStart = true;
        for (int i = 0; i < parts.size(); i++) {
            String chars =
                    parts.get(i) instanceof Literal literal ? literal.text().chars() : null;
            if (atLineStart && chars == null) {
                return;
            }
            if (atLineStart && chars != null && !(chars.isBlank() && chars.endsWith("\n"))) {
                smallest =
                        Math.min(smallest, chars.length() - chars.stripLeading().length());
                lineStarts.add(i);
            }
            atLineStart = chars != null && chars.endsWith("\n");
        }
        for (int i : lineStarts) {
            parts.set(i, new Literal(((Literal) parts.get(i)).text().from(smallest)));
        }
    }

    /** Reads parts up to the end of the template, or up to an {@code else}, {@code endif} or {@code endfor}. */
    private List<Expr> sequence() {
        List<Expr> built = new ArrayList<>();
        while (next < parts.size()) {
            HclParser.PartContext node = upcoming();
            if (node == null) {
                built.add(literalRun());
            } else if (node.value != null) {
                next++;
                built.add(new Expr.Interpolation(tree.expression(node.value), tree.span(node)));
            } else if (node.condition != null) {
                built.add(conditional(node));
            } else if (node.head != null) {
                next++;
                Expr body = new Expr.Template(sequence(), tree.span(node));
                built.add(new Expr.Repetition(tree.loop(node.head), body, close(node, HclParser.ENDFOR, "endfor")));
            } else {
                break;
            }
        }
        return built;
    }

    private Expr literalRun() {
        List<Text> run = new ArrayList<>();
        while (next < parts.size() && parts.get(next) instanceof Literal literal) {
            run.add(literal.text());
            next++;
        }
        return new Expr.StringLiteral(Text.concat(run, span), span);
    }

    private Expr conditional(HclParser.PartContext opening) {
        next++;
        Span at = tree.span(opening);
        Expr whenTrue = new Expr.Template(sequence(), at);
        Expr whenFalse = new Expr.Template(takes(HclParser.ELSE) ? sequence() : List.of(), at);
        return new Expr.Conditional(
                tree.expression(opening.condition), whenTrue, whenFalse, close(opening, HclParser.ENDIF, "endif"));
    }

    private Span close(HclParser.PartContext opening, int keyword, String word) {
        if (!takes(keyword)) {
            throw new SyntaxException(
                    tree.span(opening), "This directive is never closed", "Add `%{ " + word + " }` where it ends.");
        }
        return tree.span(opening);
    }

    private boolean takes(int keyword) {
        HclParser.PartContext node = upcoming();
        boolean found = node != null && node.ending != null && node.ending.getType() == keyword;
        next += found ? 1 : 0;
        return found;
    }

    private HclParser.@Nullable PartContext upcoming() {
        return next < parts.size() && parts.get(next) instanceof Markup markup ? markup.node() : null;
    }
}
