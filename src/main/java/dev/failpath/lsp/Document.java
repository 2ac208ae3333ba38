package dev.failpath.lsp;

import dev.failpath.project.unsaved.UnsavedFiles;
import dev.failpath.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.lsp4j.TextDocumentItem;

/**
 * A file that is open in the editor.
 *
 * @param path as the editor names it. A linked file belongs to the module that holds the link
 * @param text tells apart two documents of one version, as when a file is opened again. Files are equal by their paths alone
 * @param file the same text, under the file's real path
 * @param isEdited the text has changed since the file was opened or saved
 */
record Document(String uri, Path path, int version, String text, SourceFile file, boolean isEdited) {
    /** Returns empty for a document that is no file, such as {@code untitled:1}. */
    static Optional<Document> opened(TextDocumentItem item) {
        return Uris.pathOf(item.getUri())
                .filter(path -> !Files.isDirectory(path))
                .map(path -> new Document(
                        item.getUri(),
                        path,
                        item.getVersion(),
                        item.getText(),
                        new SourceFile(UnsavedFiles.realPathOf(path), item.getText()),
                        false));
    }

    Document edited(int newVersion, String newText) {
        return new Document(uri, path, newVersion, newText, new SourceFile(file.path(), newText), true);
    }

    Document saved() {
        return new Document(uri, path, version, text, file, false);
    }

    /**
     * Returns the file as the editor would save it. An editor hides a byte order mark, which spoils {@code #cloud-config}, and it
     * decodes UTF-16, which Terraform refuses. So the file on disk has a say.
     */
    SourceFile over(Optional<SourceFile> onDisk) {
        SourceFile saved = onDisk.orElse(file);
        boolean isDecodedCopy = !saved.isEditable() && !isEdited && lineEndsIn(saved) == lineEndsIn(file);
        if (isDecodedCopy || saved.text().equals(file.text())) {
            return saved;
        }
        return saved.hasByteOrderMark() ? saved.withText(file.text()) : file;
    }

    private static int lineEndsIn(SourceFile file) {
        return file.lineOf(file.text().length()) - 1;
    }
}
