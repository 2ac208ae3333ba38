package dev.failpath.lsp;

import dev.failpath.project.unsaved.UnsavedFiles;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the editor's addresses into paths, and real paths back into the addresses that the editor knows them by. */
final class Uris {
    private final Map<Path, Document> open = new HashMap<>();
    private final Map<Path, Path> foldersByRealPath = new HashMap<>();

    Uris(EditorState editor) {
        editor.documents().values().forEach(document -> open.put(document.file().path(), document));
        editor.folders().forEach(folder -> foldersByRealPath.put(UnsavedFiles.realPathOf(folder), folder));
    }

    static Optional<Path> pathOf(String uri) {
        try {
            return Optional.of(URI.create(uri))
                    .filter(parsed -> "file".equalsIgnoreCase(parsed.getScheme()))
                    .map(Path::of);
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    /** A workspace folder may be a link, as {@code /tmp} is on macOS. Under its real path, the editor would open a file twice. */
    String of(Path file) {
        Document document = open.get(file);
        if (document != null) {
            return document.uri();
        }
        return foldersByRealPath.entrySet().stream()
                .filter(folder -> file.startsWith(folder.getKey()))
                .map(folder -> folder.getValue().resolve(folder.getKey().relativize(file)))
                .findFirst()
                .orElse(file)
                .toUri()
                .toString();
    }

    /** Returns null for a file that is not open. */
    @Nullable
    Integer versionOf(Path file) {
        Document document = open.get(file);
        return document == null ? null : document.version();
    }
}
