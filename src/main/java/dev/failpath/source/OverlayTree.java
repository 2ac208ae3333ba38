package dev.failpath.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A file tree with unsaved edits laid over it. */
public final class OverlayTree implements FileTree {
    private final FileTree saved;
    private final Map<Path, SourceFile> edited = new ConcurrentHashMap<>();

    public OverlayTree(FileTree saved) {
        this.saved = saved;
    }

    public void put(SourceFile file) {
        edited.put(file.path(), file);
    }

    @Override
    public Path root() {
        return saved.root();
    }

    @Override
    public SourceFile read(Path file) throws UnreadableException {
        SourceFile found = saved.read(file);
        return edited.getOrDefault(found.path(), found);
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
}
