package dev.failpath.lsp;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.ShowDocumentResult;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersChangeEvent;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.WorkspaceService;

/** The protocol's messages about the workspace. */
record FolderService(Supplier<Session> session) implements WorkspaceService {
    static List<Path> pathsOf(List<WorkspaceFolder> folders) {
        return folders.stream()
                .flatMap(folder -> Uris.pathOf(folder.getUri()).stream())
                .toList();
    }

    @Override
    public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
        WorkspaceFoldersChangeEvent event = params.getEvent();
        session.get()
                .checker()
                .change(editor -> editor.withFolders(pathsOf(event.getAdded()), pathsOf(event.getRemoved())));
    }

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
        session.get().checker().changeWithDisk(UnaryOperator.identity());
    }

    /** The settings are in the project, where {@code check} finds them too. */
    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams params) {}

    @Override
    public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
        if (!params.getCommand().equals(QuickFixes.SELECT_REASON)) {
            throw new ResponseErrorException(
                    new ResponseError(ResponseErrorCode.InvalidParams, "no such command", null));
        }
        Location reason =
                new Gson().fromJson((JsonElement) params.getArguments().get(0), Location.class);
        ShowDocumentParams show = new ShowDocumentParams(reason.getUri());
        show.setTakeFocus(true);
        show.setSelection(reason.getRange());
        return session.get().remote().showDocument(show).thenApply(ShowDocumentResult::isSuccess);
    }
}
