package dev.failpath.project.git;

import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.UnreadableException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The work tree with its changes since a revision undone. Only a changed file is fetched from git, which takes a process
 * for each; the others come from the disk, and are not parsed again.
 */
public final class RevertedTree implements FileTree {
    private final FileTree today;
    /** The project's own tree, and then those of the submodules that have changed. */
    private final List<GitTree> earlier = new ArrayList<>();

    private final Set<Path> added = new HashSet<>();
    private final Set<Path> modified = new HashSet<>();
    private final Set<Path> deleted = new TreeSet<>();
    private final Map<Path, SourceFile> fetched = new ConcurrentHashMap<>();

    /** No revision holds the files in a folder for which {@code holdsDownloads} is true, so those stay as they are. */
    public RevertedTree(FileTree today, GitTree earlier, Predicate<Path> holdsDownloads) {
        this.today = today;
        addChangesSince(earlier, holdsDownloads);
    }

    private void addChangesSince(GitTree tree, Predicate<Path> holdsDownloads) {
        earlier.add(tree);
        for (Path file : new LinkedHashSet<>(tree.changedFiles())) {
            boolean exists = Files.isSymbolicLink(file) || Files.isRegularFile(file);
            boolean isDownload =
                    Stream.iterate(file, Objects::nonNull, Path::getParent).anyMatch(holdsDownloads);
            if (tree.holds(file)) {
                (exists ? modified : deleted).add(file);
            } else if (exists && !isDownload) {
                added.add(file);
            } else if (Files.exists(file.resolve(".git")) && !isDownload) {
                tree.submoduleAt(file)
                        .ifPresentOrElse(inner -> addChangesSince(inner, holdsDownloads), () -> added.add(file));
            }
        }
    }

    private GitTree earlierAt(Path path) {
        return earlier.stream()
                .filter(tree -> path.startsWith(tree.root()))
                .reduce((outer, inner) -> inner)
                .orElse(earlier.get(0));
    }

    /** The files that the work tree has lost. */
    public Set<Path> deleted() {
        return deleted;
    }

    /** Whether the work tree has gained the file, tracked or not, or the submodule that holds it. */
    public boolean isAdded(Path file) {
        return Stream.iterate(file, Objects::nonNull, Path::getParent).anyMatch(added::contains);
    }

    @Override
    public Path root() {
        return today.root();
    }

    @Override
    public SourceFile read(Path file) throws UnreadableException {
        Path real = locate(file).orElse(null);
        if (real == null) {
            if (today.locate(file).isPresent()) {
                throw UnreadableException.missing();
            }
            return today.read(file);
        }
        if (!isReverted(real)) {
            return today.read(real);
        }
        SourceFile known = fetched.get(real);
        SourceFile read = known != null ? known : earlierAt(real).checkedOut(real);
        fetched.put(real, read);
        return read;
    }

    @Override
    public Optional<Path> locate(Path path) {
        Path plain = path.normalize();
        if (isReverted(plain)) {
            return earlierAt(plain).locate(plain);
        }
        return isAdded(plain)
                ? Optional.empty()
                : today.locate(path).or(() -> earlierAt(plain).locate(plain)).filter(real -> !isAdded(real));
    }

    @Override
    public List<Path> list(Path folder) throws UnreadableException {
        Path real = locate(folder).orElse(folder);
        Set<Path> entries = deletedUnder(real)
                .map(file -> real.resolve(file.getName(0)))
                .collect(Collectors.toCollection(TreeSet::new));
        if (entries.isEmpty() || today.locate(real).isPresent()) {
            today.list(real).stream().filter(entry -> !isAdded(entry)).forEach(entries::add);
        }
        return List.copyOf(entries);
    }

    @Override
    public List<String> filesUnder(Path folder, int depth) throws UnreadableException {
        return earlierAt(folder).locate(folder).isPresent()
                ? earlierAt(folder).filesUnder(folder, depth)
                : today.filesUnder(folder, depth);
    }

    @Override
    public boolean isLeftOutOfGit(Path path) {
        return today.isLeftOutOfGit(path);
    }

    @Override
    public boolean lacksExecuteBit(Path file) {
        return isReverted(file) ? earlierAt(file).hasPlainMode(file) : today.lacksExecuteBit(file);
    }

    private boolean isReverted(Path file) {
        return modified.contains(file) || deleted.contains(file);
    }

    /** Returns paths that start from the folder. */
    private Stream<Path> deletedUnder(Path folder) {
        return deleted.stream()
                .filter(file -> file.startsWith(folder) && !file.equals(folder))
                .map(folder::relativize);
    }
}
