package dev.failpath.project;

import dev.failpath.terraform.config.Engine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches a tree for modules, variable files and YAML files. Links to folders are not followed, so a loop of them does no harm. */
final class FolderSearch extends SimpleFileVisitor<Path> {
    private final Path start;
    private final Predicate<Path> isLeftOut;
    private final Consumer<Path> observer;
    private final Set<Path> found = new TreeSet<>();
    private final Set<Path> yaml = new TreeSet<>();
    private final Set<Path> entries = new TreeSet<>();
    private final List<Path> variableFiles = new ArrayList<>();
    private final Map<Path, List<Path>> variableFilesByModule = new HashMap<>();

    private FolderSearch(Path start, Predicate<Path> isLeftOut, Consumer<Path> observer) {
        this.start = start;
        this.isLeftOut = isLeftOut;
        this.observer = observer;
    }

    /** The new files count as if they were on disk. The observer is told of each folder and {@code .gitignore} on the way. */
    static FolderSearch under(Path start, Set<Path> newFiles, Predicate<Path> isLeftOut, Consumer<Path> observer) {
        FolderSearch search = new FolderSearch(start, isLeftOut, observer);
        try {
            Files.walkFileTree(start, search);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
        newFiles.stream().filter(search::isInSearchedFolder).forEach(search::add);
        search.variableFiles.forEach(search::addToModuleAbove);
        return search;
    }

    private void addToModuleAbove(Path file) {
        Path folder = file.getParent();
        while (folder != null && !found.contains(folder)) {
            folder = folder.getParent();
        }
        if (folder != null && !(folder.equals(file.getParent()) && Engine.isAutomatic(file))) {
            variableFilesByModule
                    .computeIfAbsent(folder, unused -> new ArrayList<>())
                    .add(file);
        }
    }

    /**
     * Returns a module's variable files: those in its folder that Terraform does not load by itself, and those in
     * subfolders that are no modules.
     */
    List<Path> variableFilesOf(Path module) {
        return variableFilesByModule.getOrDefault(module, List.of());
    }

    /** Returns the folders with configuration files, and the folders that could not be listed and so may have some. */
    Set<Path> modules() {
        return found;
    }

    /** Returns the files that make a folder one of Packer's or Terragrunt's. */
    Set<Path> entryFiles() {
        return entries;
    }

    Set<Path> yamlFiles() {
        return yaml;
    }

    static boolean isYaml(Path file) {
        String name = file.toString();
        return name.endsWith(".yaml") || name.endsWith(".yml");
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        if (!isSearched(folder)) {
            return FileVisitResult.SKIP_SUBTREE;
        }
        observer.accept(folder);
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        if (file.endsWith(".gitignore")) {
            observer.accept(file);
        }
        add(file);
        return FileVisitResult.CONTINUE;
    }

    private void add(Path file) {
        if (Engine.isConfiguration(file) && !isLeftOut.test(file)) {
            found.add(file.resolveSibling(""));
        } else if (isYaml(file) && !isLeftOut.test(file)) {
            yaml.add(file);
        } else if (Engine.isVariableFile(file) && !isLeftOut.test(file)) {
            variableFiles.add(file);
        } else if (HostFiles.isEntry(file) && !isLeftOut.test(file)) {
            entries.add(file);
        }
    }

    @Override
    public FileVisitResult visitFileFailed(Path path, IOException problem) {
        if (Files.isDirectory(path) && isSearched(path)) {
            found.add(path);
        }
        return FileVisitResult.CONTINUE;
    }

    /** A folder whose listing fails halfway counts as one that could not be opened. */
    @Override
    public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException problem) {
        return problem == null ? FileVisitResult.CONTINUE : visitFileFailed(folder, problem);
    }

    /** Whether a search from the start would get to the folder, if that existed. */
    static boolean reaches(Path start, Path folder) {
        return folder.startsWith(start)
                && IntStream.range(start.getNameCount(), folder.getNameCount())
                        .noneMatch(i -> isHidden(folder.getName(i)));
    }

    private boolean isInSearchedFolder(Path file) {
        return file.startsWith(start)
                && Stream.iterate(
                                file.getParent(), folder -> folder != null && folder.startsWith(start), Path::getParent)
                        .allMatch(this::isSearched);
    }

    private boolean isSearched(Path folder) {
        return folder.equals(start) || !(isHidden(folder) || isLeftOut.test(folder));
    }

    private static boolean isHidden(Path folder) {
        String name = String.valueOf(folder.getFileName());
        return name.startsWith(".") && !name.equals(".harness");
    }
}
