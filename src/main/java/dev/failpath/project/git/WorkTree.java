package dev.failpath.project.git;

import dev.failpath.project.options.UsageException;
import dev.failpath.source.FileTree;
import dev.failpath.source.Lazy;
import dev.failpath.source.SourceFile;
import dev.failpath.source.UnreadableException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A project on disk, with what git knows of its files. git is asked only once a rule has such a question. */
public final class WorkTree implements FileTree {
    static final String PLAIN_MODE = "100644";
    private static final String SUBMODULE_MODE = "160000";

    private final FileTree disk;
    private final Git git;
    private final Supplier<Optional<Map<Path, String>>> modes = new Lazy<>(this::readModes);
    private final Map<Path, Boolean> ignored = new ConcurrentHashMap<>();

    public WorkTree(FileTree disk) {
        this.disk = disk;
        this.git = new Git(disk.root());
    }

    @Override
    public boolean isLeftOutOfGit(Path path) {
        Map<Path, String> tracked = modes().orElse(null);
        return tracked != null
                && (Stream.iterate(path, Objects::nonNull, Path::getParent)
                                .anyMatch(folder -> SUBMODULE_MODE.equals(tracked.get(folder)))
                        || ignored.computeIfAbsent(path, git::ignores));
    }

    /** The index decides for a tracked file, since a checkout on Windows shows every file as executable. */
    @Override
    public boolean lacksExecuteBit(Path file) {
        return modes().map(tracked -> tracked.containsKey(file)
                        ? PLAIN_MODE.equals(tracked.get(file))
                        : Files.isRegularFile(file) && !Files.isExecutable(file))
                .orElse(false);
    }

    private synchronized Optional<Map<Path, String>> modes() {
        return modes.get();
    }

    /** Reads entries such as {@code 100644 8a1f 0 main.tf}. Returns empty outside a repository. */
    private Optional<Map<Path, String>> readModes() {
        try {
            Map<Path, String> tracked = new HashMap<>();
            git.list("ls-files", "-z", "--stage")
                    .forEach(entry -> tracked.put(
                            root().resolve(entry.substring(entry.indexOf('\t') + 1)),
                            entry.substring(0, entry.indexOf(' '))));
            return Optional.of(tracked);
        } catch (UsageException | InvalidPathException noAnswer) {
            return Optional.empty();
        }
    }

    @Override
    public Path root() {
        return disk.root();
    }

    @Override
    public SourceFile read(Path file) throws UnreadableException {
        return disk.read(file);
    }

    @Override
    public Optional<Path> locate(Path path) {
        return disk.locate(path);
    }

    @Override
    public List<Path> list(Path folder) throws UnreadableException {
        return disk.list(folder);
    }

    @Override
    public List<String> filesUnder(Path folder, int depth) throws UnreadableException {
        return disk.filesUnder(folder, depth);
    }
}
