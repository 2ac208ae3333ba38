package dev.failpath.lsp;

import java.util.List;
import java.util.stream.Stream;

/** The findings of all open projects, for one state of the editor. */
record Snapshot(EditorState editor, Uris uris, List<ShownFinding> findings, List<String> errors) {
    static Snapshot of(EditorState editor, List<ProjectResult> results) {
        return new Snapshot(
                editor,
                new Uris(editor),
                results.stream().flatMap(result -> result.findings().stream()).toList(),
                results.stream().flatMap(result -> result.errors().stream()).toList());
    }

    Stream<ShownFinding> findingsIn(String uri) {
        Document document = editor.documents().get(uri);
        return findings.stream()
                .filter(finding -> document != null && finding.span().file().equals(document.file()));
    }
}
