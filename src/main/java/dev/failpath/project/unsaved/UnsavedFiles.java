package dev.failpath.project.unsaved;

import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.UnreadableException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A file tree with unsaved text laid over it. Such a file need not be on disk yet, and neither need its folder. */
public final class UnsavedFiles implements FileTree {
    private final FileTree saved;
    private final Map<Path, SourceFile> unsaved = new HashMap<>();
    private final Set<Path> newFiles = new TreeSet<>();

    /** The files are named as {@link #realPathOf} names them. Those outside the tree are left out. */
    public UnsavedFiles(FileTree saved, Collection<SourceFile> files) {
        this.saved = saved;
        files.stream()
                .filter(file -> file.path().startsWith(saved.root()))
                .forEach(file -> unsaved.put(file.path(), file));
        unsaved.keySet().stream().filter(path -> saved.locate(path).isEmpty()).forEach(newFiles::add);
    }

    /** Follows the links in an absolute path, as far as it exists. */
    public static Path realPathOf(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException absent) {
            Path folder = path.getParent();
            return folder == null
                    ? path
                    : realPathOf(folder).resolve(path.getFileName()).normalize();
        }
    }

    public UnsavedFiles with(Collection<SourceFile> files) {
        return new UnsavedFiles(
                saved, Stream.concat(unsaved.values().stream(), files.stream()).toList());
    }

    public FileTree saved() {
        return saved;
    }

    /** The unsaved files that are not on disk. */
    public Set<Path> newFiles() {
        return newFiles;
    }

    public Optional<SourceFile> unsavedAt(Path file) {
        return unsaved.isEmpty() ? Optional.empty() : locate(file).map(unsaved::get);
    }

    @Override
    public Path root() {
        return saved.root();
    }

    @Override
    public SourceFile read(Path file) throws UnreadableException {
        SourceFile edited = unsavedAt(file).orElse(null);
        if (edited == null) {
            return saved.read(file);
        }
        FileTree.checkSize(edited.text().length());
        return edited;
    }

    @Override
    public Optional<Path> locate(Path path) {
        Optional<Path> found = saved.locate(path);
        return found.isPresent() || newFiles.isEmpty()
                ? found
                : Optional.of(realPathOf(path))
                        .filter(real ->
                                real.startsWith(root()) && newFiles.stream().anyMatch(file -> file.startsWith(real)));
    }

    @Override
    public List<Path> list(Path folder) throws UnreadableException {
        List<Path> added = newFilesUnder(folder);
        if (added.isEmpty()) {
            return saved.list(folder);
        }
        Set<Path> entries = new TreeSet<>(isSaved(folder) ? saved.list(folder) : List.of());
        added.forEach(file -> entries.add(realPathOf(folder).resolve(file.getName(0))));
        return List.copyOf(entries);
    }

    @Override
    public List<String> filesUnder(Path folder, int depth) throws UnreadableException {
        List<Path> added = newFilesUnder(folder);
        if (added.isEmpty()) {
            return saved.filesUnder(folder, depth);
        }
        List<String> names = new ArrayList<>(isSaved(folder) ? saved.filesUnder(folder, depth) : List.of());
        added.stream()
                .filter(file -> file.getNameCount() <= depth)
                .forEach(file -> names.add(file.toString().replace(File.separatorChar, '/')));
        return names;
    }

    /** A tree always locates its root, but the root of a new file outside every project is that file's folder, which may be new too. */
    private boolean isSaved(Path folder) {
        return saved.locate(folder).filter(Files::isDirectory).isPresent();
    }

    /** Returns paths that start from the folder. */
    private List<Path> newFilesUnder(Path folder) {
        return newFiles.isEmpty()
                ? List.of()
                : locate(folder).stream()
                        .flatMap(real -> newFiles.stream()
                                .filter(file -> file.startsWith(real) && !file.equals(real))
                                .map(real::relativize))
                        .toList();
    }

    @Override
    public boolean isLeftOutOfGit(Path path) {
        return saved.isLeftOutOfGit(path);
    }

    @Override
    public boolean lacksExecuteBit(Path file) {
        return saved.lacksExecuteBit(file);
    }
}
