package dev.failpath.terraform;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Blanks out the secrets that are written in a file, for reports that quote it. Every character keeps its place. */
public final class Secrets {
    private static final Pattern TELLING_NAME = Pattern.compile("(?i)(password|secret|token|private_key|secret_key)$");

    /** For a file that does not parse. */
    private static final Pattern TELLING_LINE =
            Pattern.compile("(?i)(?:(?:default|password|secret|token|_key)\"?[ \\t]*[=:]|\\bsensitive\\()(.*)");

    private static final Pattern VALUE_LINE = Pattern.compile("(?m)^(?:[ \\t{]*+\"?[\\w-]++\"?[ \\t]*+[=:])?(.*)");

    private final List<Span> spans = new ArrayList<>();

    private Secrets() {}

    /** All the values of a variable file count: which of them are sensitive is declared elsewhere. */
    public static SourceFile hiddenIn(SourceFile file) {
        Secrets secrets = new Secrets();
        if (Engine.isVariableFile(file.path())) {
            secrets.addMatches(VALUE_LINE, file);
        } else if (Engine.isConfiguration(file.path())) {
            try {
                secrets.add(ModuleLoader.parse(file));
            } catch (SyntaxException broken) {
                secrets.addMatches(TELLING_LINE, file);
            }
        }
        if (secrets.spans.isEmpty()) {
            return file;
        }
        char[] text = file.text().toCharArray();
        for (Span span : secrets.spans) {
            for (int i = span.start(); i < span.end(); i++) {
                text[i] = " \t\r\n\"".indexOf(text[i]) < 0 ? '*' : text[i];
            }
        }
        return file.withText(new String(text));
    }

    private void addMatches(Pattern line, SourceFile file) {
        line.matcher(file.text()).results().forEach(found -> spans.add(new Span(file, found.start(1), found.end(1))));
    }

    private void add(Body body) {
        boolean isSensitive = body.isSet("sensitive", true) || body.isSet("ephemeral", true);
        for (Attribute attribute : body.attributes()) {
            boolean holdsTheValue = attribute.name().equals("default")
                    || (attribute.name().equals("value") && attribute.value() instanceof Expr.StringLiteral);
            if (isSensitive && holdsTheValue) {
                spans.add(attribute.value().span());
            }
            addIfTelling(attribute.name(), attribute.value());
            Reference.forEachPart(attribute.value(), this::addPart);
        }
        body.blocks().forEach(block -> add(block.body()));
    }

    private void addPart(Expr part) {
        if (part instanceof Expr.ObjectLiteral object) {
            object.entries().forEach(entry -> addIfTelling(Expr.keyword(entry.key()), entry.value()));
        } else if (part instanceof Expr.Call call && call.function().equals("sensitive")) {
            call.arguments().stream()
                    .filter(argument -> !(argument instanceof Expr.Traversal))
                    .forEach(argument -> spans.add(argument.span()));
        }
    }

    private void addIfTelling(String name, Expr value) {
        if (value instanceof Expr.StringLiteral && TELLING_NAME.matcher(name).find()) {
            spans.add(value.span());
        }
    }
}
