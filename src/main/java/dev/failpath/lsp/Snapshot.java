package dev.failpath.lsp;

import dev.failpath.source.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The findings of all open projects, for one state of the editor. */
record Snapshot(EditorState editor, Uris uris, List<ShownFinding> findings, List<String> errors) {
    /** Projects may overlap, as a repository does with its submodule, so a finding may come from several. */
    static Snapshot of(EditorState editor, List<ProjectResult> results) {
        record Place(String rule, Span span, String subject) {}
        Set<Place> seen = new HashSet<>();
        return new Snapshot(
                editor,
                new Uris(editor, Optional.empty()),
                results.stream()
                        .flatMap(result -> result.findings().stream())
                        .filter(shown -> seen.add(new Place(
                                shown.finding().rule(),
                                shown.span(),
                                shown.finding().subject())))
                        .toList(),
                results.stream()
                        .flatMap(result -> result.errors().stream())
                        .distinct()
                        .toList());
    }

    Snapshot askedFrom(String uri) {
        return new Snapshot(editor, new Uris(editor, editor.documentAt(uri)), findings, errors);
    }

    /** A document has no findings while another document of its file, with other text, stands for that file. */
    Stream<ShownFinding> findingsIn(String uri) {
        return editor.documentAt(uri).map(Document::file).filter(uris::fits).stream()
                .flatMap(file -> findings.stream()
                        .filter(finding -> finding.span().file().equals(file)));
    }
}
