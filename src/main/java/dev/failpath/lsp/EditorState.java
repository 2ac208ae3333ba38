package dev.failpath.lsp;

import dev.failpath.project.options.Selection;
import dev.failpath.project.unsaved.UnsavedFiles;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * What the editor has open at one moment.
 *
 * @param documents by their addresses
 * @param folders the workspace folders
 */
record EditorState(PSortedMap<String, Document> documents, List<Path> folders) {
    static final EditorState EMPTY = new EditorState(TreePMap.empty(), List.of());

    EditorState with(Document document) {
        return new EditorState(documents.plus(document.uri(), document), folders);
    }

    EditorState changing(String uri, UnaryOperator<Document> change) {
        Document document = documents.get(uri);
        return document == null ? this : with(change.apply(document));
    }

    EditorState without(String uri) {
        return new EditorState(documents.minus(uri), folders);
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
    Path workingFolderOf(Document document) {
        return UnsavedFiles.realPathOf(folders.stream()
                .filter(folder ->
                        document.path().startsWith(folder) && !Selection.holdsHome(UnsavedFiles.realPathOf(folder)))
                .min(Comparator.comparingInt(Path::getNameCount))
                .orElse(document.path().resolveSibling("")));
    }

    Path projectRootOf(Document document) {
        return Selection.rootAround(
                UnsavedFiles.realPathOf(document.path().resolveSibling("")), workingFolderOf(document));
    }
}
