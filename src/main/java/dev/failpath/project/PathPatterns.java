package dev.failpath.project;

import dev.failpath.source.SyntaxException;
import dev.failpath.yaml.Yaml;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Globs as in {@code .gitignore}: one with a slash before its end starts at the root, and a folder takes all that is in it. */
public final class PathPatterns {
    private final Path root;
    private final List<PathMatcher> matchers = new ArrayList<>();

    /** Throws {@link SyntaxException} for a faulty one. */
    PathPatterns(Path root, List<Yaml> patterns) {
        this.root = root;
        for (Yaml pattern : patterns) {
            String glob = pattern.text().replaceFirst("/(\\*\\*)?$", "");
            boolean isAnchored = pattern.text().replaceFirst("/$", "").contains("/");
            try {
                if (glob.isEmpty() || glob.startsWith("!")) {
                    throw new PatternSyntaxException("", glob, 0);
                }
                String full = (isAnchored ? glob.replaceFirst("^\\.?/", "") : "**/" + glob).replace("**/", "{,**/}");
                matchers.add(FileSystems.getDefault().getPathMatcher("glob:" + full));
            } catch (PatternSyntaxException broken) {
                throw new SyntaxException(
                        pattern.span(), "`" + pattern.text() + "` is no pattern for paths, such as `examples/**`", "");
            }
        }
    }

    public boolean match(Path path) {
        if (matchers.isEmpty() || !path.startsWith(root)) {
            return false;
        }
        return Stream.iterate(root.relativize(path), Objects::nonNull, Path::getParent)
                .anyMatch(part -> matchers.stream().anyMatch(matcher -> matcher.matches(part)));
    }
}
