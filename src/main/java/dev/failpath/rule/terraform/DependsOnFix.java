package dev.failpath.rule.terraform;

import dev.failpath.hcl.Block;
import dev.failpath.hcl.BlockEdits;
import dev.failpath.hcl.Expr;
import dev.failpath.rule.Fix;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Optional;

/** Makes a block wait for other blocks of its module. */
final class DependsOnFix {
    private DependsOnFix() {}

    /** Returns empty for JSON, for a block on one line, and for a {@code depends_on} that is no plain list. */
    static Optional<Fix> adding(List<String> addresses, Block block) {
        String items = String.join(", ", addresses);
        return editFor(items, block)
                .map(edit -> new Fix(
                        "add `" + items + "` to `depends_on`",
                        "the block then waits, and a data source is read during the apply whenever what it waits for changes",
                        List.of(edit)));
    }

    private static Optional<Edit> editFor(String items, Block block) {
        Span whole = block.span();
        if (BlockEdits.isJson(whole)) {
            return Optional.empty();
        }
        Expr existing = block.body().value("depends_on");
        if (existing != null) {
            return existing instanceof Expr.Tuple list
                    ? Optional.of(
                            list.items().isEmpty()
                                    ? new Edit(list.span(), "[" + items + "]")
                                    : Edit.after(
                                            list.items()
                                                    .get(list.items().size() - 1)
                                                    .span(),
                                            ", " + items))
                    : Optional.empty();
        }
        Span brace = new Span(whole.file(), whole.end() - 1, whole.end());
        String lineEnd = whole.file().lineEnd();
        String indent = brace.linePrefix();
        return brace.text().equals("}") && indent.isBlank()
                ? Optional.of(
                        Edit.before(brace, lineEnd + indent + "  depends_on = [" + items + "]" + lineEnd + indent))
                : Optional.empty();
    }
}
