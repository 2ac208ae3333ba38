package dev.failpath.lsp;

import dev.failpath.project.unsaved.UnsavedFiles;
import dev.failpath.source.SourceFile;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the editor's addresses into paths, and real paths back into the addresses that the editor knows them by. */
final class Uris {
    private final Map<Path, Document> open;
    private final Map<Path, Path> foldersByRealPath = new HashMap<>();

    /** If the file of {@code asking} is open under several names, it is known by that one. */
    Uris(EditorState editor, Optional<Document> asking) {
        open = editor.documentsByFile();
        asking.ifPresent(document -> open.put(document.file().path(), document));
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

    /** Whether an edit of this text fits what the editor has: the file is not open, or is open with this text. */
    boolean fits(SourceFile file) {
        Document document = open.get(file.path());
        return document == null || document.file().text().equals(file.text());
    }

    /** Returns null for a file that is not open. */
    @Nullable
    Integer versionOf(Path file) {
        Document document = open.get(file);
        return document == null ? null : document.version();
    }
}
