package dev.failpath.project.options;

import dev.failpath.command.Glob;
import dev.failpath.source.SyntaxException;
import dev.failpath.yaml.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Globs as in {@code .gitignore}. A glob with a slash before its end starts at the root, a glob that ends in a slash
 * matches only folders, and a matching folder matches all that is in it.
 */
public final class PathPatterns {
    private final Path root;
    private final List<PathGlob> globs = new ArrayList<>();

    private record PathGlob(List<String> names, boolean onlyFolders) {}

    /** Throws {@link SyntaxException} for a faulty pattern. */
    PathPatterns(Path root, List<Yaml> patterns) {
        this.root = root;
        for (Yaml pattern : patterns) {
            String glob = pattern.text().replaceFirst("/(\\*\\*)?$", "");
            boolean isAnchored = pattern.text().replaceFirst("/$", "").contains("/");
            if (glob.isEmpty()
                    || glob.startsWith("!")
                    || glob.contains("{")
                    || glob.lastIndexOf('[') > glob.lastIndexOf(']')) {
                throw new SyntaxException(
                        pattern.span(), "`" + pattern.text() + "` is no pattern for paths, such as `examples/**`", "");
            }
            globs.add(new PathGlob(
                    List.of((isAnchored ? glob.replaceFirst("^\\.?/", "") : "**/" + glob).split("/", -1)),
                    !glob.equals(pattern.text())));
        }
    }

    public boolean match(Path path) {
        return !globs.isEmpty()
                && path.startsWith(root)
                && !path.equals(root)
                && globs.stream().anyMatch(glob -> matches(glob, path));
    }

    /** The disk is asked whether the path is a folder only if nothing else decides the match. */
    private boolean matches(PathGlob glob, Path path) {
        Path relative = root.relativize(path);
        Path folder = relative.getParent();
        return matches(glob.names(), relative)
                && (!glob.onlyFolders()
                        || (folder != null && matches(glob.names(), folder))
                        || Files.isDirectory(path));
    }

    /**
     * Tracks the set of positions in the glob that the names so far can reach, so that no pattern makes it backtrack.
     */
    private static boolean matches(List<String> glob, Path path) {
        BitSet reached = new BitSet();
        reached.set(0);
        for (Path name : path) {
            BitSet next = new BitSet();
            for (int at = reached.nextSetBit(0); at >= 0 && at < glob.size(); at = reached.nextSetBit(at + 1)) {
                if (glob.get(at).equals("**")) {
                    reached.set(at + 1);
                    next.set(at);
                } else if (Glob.matches(glob.get(at), name.toString())) {
                    next.set(at + 1);
                }
            }
            if (next.get(glob.size()) || reached.get(glob.size())) {
                return true;
            }
            reached = next;
        }
        return false;
    }
}
