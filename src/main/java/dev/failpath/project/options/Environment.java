package dev.failpath.project.options;

import java.nio.file.Path;

/**
 * One set of values that a root module is applied with, as reports name it.
 *
 * @param root the module's folder from the project root, or {@code .}
 * @param name the name in the configuration, or else the path of the variable file from the root module
 */
public record Environment(String root, String name) implements Comparable<Environment> {
    @Override
    public int compareTo(Environment other) {
        return root.equals(other.root) ? name.compareTo(other.name) : root.compareTo(other.root);
    }

    /** Returns the path from a folder, with forward slashes. */
    public static String pathFrom(Path folder, Path path) {
        return folder.equals(path) ? "." : folder.relativize(path).toString().replace('\\', '/');
    }
}
