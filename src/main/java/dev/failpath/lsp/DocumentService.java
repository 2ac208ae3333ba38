package dev.failpath.lsp;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/** The protocol's messages about documents. The editor sends a document's whole text with each change. */
record DocumentService(Supplier<Session> session) implements TextDocumentService {
    @Override
    public void didOpen(DidOpenTextDocumentParams params) {
        Document.opened(params.getTextDocument())
                .ifPresent(document -> checker().changeWithDisk(editor -> editor.with(document)));
    }

    @Override
    public void didChange(DidChangeTextDocumentParams params) {
        VersionedTextDocumentIdentifier id = params.getTextDocument();
        params.getContentChanges()
                .forEach(change -> checker()
                        .change(editor -> editor.changing(
                                id.getUri(), document -> document.edited(id.getVersion(), change.getText()))));
    }

    @Override
    public void didSave(DidSaveTextDocumentParams params) {
        checker()
                .changeWithDisk(
                        editor -> editor.changing(params.getTextDocument().getUri(), Document::saved));
    }

    @Override
    public void didClose(DidCloseTextDocumentParams params) {
        checker()
                .changeWithDisk(
                        editor -> editor.without(params.getTextDocument().getUri()));
    }

    @Override
    public CompletableFuture<@Nullable Hover> hover(HoverParams params) {
        return checker().answer(snapshot -> Hovers.at(params, snapshot));
    }

    @Override
    public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
        return QuickFixes.areWanted(params)
                ? checker()
                        .answer(snapshot -> new QuickFixes(
                                        snapshot.askedFrom(
                                                params.getTextDocument().getUri()),
                                        session.get().features())
                                .at(params))
                : CompletableFuture.completedFuture(List.of());
    }

    private Checker checker() {
        return session.get().checker();
    }
}
