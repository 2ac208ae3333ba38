package dev.failpath.lsp;

import dev.failpath.project.options.Selection;
import dev.failpath.project.unsaved.UnsavedFiles;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the editor has open at one moment.
 *
 * @param documents the one that changed last comes last
 * @param folders the workspace folders
 */
record EditorState(List<Document> documents, List<Path> folders) {
    static final EditorState EMPTY = new EditorState(List.of(), List.of());

    Optional<Document> documentAt(String uri) {
        return documents.stream().filter(document -> document.uri().equals(uri)).findFirst();
    }

    /** A file may be open under several names, through links. The document that was edited last then stands for it. */
    Map<Path, Document> documentsByFile() {
        return documents.stream()
                .collect(Collectors.toMap(
                        document -> document.file().path(),
                        document -> document,
                        (earlier, later) -> earlier.isEdited() && !later.isEdited() ? earlier : later,
                        TreeMap::new));
    }

    EditorState with(Document document) {
        return new EditorState(
                Stream.concat(without(document.uri()).documents.stream(), Stream.of(document))
                        .toList(),
                folders);
    }

    EditorState changing(String uri, UnaryOperator<Document> change) {
        return documentAt(uri).map(change).map(this::with).orElse(this);
    }

    EditorState without(String uri) {
        return new EditorState(
                documents.stream()
                        .filter(document -> !document.uri().equals(uri))
                        .toList(),
                folders);
    }

    EditorState withFolders(List<Path> added, List<Path> removed) {
        return new EditorState(
                documents,
                Stream.concat(folders.stream().filter(folder -> !removed.contains(folder)), added.stream())
                        .toList());
    }

    /**
     * Returns where a user would run {@code check} for the document: its outermost workspace folder, or else its own folder.
     * The server's working folder will not do, since it may be the user's home.
     */
    private Path workingFolderOf(Document document) {
        return UnsavedFiles.realPathOf(folders.stream()
                .filter(folder ->
                        document.path().startsWith(folder) && !Selection.holdsHome(UnsavedFiles.realPathOf(folder)))
                .min(Comparator.comparingInt(Path::getNameCount))
                .orElse(document.path().resolveSibling("")));
    }

    OpenProject.Key projectOf(Document document) {
        Path workingFolder = workingFolderOf(document);
        return new OpenProject.Key(
                Selection.rootAround(UnsavedFiles.realPathOf(document.path().resolveSibling("")), workingFolder),
                workingFolder);
    }
}
