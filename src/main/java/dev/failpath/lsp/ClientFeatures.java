package dev.failpath.lsp;

import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.PublishDiagnosticsCapabilities;
import org.eclipse.lsp4j.ShowDocumentCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WindowClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.jspecify.annotations.Nullable;

/** What the editor has said that it can do, of the parts of the protocol that are optional. */
record ClientFeatures(boolean showsRelated, boolean checksVersions, boolean showsDocuments) {
    static ClientFeatures of(@Nullable ClientCapabilities capabilities) {
        Optional<ClientCapabilities> all = Optional.ofNullable(capabilities);
        return new ClientFeatures(
                all.map(ClientCapabilities::getTextDocument)
                        .map(TextDocumentClientCapabilities::getPublishDiagnostics)
                        .map(PublishDiagnosticsCapabilities::getRelatedInformation)
                        .orElse(false),
                all.map(ClientCapabilities::getWorkspace)
                        .map(WorkspaceClientCapabilities::getWorkspaceEdit)
                        .map(WorkspaceEditCapabilities::getDocumentChanges)
                        .orElse(false),
                all.map(ClientCapabilities::getWindow)
                        .map(WindowClientCapabilities::getShowDocument)
                        .map(ShowDocumentCapabilities::isSupport)
                        .orElse(false));
    }
}
