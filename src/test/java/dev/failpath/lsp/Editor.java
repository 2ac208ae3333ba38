package dev.failpath.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.check.CheckOptions;
import dev.failpath.source.Edit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsCapabilities;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.ShowDocumentCapabilities;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.ShowDocumentResult;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WindowClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;

/** An editor that talks to a server in this process, over pipes. Files are named from its workspace folder. */
final class Editor implements LanguageClient, AutoCloseable {
    private static final long PATIENCE_SECONDS = 120;

    final List<String> messages = new CopyOnWriteArrayList<>();
    final List<ShowDocumentParams> shown = new CopyOnWriteArrayList<>();
    final LanguageServer server;
    final CompletableFuture<Boolean> ended;

    private final Path folder;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final OutputStream toServer;
    private final Map<String, PublishDiagnosticsParams> published = new ConcurrentHashMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private int version;

    Editor(Path folder) throws IOException {
        this(folder, allCapabilities(), null);
    }

    Editor(Path folder, ClientCapabilities capabilities, Path baseline) throws IOException {
        this.folder = folder;
        Pipe up = Pipe.open();
        Pipe down = Pipe.open();
        Path elsewhere = Path.of("/");
        ServerOptions options = new ServerOptions(
                "0",
                Samples.readOptions(elsewhere),
                new CheckOptions(Set.of(), Set.of(), baseline, false, null, elsewhere));
        ended = CompletableFuture.supplyAsync(
                () -> Server.serve(
                        options, Channels.newInputStream(up.source()), Channels.newOutputStream(down.sink())),
                threads);
        toServer = Channels.newOutputStream(up.sink());
        Launcher<LanguageServer> launcher =
                LSPLauncher.createClientLauncher(this, Channels.newInputStream(down.source()), toServer, threads, null);
        Future<Void> unused = launcher.startListening();
        server = launcher.getRemoteProxy();
        InitializeParams params = new InitializeParams();
        params.setCapabilities(capabilities);
        params.setWorkspaceFolders(List.of(new WorkspaceFolder(folder.toUri().toString(), "workspace")));
        await(server.initialize(params));
    }

    private static ClientCapabilities allCapabilities() {
        TextDocumentClientCapabilities documents = new TextDocumentClientCapabilities();
        documents.setPublishDiagnostics(new PublishDiagnosticsCapabilities(true));
        WorkspaceClientCapabilities workspace = new WorkspaceClientCapabilities();
        workspace.setWorkspaceEdit(new WorkspaceEditCapabilities());
        workspace.getWorkspaceEdit().setDocumentChanges(true);
        WindowClientCapabilities window = new WindowClientCapabilities();
        window.setShowDocument(new ShowDocumentCapabilities(true));
        return new ClientCapabilities(workspace, documents, window, null);
    }

    String uri(String name) {
        return folder.resolve(name).normalize().toUri().toString();
    }

    String text(String name) {
        return texts.get(name);
    }

    void open(String name) {
        open(name, Samples.read(folder.resolve(name)));
    }

    void open(String name, String text) {
        texts.put(name, text);
        server.getTextDocumentService()
                .didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri(name), "text", 0, text)));
    }

    void type(String name, String text) {
        texts.put(name, text);
        server.getTextDocumentService()
                .didChange(new DidChangeTextDocumentParams(
                        new VersionedTextDocumentIdentifier(uri(name), ++version),
                        List.of(new TextDocumentContentChangeEvent(text))));
    }

    void close(String name) {
        server.getTextDocumentService().didClose(new DidCloseTextDocumentParams(new TextDocumentIdentifier(uri(name))));
    }

    @Override
    public void close() throws IOException {
        toServer.close();
        await(ended);
        threads.shutdown();
    }

    Hover hover(String name, int line, int column) {
        return await(server.getTextDocumentService()
                .hover(new HoverParams(new TextDocumentIdentifier(uri(name)), new Position(line - 1, column - 1))));
    }

    List<CodeAction> actions(String name, int line, String... kinds) {
        Position start = new Position(line - 1, 0);
        CodeActionContext context = new CodeActionContext(List.of(), kinds.length == 0 ? null : List.of(kinds));
        return await(server.getTextDocumentService()
                        .codeAction(new CodeActionParams(
                                new TextDocumentIdentifier(uri(name)), new Range(start, start), context)))
                .stream()
                .map(Either::getRight)
                .toList();
    }

    /** Makes the edits of an action, which must all be in open files. */
    void apply(CodeAction action) {
        for (Either<TextDocumentEdit, ResourceOperation> change :
                action.getEdit().getDocumentChanges()) {
            String name = nameOf(change.getLeft().getTextDocument().getUri());
            SourceFile file = new SourceFile(Path.of(name), texts.get(name));
            type(
                    name,
                    Edit.apply(
                            file,
                            change.getLeft().getEdits().stream()
                                    .map(edit -> new Edit(spanOf(edit.getRange(), file), edit.getNewText()))
                                    .toList()));
        }
    }

    static Span spanOf(Range range, SourceFile file) {
        ToIntFunction<Position> offset = at -> file.lineSpan(at.getLine() + 1).start() + at.getCharacter();
        return new Span(file, offset.applyAsInt(range.getStart()), offset.applyAsInt(range.getEnd()));
    }

    /** The server answers a request only after it has published what is due, so any request waits for that. */
    Map<String, List<Diagnostic>> diagnostics() {
        hover("none", 1, 1);
        return published.values().stream()
                .filter(params -> !params.getDiagnostics().isEmpty())
                .collect(Collectors.toMap(params -> nameOf(params.getUri()), PublishDiagnosticsParams::getDiagnostics));
    }

    /** Each diagnostic as {@code rule file:line}. */
    List<String> findings() {
        return diagnostics().entrySet().stream()
                .flatMap(file -> file.getValue().stream()
                        .map(each -> each.getCode().getLeft() + " " + file.getKey() + ":"
                                + (each.getRange().getStart().getLine() + 1)))
                .toList();
    }

    /** Waits for the server to notice by itself that the disk has changed. */
    void awaitFindings(String... expected) throws InterruptedException {
        for (int tenths = 0;
                tenths < PATIENCE_SECONDS * 10 && !Set.copyOf(findings()).equals(Set.of(expected));
                tenths++) {
            Thread.sleep(100);
        }
        assertThat(findings()).containsExactlyInAnyOrder(expected);
    }

    Integer publishedVersion(String name) {
        return published.get(uri(name)).getVersion();
    }

    private String nameOf(String uri) {
        return folder.relativize(Path.of(URI.create(uri))).toString();
    }

    static <T> T await(CompletableFuture<T> answer) {
        return answer.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }

    @Override
    public void publishDiagnostics(PublishDiagnosticsParams params) {
        published.put(params.getUri(), params);
    }

    @Override
    public void showMessage(MessageParams message) {
        messages.add(message.getMessage());
    }

    @Override
    public void logMessage(MessageParams message) {
        messages.add(message.getMessage());
    }

    @Override
    public CompletableFuture<ShowDocumentResult> showDocument(ShowDocumentParams params) {
        shown.add(params);
        return CompletableFuture.completedFuture(new ShowDocumentResult(true));
    }

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void telemetryEvent(Object event) {
        throw new UnsupportedOperationException();
    }
}
