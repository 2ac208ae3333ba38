package dev.failpath.lsp;

import dev.failpath.report.Terminal;
import dev.failpath.source.Edit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Offers the fix of each finding on the chosen lines, and an ignore comment for it. */
record QuickFixes(Snapshot snapshot, ClientFeatures features) {
    /** The protocol cannot ask the user for a text. So the comment gets a placeholder, and this command then selects it. */
    static final String SELECT_REASON = "failpath.selectReason";

    private static final String PLACEHOLDER = "TODO: give the reason";

    /** An editor that asks for {@code source.fixAll} on each save gets nothing, since most fixes have a risk. */
    static boolean areWanted(CodeActionParams params) {
        List<String> kinds = params.getContext().getOnly();
        return kinds == null || kinds.contains(CodeActionKind.QuickFix) || kinds.contains(CodeActionKind.Empty);
    }

    List<Either<Command, CodeAction>> at(CodeActionParams params) {
        List<ShownFinding> findings = snapshot.findingsIn(
                        params.getTextDocument().getUri())
                .filter(finding -> Ranges.sharesLine(finding.span(), params.getRange()))
                .toList();
        return Stream.concat(
                        findings.stream().map(this::fixing), findings.stream().map(this::ignoring))
                .flatMap(Optional::stream)
                .map(Either::<Command, CodeAction>forRight)
                .toList();
    }

    private Optional<CodeAction> fixing(ShownFinding finding) {
        return finding.fix().get().filter(fix -> fit(fix.edits())).map(fix -> {
            CodeAction action = action(
                    "Fix: " + fix.title() + (fix.isSafe() ? " (safe)" : " (unsafe: " + fix.risk() + ")"),
                    finding,
                    fix.edits());
            action.setIsPreferred(fix.isSafe());
            return action;
        });
    }

    private Optional<CodeAction> ignoring(ShownFinding finding) {
        List<Edit> alone = finding.check().editsToIgnore(finding.finding(), PLACEHOLDER);
        List<Edit> edits =
                alone.isEmpty() ? finding.check().editsToIgnoreWithOthers(finding.finding(), PLACEHOLDER) : alone;
        if (edits.isEmpty() || !fit(edits)) {
            return Optional.empty();
        }
        CodeAction action = action(
                "Ignore " + finding.finding().rule() + (alone.isEmpty() ? " here and elsewhere in the step" : " here")
                        + ", with a reason",
                finding,
                edits);
        placeholderAfter(edits)
                .filter(unused -> features.showsDocuments())
                .ifPresent(span -> action.setCommand(new Command(
                        "Select the reason",
                        SELECT_REASON,
                        List.of(new Location(snapshot.uris().of(span.file().path()), Ranges.of(span))))));
        return Optional.of(action);
    }

    private boolean fit(List<Edit> edits) {
        return edits.stream().map(edit -> edit.span().file()).allMatch(snapshot.uris()::fits);
    }

    /** Returns where the first placeholder will be, once the edits are made. */
    private static Optional<Span> placeholderAfter(List<Edit> edits) {
        return edits.stream()
                .filter(edit -> edit.text().contains(PLACEHOLDER))
                .min(Comparator.comparing(Edit::span))
                .map(first -> {
                    SourceFile file = first.span().file();
                    List<Edit> inFile = edits.stream()
                            .filter(edit -> edit.span().file().equals(file))
                            .toList();
                    int start = first.span().start()
                            + first.text().indexOf(PLACEHOLDER)
                            + inFile.stream()
                                    .filter(edit -> edit.span().compareTo(first.span()) < 0)
                                    .mapToInt(edit ->
                                            edit.text().length() - edit.span().length())
                                    .sum();
                    return new Span(file.withText(Edit.apply(file, inFile)), start, start + PLACEHOLDER.length());
                });
    }

    private CodeAction action(String title, ShownFinding finding, List<Edit> edits) {
        CodeAction action = new CodeAction(Terminal.printable(title));
        action.setKind(CodeActionKind.QuickFix);
        action.setDiagnostics(List.of(new Diagnostics(snapshot.uris(), features).of(finding)));
        action.setEdit(workspaceEditOf(edits));
        return action;
    }

    /** With versions, the editor refuses an edit for text that has changed in the meantime. */
    private WorkspaceEdit workspaceEditOf(List<Edit> edits) {
        Uris uris = snapshot.uris();
        Map<Path, List<TextEdit>> byFile = edits.stream()
                .collect(Collectors.groupingBy(
                        edit -> edit.span().file().path(),
                        TreeMap::new,
                        Collectors.mapping(
                                edit -> new TextEdit(Ranges.of(edit.span()), edit.text()), Collectors.toList())));
        if (!features.checksVersions()) {
            return new WorkspaceEdit(byFile.entrySet().stream()
                    .collect(Collectors.toMap(file -> uris.of(file.getKey()), Map.Entry::getValue)));
        }
        List<Either<TextDocumentEdit, ResourceOperation>> changes = new ArrayList<>();
        byFile.forEach((file, own) -> changes.add(Either.forLeft(
                new TextDocumentEdit(new VersionedTextDocumentIdentifier(uris.of(file), uris.versionOf(file)), own))));
        return new WorkspaceEdit(changes);
    }
}
