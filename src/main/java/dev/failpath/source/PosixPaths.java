package dev.failpath.source;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Handles paths as strings, with forward slashes on every system. Such paths name files on other machines too, and may
 * hold holes.
 */
public final class PosixPaths {
    /** The name of the hole for the folder that Terraform runs in, which is where relative paths start. */
    public static final String WORKING_FOLDER = "path.cwd";

    private PosixPaths() {}

    /** Replaces a leading hole for {@link #WORKING_FOLDER} with a dot: {@code ${path.cwd}/a.sh} becomes {@code ./a.sh}. */
    public static String stripWorkingFolder(String path) {
        String hole = "${" + WORKING_FOLDER + "}";
        return path.startsWith(hole) ? "." + path.substring(hole.length()) : path;
    }

    public static boolean isAbsolute(String path) {
        return path.startsWith("/") || path.startsWith("${");
    }

    /** Removes doubled and trailing slashes, {@code .} and, where it can be resolved, {@code ..}. */
    public static String clean(String written) {
        String path = written.startsWith("./") && !written.startsWith(".//") ? written.substring(2) : written;
        if (!path.isEmpty()
                && !path.startsWith(".")
                && !path.endsWith("/")
                && !path.contains("/.")
                && !path.contains("//")) {
            return path;
        }
        Deque<String> kept = new ArrayDeque<>();
        for (String part : path.split("/", -1)) {
            if (part.equals("..") && !kept.isEmpty() && !kept.peekLast().equals("..")) {
                kept.removeLast();
            } else if (!part.isEmpty() && !part.equals(".")) {
                kept.add(part);
            }
        }
        String cleaned = (path.startsWith("/") ? "/" : "") + String.join("/", kept);
        return cleaned.isEmpty() ? "." : cleaned;
    }

    public static String baseName(String path) {
        int end = path.length();
        while (end > 0 && path.charAt(end - 1) == '/') {
            end--;
        }
        return end == 0 ? clean(path) : path.substring(path.lastIndexOf('/', end - 1) + 1, end);
    }

    public static String folderOf(String path) {
        return clean(path.substring(0, path.lastIndexOf('/') + 1));
    }

    /** Whether the path is the folder or lies inside it. Both must be {@linkplain #clean clean}. */
    public static boolean isWithin(String path, String folder) {
        return path.startsWith(folder) && (path.length() == folder.length() || path.charAt(folder.length()) == '/');
    }
}
