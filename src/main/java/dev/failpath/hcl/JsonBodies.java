package dev.failpath.hcl;

import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Converts JSON syntax to the blocks, arguments and templates that the same configuration has in native syntax. */
final class JsonBodies {
    private static final String COMMENT_KEY = "//";

    private JsonBodies() {}

    static Body read(Expr json, BlockShape shape) {
        List<Attribute> attributes = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Expr.Entry entry : entries(json)) {
            String name = keyOf(entry);
            BlockShape nested = shape.blocks().get(name);
            if (nested != null) {
                addBlocks(name, List.of(), entry, nested, blocks);
            } else if (!name.equals(COMMENT_KEY)) {
                Attribute attribute = new Attribute(name, entry.key().span(), argument(name, entry.value(), shape));
                if (!names.add(name) && shape.templates()) {
                    throw SyntaxMessages.setTwice(attribute);
                }
                attributes.add(attribute);
            }
        }
        return new Body(attributes, blocks);
    }

    private static void addBlocks(
            String type, List<String> labels, Expr.Entry entry, BlockShape shape, List<Block> out) {
        if (labels.size() < shape.labels()) {
            for (Expr.Entry label : entries(entry.value())) {
                List<String> longer = new ArrayList<>(labels);
                longer.add(keyOf(label));
                addBlocks(type, longer, label, shape, out);
            }
        } else if (entry.value() instanceof Expr.Tuple bodies) {
            for (Expr body : bodies.items()) {
                Span brace = new Span(
                        body.span().file(), body.span().start(), body.span().start() + 1);
                out.add(new Block(type, labels, brace, read(body, shape), body.span()));
            }
        } else if (!(entry.value() instanceof Expr.NullLiteral)) {
            out.add(new Block(
                    type,
                    labels,
                    entry.key().span(),
                    read(entry.value(), shape),
                    entry.key().span().through(entry.value().span())));
        }
    }

    /** Returns the entries of an object. An array of objects stands for one object with all their keys. */
    private static List<Expr.Entry> entries(Expr json) {
        if (json instanceof Expr.ObjectLiteral object) {
            return object.entries();
        }
        if (json instanceof Expr.Tuple array) {
            return array.items().stream()
                    .flatMap(item -> entries(item).stream())
                    .toList();
        }
        if (json instanceof Expr.NullLiteral) {
            return List.of();
        }
        throw new SyntaxException(
                json.span(),
                "A block is expected here, and this is a plain value",
                "Write a JSON object: one level of keys for each label, and then the arguments.");
    }

    private static String keyOf(Expr.Entry entry) {
        return ((Expr.StringLiteral) entry.key()).text().chars();
    }

    private static Expr argument(String name, Expr value, BlockShape shape) {
        if (shape.bareExpressions().contains(name) && value instanceof Expr.StringLiteral string) {
            return Hcl.parseExpression(string.text());
        }
        if (shape.bareExpressions().contains(name) && value instanceof Expr.Tuple list) {
            return new Expr.Tuple(
                    list.items().stream()
                            .map(item -> argument(name, item, shape))
                            .toList(),
                    list.span());
        }
        return shape.templates() ? withTemplates(value) : value;
    }

    private static Expr withTemplates(Expr value) {
        if (value instanceof Expr.StringLiteral string) {
            Text text = string.text();
            return text.chars().contains("${") || text.chars().contains("%{") ? Hcl.parseTemplate(text) : string;
        }
        if (value instanceof Expr.Tuple array) {
            return new Expr.Tuple(
                    array.items().stream().map(JsonBodies::withTemplates).toList(), array.span());
        }
        if (value instanceof Expr.ObjectLiteral object) {
            List<Expr.Entry> entries = object.entries().stream()
                    .map(entry -> new Expr.Entry(withTemplates(entry.key()), withTemplates(entry.value())))
                    .toList();
            return new Expr.ObjectLiteral(entries, object.span());
        }
        return value;
    }
}
