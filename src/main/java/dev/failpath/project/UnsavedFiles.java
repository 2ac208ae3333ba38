package dev.failpath.project;

import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.UnreadableException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A file tree with unsaved text laid over some of its files, which are given by their real paths. */
record UnsavedFiles(FileTree saved, Map<Path, SourceFile> unsaved) implements FileTree {
    UnsavedFiles with(Collection<SourceFile> files) {
        Map<Path, SourceFile> all = new HashMap<>(unsaved);
        files.forEach(file -> all.put(file.path(), file));
        return new UnsavedFiles(saved, all);
    }

    @Override
    public Path root() {
        return saved.root();
    }

    @Override
    public SourceFile read(Path file) throws UnreadableException {
        SourceFile found = saved.read(file);
        return unsaved.getOrDefault(found.path(), found);
    }

    @Override
    public Optional<Path> locate(Path path) {
        return saved.locate(path);
    }

    @Override
    public List<Path> list(Path folder) throws UnreadableException {
        return saved.list(folder);
    }

    @Override
    public List<String> filesUnder(Path folder, int depth) throws UnreadableException {
        return saved.filesUnder(folder, depth);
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
