package dev.failpath.project.git;

import dev.failpath.project.options.UsageException;
import dev.failpath.source.FileTree;
import dev.failpath.source.Lazy;
import dev.failpath.source.SourceFile;
import dev.failpath.source.UnreadableException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A project as it was at one revision. Its files have the paths that they would have in the work tree. No revision
 * holds the files that git ignores or those of a submodule, so today's copies stand in for them.
 */
public final class GitTree implements FileTree {
    private static final String LINK_MODE = "120000";
    /** Linux follows this many symbolic links, so a longer chain leads nowhere in the work tree either. */
    private static final int MOST_LINKS = 40;

    private final Git git;
    private final String id;
    private final Map<Path, Blob> blobs = new HashMap<>();
    private final Map<Path, List<Path>> folders = new HashMap<>();

    private final Map<Path, String> submodules = new HashMap<>();
    private final Supplier<Set<Path>> ignored;
    private final FileTree today;

    private record Blob(String id, long size, String mode) {
        boolean isLink() {
            return mode.equals(LINK_MODE);
        }
    }

    private GitTree(Git git, String id, FileTree today) {
        this.git = git;
        this.id = id;
        this.today = today;
        this.ignored = new Lazy<>(git::ignored);
    }

    /** Lists the tree with this id. The text of a file is fetched when the file is read. */
    public static GitTree read(Git git, String treeId, FileTree today) {
        GitTree tree = new GitTree(git, treeId, today);
        git.list("ls-tree", "-r", "-t", "-l", "-z", treeId).forEach(tree::add);
        return tree;
    }

    /** Takes an entry such as {@code 100644 blob 8a1f 120 main.tf}. */
    private void add(String entry) {
        List<String> fields = List.of(entry.split(" +|\t", 5));
        Path path = git.root().resolve(fields.get(4));
        folders.computeIfAbsent(path.resolveSibling(""), unused -> new ArrayList<>())
                .add(path);
        if (fields.get(1).equals("blob")) {
            long size = fields.get(3).equals("BAD") ? 0 : Long.parseLong(fields.get(3));
            blobs.put(path, new Blob(fields.get(2), size, fields.get(0)));
        } else if (fields.get(1).equals("commit")) {
            submodules.put(path, fields.get(2));
        }
    }

    @Override
    public Path root() {
        return git.root();
    }

    @Override
    public SourceFile read(Path file) throws UnreadableException {
        if (isOutsideHistory(file)) {
            return today.read(file);
        }
        Path real = locate(file).filter(blobs::containsKey).orElseThrow(UnreadableException::missing);
        Blob blob = Objects.requireNonNull(blobs.get(real));
        FileTree.checkSize(blob.size());
        return new SourceFile(real, contentsOf(blob));
    }

    @Override
    public Optional<Path> locate(Path path) {
        if (isOutsideHistory(path)) {
            return today.locate(path);
        }
        Path real = path.normalize();
        for (int links = 0; links < MOST_LINKS; links++) {
            Blob blob = blobs.get(real);
            if (blob == null || !blob.isLink()) {
                return blob != null || folders.containsKey(real) ? Optional.of(real) : Optional.empty();
            }
            real = real.resolveSibling(contentsOf(blob)).normalize();
        }
        return Optional.empty();
    }

    /** Lists the files of a folder. A folder that did not exist is empty. */
    @Override
    public List<Path> list(Path folder) {
        return folders.getOrDefault(folder, List.of()).stream()
                .filter(blobs::containsKey)
                .sorted()
                .toList();
    }

    @Override
    public List<String> filesUnder(Path folder, int depth) throws UnreadableException {
        Path start = locate(folder).orElseThrow(UnreadableException::missing);
        Stream<Path> standIns = today.locate(start).isEmpty()
                ? Stream.empty()
                : today.filesUnder(start, depth).stream().map(start::resolve).filter(this::isOutsideHistory);
        return Stream.concat(committedUnder(start, depth), standIns)
                .map(file -> start.relativize(file).toString().replace(File.separatorChar, '/'))
                .toList();
    }

    private Stream<Path> committedUnder(Path folder, int depth) {
        return depth == 0
                ? Stream.empty()
                : Stream.concat(
                        list(folder).stream(),
                        foldersIn(folder).stream().flatMap(inner -> committedUnder(inner, depth - 1)));
    }

    private synchronized boolean isOutsideHistory(Path path) {
        Path file = path.normalize();
        return !blobs.containsKey(file)
                && !folders.containsKey(file)
                && Stream.iterate(file, Objects::nonNull, Path::getParent)
                        .anyMatch(above ->
                                submodules.containsKey(above) || ignored.get().contains(above));
    }

    public List<Path> foldersIn(Path folder) {
        return folders.getOrDefault(folder, List.of()).stream()
                .filter(folders::containsKey)
                .toList();
    }

    /** Returns a submodule at the commit that this tree records. Empty if it records none, or if the clone lacks that commit. */
    Optional<GitTree> submoduleAt(Path folder) {
        Git inner = new Git(folder);
        return Optional.ofNullable(submodules.get(folder))
                .flatMap(commit -> inner.idOf(commit + "^{tree}"))
                .map(tree -> read(inner, tree, today));
    }

    /** Returns the file with the line ends that a checkout would give it. */
    SourceFile checkedOut(Path file) throws UnreadableException {
        SourceFile stored = read(file);
        return !stored.text().contains("\r") && git.checksOutCrlf(file)
                ? stored.withText(stored.text().replace("\n", "\r\n"))
                : stored;
    }

    boolean holds(Path file) {
        return blobs.containsKey(file);
    }

    boolean hasPlainMode(Path file) {
        Blob blob = blobs.get(file);
        return blob != null && blob.mode().equals(WorkTree.PLAIN_MODE);
    }

    /**
     * Returns the paths at which the index or the work tree differs from this tree. Unlike {@code diff-index}, {@code ls-files}
     * looks into a file whose time alone has changed, as every file's has in a copied checkout.
     */
    List<Path> changedFiles() {
        return Stream.concat(
                        git.list("diff-index", "--cached", "--name-only", "--no-renames", "-z", id, "--").stream(),
                        git.list("ls-files", "--modified", "--others", "--exclude-standard", "-z").stream())
                .map(git.root()::resolve)
                .toList();
    }

    private String contentsOf(Blob blob) {
        return git.ask("cat-file", "blob", blob.id())
                .orElseThrow(() -> new UsageException("git cannot read the object " + blob.id()));
    }
}
