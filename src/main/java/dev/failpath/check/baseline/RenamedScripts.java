package dev.failpath.check.baseline;

import dev.failpath.source.FileTree;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells which script of an earlier revision a new script is, by its text. As in git, more than half must be the same. */
final class RenamedScripts {
    private final Map<String, Set<String>> goneLines = new TreeMap<>();
    private final FileTree today;
    private final Map<String, String> known = new HashMap<>();

    RenamedScripts(Stream<String> gone, FileTree earlier, FileTree today) {
        this.today = today;
        gone.forEach(name -> goneLines.computeIfAbsent(name, unused -> linesOf(name, earlier)));
    }

    /** Returns one name for a script that is gone, for its copies, and for what they have become. */
    String originOf(String name) {
        return known.computeIfAbsent(name, unused -> {
            Set<String> lines =
                    goneLines.containsKey(name) ? Objects.requireNonNull(goneLines.get(name)) : linesOf(name, today);
            return goneLines.entrySet().stream()
                    .map(gone -> Map.entry(gone.getKey(), similarity(lines, gone.getValue())))
                    .filter(gone -> gone.getValue() > 0.5)
                    .max(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey)
                    .orElse(name);
        });
    }

    /** Files that cannot be read, such as links that lead nowhere, have no lines and are all alike. */
    private static double similarity(Set<String> one, Set<String> other) {
        return one.equals(other)
                ? 1
                : (double) one.stream().filter(other::contains).count() / Math.max(one.size(), other.size());
    }

    private static Set<String> linesOf(String name, FileTree tree) {
        return tree.find(tree.root().resolve(name)).stream()
                .flatMap(file -> file.text().lines())
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .collect(Collectors.toSet());
    }
}
