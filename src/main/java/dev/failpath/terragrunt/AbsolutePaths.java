package dev.failpath.terragrunt;

import dev.failpath.source.Hole;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Gives the project's files the absolute paths that functions such as {@code get_terragrunt_dir} return. They start with
 * {@link #ROOT}, so that no finding depends on where the project is checked out.
 */
record AbsolutePaths(Path projectRoot) {
    static final String ROOT = "/PROJECT";

    String of(Path path) {
        return PosixPaths.clean(ROOT + "/" + between(projectRoot, path));
    }

    /** Returns the relative path from one folder to another, which is {@code .} for the same folder. */
    static String between(Path from, Path to) {
        return PosixPaths.clean(from.relativize(to).toString().replace('\\', '/'));
    }

    /** Resolves a path that is written in a configuration. Empty for an absolute path outside the project. */
    Optional<Path> resolve(Path folder, String written) {
        String path = PosixPaths.clean(written);
        try {
            if (PosixPaths.isWithin(path, ROOT)) {
                return Optional.of(
                        projectRoot.resolve("." + path.substring(ROOT.length())).normalize());
            }
            return PosixPaths.isAbsolute(path)
                    ? Optional.empty()
                    : Optional.of(folder.resolve(path).normalize());
        } catch (InvalidPathException notAPath) {
            return Optional.empty();
        }
    }

    /** Rewrites the absolute paths in a text to start at {@code path.cwd}, which is the form that a root module in the folder can follow. */
    Text seenFrom(Path module, Text text) {
        List<Text> parts = new ArrayList<>();
        int start = 0;
        for (int at = text.chars().indexOf(ROOT); at >= 0; at = text.chars().indexOf(ROOT, start)) {
            Span place = text.slice(at, at + ROOT.length()).origin();
            parts.add(text.slice(start, at));
            start = at + ROOT.length();
            // Only a function's result is such a path, and not a `/PROJECT` that the user has written.
            parts.add(
                    place.text().contains(ROOT)
                            ? text.slice(at, start)
                            : Text.of(Hole.named(PosixPaths.WORKING_FOLDER), place)
                                    .plus(Text.of("/" + between(module, projectRoot), place)));
        }
        parts.add(text.from(start));
        return Text.concat(parts, text.origin());
    }
}
