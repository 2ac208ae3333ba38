package dev.failpath.project;

import dev.failpath.project.git.Git;
import dev.failpath.project.git.WorkTree;
import dev.failpath.source.DiskTree;
import dev.failpath.source.FileTree;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * What has been read of the disk: files with their syntax trees, searches of folders, and git's answers. A run starts with
 * an empty cache. An editor keeps one for each project, until something in it changes on disk.
 */
public final class DiskCache {
    private final Consumer<Path> observer;
    private final Map<Path, FileTree> trees = new ConcurrentHashMap<>();
    private final Map<Path, Set<Path>> ignored = new ConcurrentHashMap<>();
    private final Map<Search, FolderSearch> searches = new ConcurrentHashMap<>();

    private record Search(Path start, Set<Path> newFiles) {}

    /** The observer is told of each file or folder just before it is first looked at, whether or not it exists. */
    public DiskCache(Consumer<Path> observer) {
        this.observer = observer;
    }

    static DiskCache forOneRun() {
        return new DiskCache(path -> {});
    }

    public FileTree treeAt(Path root) {
        return trees.computeIfAbsent(root, unused -> {
            observer.accept(root);

            return new WorkTree(new DiskTree(root, observer));
        });
    }

    Set<Path> ignoredByGit(Path root) {
        return ignored.computeIfAbsent(root, unused -> new Git(root).ignored());
    }

    FolderSearch search(Path start, Set<Path> newFiles, Predicate<Path> isLeftOut) {
        return searches.computeIfAbsent(
                new Search(start, newFiles), unused -> FolderSearch.under(start, newFiles, isLeftOut, observer));
    }
}
