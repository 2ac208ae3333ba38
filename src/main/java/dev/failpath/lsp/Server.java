package dev.failpath.lsp;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** The language server's life, from {@code initialize} to {@code exit}. */
public final class Server implements LanguageServer {
    private final ServerOptions options;
    private final CompletableFuture<LanguageClient> remote = new CompletableFuture<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private volatile @Nullable Session session;
    private volatile boolean isShutDown;

    private Server(ServerOptions options) {
        this.options = options;
    }

    /** Serves one editor until it says {@code exit} or closes the input. Returns whether it sent {@code shutdown} first. */
    public static boolean serve(ServerOptions options, InputStream in, OutputStream out) {
        Server server = new Server(options);
        ExecutorService reader = Executors.newSingleThreadExecutor();
        Launcher<LanguageClient> launcher = LSPLauncher.createServerLauncher(server, in, out, reader, null);
        server.remote.complete(launcher.getRemoteProxy());
        Future<Void> unused = launcher.startListening();
        // The executor has one thread, so this runs when the input has ended.
        reader.execute(server::exit);
        boolean wasShutDown = server.ended.join();
        reader.shutdownNow();
        Optional.ofNullable(server.session)
                .ifPresent(session -> session.checker().close());
        return wasShutDown;
    }

    @Override
    public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
        ClientFeatures features = ClientFeatures.of(params.getCapabilities());
        Checker checker = new Checker(options, new Client(remote.join(), features));
        checker.change(editor -> editor.withFolders(foldersOf(params), List.of()));
        session = new Session(remote.join(), features, checker);
        return CompletableFuture.completedFuture(
                new InitializeResult(capabilities(), new ServerInfo("failpath", options.version())));
    }

    @SuppressWarnings("deprecation") // An editor without workspace folders has only rootUri.
    private static List<Path> foldersOf(InitializeParams params) {
        return params.getWorkspaceFolders() != null
                ? FolderService.pathsOf(params.getWorkspaceFolders())
                : Optional.ofNullable(params.getRootUri()).flatMap(Uris::pathOf).stream()
                        .toList();
    }

    private static ServerCapabilities capabilities() {
        TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
        sync.setOpenClose(true);
        sync.setChange(TextDocumentSyncKind.Full);
        sync.setSave(true);
        WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
        folders.setSupported(true);
        folders.setChangeNotifications(true);
        ServerCapabilities capabilities = new ServerCapabilities();
        capabilities.setTextDocumentSync(sync);
        capabilities.setHoverProvider(true);
        capabilities.setCodeActionProvider(new CodeActionOptions(List.of(CodeActionKind.QuickFix)));
        capabilities.setExecuteCommandProvider(new ExecuteCommandOptions(List.of(QuickFixes.SELECT_REASON)));
        capabilities.setWorkspace(new WorkspaceServerCapabilities(folders));
        return capabilities;
    }

    @Override
    public CompletableFuture<@Nullable Object> shutdown() {
        isShutDown = true;
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void exit() {
        ended.complete(isShutDown);
    }

    /** The default would log an error each time that VS Code sends this. */
    @Override
    public void setTrace(SetTraceParams params) {}

    @Override
    public TextDocumentService getTextDocumentService() {
        return new DocumentService(this::session);
    }

    @Override
    public WorkspaceService getWorkspaceService() {
        return new FolderService(this::session);
    }

    private Session session() {
        return Optional.ofNullable(session)
                .orElseThrow(() -> new ResponseErrorException(
                        new ResponseError(ResponseErrorCode.ServerNotInitialized, "send initialize first", null)));
    }
}
