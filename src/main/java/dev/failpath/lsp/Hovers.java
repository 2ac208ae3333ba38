package dev.failpath.lsp;

import dev.failpath.rule.catalogue.Rules;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.jspecify.annotations.Nullable;

/** Shows the pages of the rules whose findings are under the cursor. */
final class Hovers {
    private Hovers() {}

    /** Returns null where there is no finding, which leaves the hover to the editor's other servers. */
    static @Nullable Hover at(HoverParams params, Snapshot snapshot) {
        List<ShownFinding> findings = snapshot.findingsIn(
                        params.getTextDocument().getUri())
                .filter(finding -> Ranges.touches(finding.span(), params.getPosition()))
                .sorted(Comparator.comparingInt(finding -> finding.span().length()))
                .toList();
        if (findings.isEmpty()) {
            return null;
        }
        String pages = findings.stream()
                .map(finding -> Rules.named(finding.finding().rule()))
                .distinct()
                .map(Rules::page)
                .collect(Collectors.joining("\n---\n\n"));
        return new Hover(
                new MarkupContent(MarkupKind.MARKDOWN, pages),
                Ranges.of(findings.get(0).span()));
    }
}
