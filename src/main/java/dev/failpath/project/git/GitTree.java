package dev.failpath.project.git;

import dev.failpath.project.options.UsageException;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.source.UnreadableException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A project as it was at one revision. Its files have the paths that they would have in the work tree. */
public final class GitTree implements FileTree {
    private static final String LINK_MODE = "120000";
    /** Linux follows this many symbolic links, so a longer chain leads nowhere in the work tree either. */
    private static final int MOST_LINKS = 40;

    private final Git git;
    private final Map<Path, Blob> blobs = new HashMap<>();
    private final Map<Path, List<Path>> folders = new HashMap<>();

    private record Blob(String id, long size, boolean isLink) {}

    private GitTree(Git git) {
        this.git = git;
    }

    /** Lists the tree with this id. The text of a file is fetched when the file is read. */
    public static GitTree read(Git git, String treeId) {
        GitTree tree = new GitTree(git);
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
            blobs.put(path, new Blob(fields.get(2), size, fields.get(0).equals(LINK_MODE)));
        }
    }

    @Override
    public Path root() {
        return git.root();
    }

    @Override
    public SourceFile read(Path file) throws UnreadableException {
        Path real = locate(file).filter(blobs::containsKey).orElseThrow(UnreadableException::missing);
        Blob blob = Objects.requireNonNull(blobs.get(real));
        FileTree.checkSize(blob.size());
        return new SourceFile(real, contentsOf(blob));
    }

    @Override
    public Optional<Path> locate(Path path) {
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

    public List<Path> foldersIn(Path folder) {
        return folders.getOrDefault(folder, List.of()).stream()
                .filter(folders::containsKey)
                .toList();
    }

    private String contentsOf(Blob blob) {
        return git.ask("cat-file", "blob", blob.id())
                .orElseThrow(() -> new UsageException("git cannot read the object " + blob.id()));
    }
}
