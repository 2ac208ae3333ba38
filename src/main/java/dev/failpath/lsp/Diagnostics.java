package dev.failpath.lsp;

import dev.failpath.report.Terminal;
import dev.failpath.report.findings.FindingText;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Location;

/** Turns findings into diagnostics. */
record Diagnostics(Uris uris, ClientFeatures features) {
    private static final int MOST_RELATED = 100;

    /** If the editor shows no related information, the failure path goes into the message. */
    Diagnostic of(ShownFinding shown) {
        Finding finding = shown.finding();
        Diagnostic diagnostic = new Diagnostic(
                Ranges.of(finding.span()),
                features.showsRelated() ? FindingText.withoutPath(finding) : FindingText.of(shown.entry()),
                severityOf(finding.severity()),
                "failpath",
                finding.rule());
        if (features.showsRelated()) {
            List<DiagnosticRelatedInformation> related = new ArrayList<>();
            finding.path().forEach(note -> related.add(informationOf((related.size() + 1) + ". ", note)));
            finding.related().stream().limit(MOST_RELATED).forEach(note -> related.add(informationOf("Also: ", note)));
            diagnostic.setRelatedInformation(related);
        }
        return diagnostic;
    }

    private DiagnosticRelatedInformation informationOf(String prefix, Note note) {
        return new DiagnosticRelatedInformation(
                new Location(uris.of(note.span().file().path()), Ranges.of(note.span())),
                prefix + Terminal.printable(note.message()));
    }

    private static DiagnosticSeverity severityOf(Severity severity) {
        return switch (severity) {
            case ERROR -> DiagnosticSeverity.Error;
            case WARNING -> DiagnosticSeverity.Warning;
            case NOTE -> DiagnosticSeverity.Information;
        };
    }
}
