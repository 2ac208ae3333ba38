package dev.failpath.lsp;

import dev.failpath.source.Crash;
import dev.failpath.source.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/**
 * Checks the open projects after each change, on one thread. A newer change cancels the work for an older one, and a request
 * is answered from findings that are as new as the request.
 */
final class Checker implements AutoCloseable {
    private static final long POLL_MILLIS = 1000;

    /** In a huge project the disk is polled less often, so that an idle server stays idle. */
    private static final int PAUSE_PER_POLL = 100;

    private final ServerOptions options;
    private final Client client;
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(1);
    private volatile EditorState editor = EditorState.EMPTY;
    private final Map<OpenProject.Key, OpenProject> projects = new HashMap<>();
    private Snapshot snapshot = Snapshot.of(EditorState.EMPTY, List.of());
    private boolean hasDiskChanged;

    Checker(ServerOptions options, Client client) {
        this.options = options;
        this.client = client;
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        schedulePoll(POLL_MILLIS);
    }

    synchronized void change(UnaryOperator<EditorState> change) {
        editor = change.apply(editor);
        thread.execute(this::update);
    }

    /** The same, for an event that often comes with a change on disk, which then need not wait for the next poll. */
    void changeWithDisk(UnaryOperator<EditorState> change) {
        thread.execute(this::dropStaleProjects);
        change(change);
    }

    /** If the user edits on or the editor cancels the request, the work stops, and the answer is an error that says so. */
    <T> CompletableFuture<T> answer(Function<Snapshot, T> request) {
        EditorState asked = editor;
        CompletableFuture<T> answer = new CompletableFuture<>();
        thread.execute(() -> {
            try {
                update();
                answer.complete(
                        runUnless(() -> answer.isCancelled() || isOutdated(asked), () -> request.apply(snapshot)));
            } catch (CancellationException outdated) {
                answer.completeExceptionally(new ResponseErrorException(
                        new ResponseError(ResponseErrorCode.ContentModified, "a document has changed", null)));
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError crash) {
                answer.completeExceptionally(new ResponseErrorException(new ResponseError(
                        ResponseErrorCode.InternalError, "internal error: " + Crash.describe(crash), null)));
            }
        });
        return answer;
    }

    private void update() {
        EditorState state = editor;
        if (hasDiskChanged || isOutdated(snapshot.editor())) {
            try {
                snapshot = runUnless(() -> isOutdated(state), () -> check(state));
                hasDiskChanged = false;
                client.publish(snapshot);
            } catch (CancellationException outdated) {
                // The change that outdated it has queued another update.
            }
        }
    }

    private Snapshot check(EditorState state) {
        Map<OpenProject.Key, List<Path>> pathsByProject = state.documents().stream()
                .sorted(Comparator.comparing(Document::path))
                .collect(Collectors.groupingBy(
                        state::projectOf, LinkedHashMap::new, Collectors.mapping(Document::path, Collectors.toList())));
        projects.keySet().retainAll(pathsByProject.keySet());
        Collection<Document> documents = state.documentsByFile().values();
        List<ProjectResult> results = new ArrayList<>();
        pathsByProject.forEach((key, paths) -> results.add(projects.computeIfAbsent(
                        key, unused -> new OpenProject(key.root(), options.in(key.workingFolder(), client::log)))
                .resultFor(paths, documents)));
        return Snapshot.of(state, results);
    }

    private static <T> T runUnless(BooleanSupplier isCancelled, Supplier<T> work) {
        return Workers.call(
                () -> {
                    Workers.stopIfCancelled();
                    return work.get();
                },
                isCancelled);
    }

    private boolean isOutdated(EditorState state) {
        return thread.isShutdown() || !state.equals(editor);
    }

    private void dropStaleProjects() {
        hasDiskChanged |= projects.values().removeIf(OpenProject::isStale);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for a poll.
    private void schedulePoll(long millis) {
        thread.schedule(this::poll, millis, TimeUnit.MILLISECONDS);
    }

    private void poll() {
        long start = System.nanoTime();
        dropStaleProjects();
        schedulePoll(Math.max(POLL_MILLIS, PAUSE_PER_POLL * TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start)));
        update();
    }

    @Override
    public void close() {
        thread.shutdown();
    }
}
