package dev.failpath.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A project on disk. A file is known by its real path, so a finding in a linked file stands in the link's target. */
public final class DiskTree implements FileTree {
    private static final int MOST_ENTRIES = 20_000;

    private final Path root;
    private final Consumer<Path> observer;
    private final Map<Path, Path> realPaths = new ConcurrentHashMap<>();
    private final Map<Path, SoftReference<SourceFile>> files = new ConcurrentHashMap<>();
    private final Map<Search, List<String>> searches = new ConcurrentHashMap<>();

    private record Search(Path folder, int depth) {}

    /** The root must be a real path, with no symbolic link in it. */
    public DiskTree(Path root) {
        this(root, path -> {});
    }

    /** The observer is told of each path before the disk is asked about it. */
    public DiskTree(Path root, Consumer<Path> observer) {
        this.root = root;
        this.observer = observer;
        realPaths.put(root, root);
    }

    @Override
    public Path root() {
        return root;
    }

    @Override
    public SourceFile read(Path file) throws UnreadableException {
        try {
            Path real = inside(file);
            SoftReference<SourceFile> kept = files.get(real);
            SourceFile known = kept == null ? null : kept.get();
            if (known != null) {
                return known;
            }
            BasicFileAttributes attributes = Files.readAttributes(real, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new UnreadableException("is not a regular file");
            }
            FileTree.checkSize(attributes.size());
            SourceFile read = new SourceFile(real, new String(Files.readAllBytes(real), UTF_8));
            files.put(real, new SoftReference<>(read));
            return read;
        } catch (IOException problem) {
            throw explain(file, problem);
        }
    }

    @Override
    public Optional<Path> locate(Path path) {
        try {
            return Optional.of(inside(path));
        } catch (IOException | UnreadableException absent) {
            return Optional.empty();
        }
    }

    @Override
    public List<Path> list(Path folder) throws UnreadableException {
        try (Stream<Path> entries = Files.list(inside(folder))) {
            return entries.sorted().toList();
        } catch (IOException problem) {
            throw explain(folder, problem);
        }
    }

    @Override
    public List<String> filesUnder(Path folder, int depth) throws UnreadableException {
        try {
            Search search = new Search(inside(folder), depth);
            List<String> found = searches.get(search);
            if (found == null) {
                found = filesOf(search);
                searches.put(search, found);
            }
            return found;
        } catch (IOException problem) {
            throw explain(folder, problem);
        } catch (UncheckedIOException problem) {
            throw explain(folder, Objects.requireNonNull(problem.getCause()));
        }
    }

    /**
     * Lists the files of one search. A link to a file of the project counts as that file. The walk follows no link, so
     * it stays in the project.
     */
    private List<String> filesOf(Search search) throws IOException, UnreadableException {
        List<Path> entries;
        try (Stream<Path> walk = Files.walk(search.folder(), search.depth())) {
            entries = walk.skip(1).limit(MOST_ENTRIES + 1).toList();
        }
        if (entries.size() > MOST_ENTRIES) {
            throw UnreadableException.refused(
                    "holds more than the limit of " + MOST_ENTRIES + " files and folders", "Search a smaller folder.");
        }
        List<String> found = new ArrayList<>();
        for (Path entry : entries) {
            Path relative = search.folder().relativize(entry);
            Path real = inside(entry);
            if (Files.isRegularFile(real)) {
                found.add(relative.toString().replace(File.separatorChar, '/'));
            } else if (!real.equals(entry) && relative.getNameCount() < search.depth()) {
                throw new UnreadableException("holds a link to a folder");
            }
        }
        return List.copyOf(found);
    }

    private Path inside(Path path) throws IOException, UnreadableException {
        // The path is tested before the disk is asked, so that no report tells whether a file outside the project
        // exists.
        if (path.normalize().startsWith(root)) {
            Path real = realPathOf(path);
            if (real.startsWith(root)) {
                return real;
            }
        }
        throw UnreadableException.outside();
    }

    /**
     * Resolves the links in a path. It asks the system about each folder once, where {@code toRealPath} would ask again
     * for every file in the folder.
     */
    private Path realPathOf(Path path) throws IOException {
        Path real = realPaths.get(path);
        if (real == null) {
            observer.accept(path);
            boolean isPlain = path.equals(path.normalize())
                    && !Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
                            .isSymbolicLink();
            real = isPlain ? realPathOf(path.resolveSibling("")).resolve(path.getFileName()) : path.toRealPath();
            realPaths.put(path, real);
        }
        return real;
    }

    private UnreadableException explain(Path path, IOException problem) {
        if (problem instanceof AccessDeniedException) {
            return UnreadableException.refused(
                    "may not be read (permission denied)", "Let the user who runs failpath read it.");
        }
        try {
            Path target = Files.readSymbolicLink(path);
            return path.resolveSibling(target).normalize().startsWith(root)
                    ? UnreadableException.dangling(path, target)
                    : UnreadableException.outside();
        } catch (IOException notALink) {
            return explain(problem);
        }
    }

    private static UnreadableException explain(IOException problem) {
        if (problem instanceof NoSuchFileException) {
            return UnreadableException.missing();
        }
        String cause = problem instanceof FileSystemException system ? system.getReason() : problem.getMessage();
        return new UnreadableException("cannot be read (" + cause + ")");
    }
}
