package dev.failpath.lsp;

import dev.failpath.report.Terminal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;

/** Tells the editor what has changed since the last check. */
final class Client {
    private final LanguageClient remote;
    private final ClientFeatures features;
    private Map<String, PublishDiagnosticsParams> published = Map.of();
    private List<String> errors = List.of();
    private final Set<String> logged = ConcurrentHashMap.newKeySet();

    Client(LanguageClient remote, ClientFeatures features) {
        this.remote = remote;
        this.features = features;
    }

    /** Each new version of a document gets an answer, even an empty one. A file that is not open is told of changes only. */
    void publish(Snapshot snapshot) {
        Map<String, PublishDiagnosticsParams> next = new LinkedHashMap<>();
        for (Document document : snapshot.editor().documents()) {
            next.put(
                    document.uri(),
                    paramsOf(document.uri(), document.version(), snapshot.findingsIn(document.uri()), snapshot));
        }
        snapshot.findings().stream()
                .collect(Collectors.groupingBy(finding -> finding.span().file().path()))
                .forEach((file, findings) -> next.computeIfAbsent(
                        snapshot.uris().of(file), uri -> paramsOf(uri, null, findings.stream(), snapshot)));
        published.keySet().stream()
                .filter(uri -> !next.containsKey(uri))
                .forEach(uri -> remote.publishDiagnostics(new PublishDiagnosticsParams(uri, List.of())));
        next.values().stream()
                .filter(params -> !params.equals(published.get(params.getUri())))
                .forEach(remote::publishDiagnostics);
        published = next;

        snapshot.errors().stream()
                .filter(error -> !errors.contains(error))
                .forEach(error -> remote.showMessage(new MessageParams(MessageType.Error, messageOf(error))));
        errors = snapshot.errors();
    }

    private PublishDiagnosticsParams paramsOf(
            String uri, @Nullable Integer version, Stream<ShownFinding> findings, Snapshot snapshot) {
        Diagnostics diagnostics = new Diagnostics(snapshot.uris(), features);
        return new PublishDiagnosticsParams(uri, findings.map(diagnostics::of).toList(), version);
    }

    void log(String warning) {
        if (logged.add(warning)) {
            remote.logMessage(new MessageParams(MessageType.Warning, messageOf(warning)));
        }
    }

    /** A message may quote a file, and VS Code turns {@code [text](command:name)} in one into a link that runs a command. */
    private static String messageOf(String text) {
        return "failpath: " + Terminal.printable(text).replace("](", "] (");
    }
}
