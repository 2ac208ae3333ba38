package dev.failpath.project.options;

import dev.failpath.command.Glob;
import dev.failpath.source.FileTree;
import dev.failpath.source.UnreadableException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the paths that a glob such as {@code ../env/*.tfvars} names. As in a shell, a wildcard skips hidden names. */
final class FileGlob {
    private FileGlob() {}

    /** Returns the matches inside the project, sorted. {@code **} stands for any number of folders, and follows no link. */
    static List<Path> expand(String glob, Path start, FileTree tree) {
        Set<Path> found = Set.of(start);
        for (String name : glob.split("/", -1)) {
            Set<Path> next = new TreeSet<>();
            found.forEach(folder -> addMatches(name, folder, tree, next));
            found = next;
        }
        return List.copyOf(found);
    }

    private static void addMatches(String name, Path folder, FileTree tree, Set<Path> found) {
        if (name.equals("**")) {
            if (found.add(folder)) {
                entriesOf(folder, "*", tree)
                        .filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
                        .forEach(inner -> addMatches(name, inner, tree, found));
            }
        } else if (Glob.isPattern(name)) {
            entriesOf(folder, name, tree).forEach(found::add);
        } else if (name.indexOf('\0') < 0) {
            Path path = folder.resolve(name).normalize();
            tree.locate(path).ifPresent(unused -> found.add(path));
        }
    }

    private static Stream<Path> entriesOf(Path folder, String pattern, FileTree tree) {
        try {
            return tree.list(folder).stream()
                    .map(entry -> String.valueOf(entry.getFileName()))
                    .filter(name -> (pattern.startsWith(".") || !name.startsWith(".")) && Glob.matches(pattern, name))
                    .map(folder::resolve)
                    .filter(path -> tree.locate(path).isPresent());
        } catch (UnreadableException noFolder) {
            return Stream.empty();
        }
    }
}
