package dev.failpath.ignore;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What ignore comments need to know of a file's syntax.
 *
 * @param lastLines maps the line on which a block, an argument or a list item starts to the line on which it ends
 * @param strings the quoted strings of one line, by their start; a string inside another is left out
 */
public record FileOutline(Map<Integer, Integer> lastLines, NavigableMap<Integer, QuotedString> strings) {
    /** For a file whose syntax is not known, in which indents decide what a comment covers. */
    public static final FileOutline NONE = new FileOutline(Map.of(), Collections.emptyNavigableMap());

    /** With {@code mayHoldComment}, a {@code #} in the string may start a comment, as in a script. */
    public record QuotedString(Span span, boolean mayHoldComment) {}

    /** The outline of an HCL file. {@code hostBlocks} are the types of the blocks whose strings may be scripts. */
    public static FileOutline ofHcl(SourceFile file, Body body, Set<String> hostBlocks) {
        FileOutline outline = new FileOutline(new HashMap<>(), new TreeMap<>());
        // JSON has no comments, so there a string is the only place for one.
        outline.add(body, hostBlocks, file.path().toString().endsWith(".json"));
        return outline;
    }

    private void add(Body body, Set<String> hostBlocks, boolean mayHoldComment) {
        for (Attribute attribute : body.attributes()) {
            addLines(attribute.span());
            if (attribute.value() instanceof Expr.Tuple list) {
                list.items().forEach(item -> addLines(item.span()));
            }
            Reference.forEachPart(attribute.value(), part -> addIfQuoted(part, mayHoldComment));
        }
        for (Block block : body.blocks()) {
            addLines(block.span());
            add(block.body(), hostBlocks, mayHoldComment || hostBlocks.contains(block.type()));
        }
    }

    private void addLines(Span span) {
        lastLines.merge(span.line(), span.endLine(), Math::max);
    }

    private void addIfQuoted(Expr part, boolean mayHoldComment) {
        Span span = part.span();
        if ((part instanceof Expr.StringLiteral || part instanceof Expr.Template)
                && span.line() == span.endLine()
                && span.file().text().startsWith("\"", span.start())
                && Stream.ofNullable(strings.floorEntry(span.start()))
                        .noneMatch(outer -> outer.getValue().span().contains(span))) {
            strings.put(span.start(), new QuotedString(span, mayHoldComment));
        }
    }
}
