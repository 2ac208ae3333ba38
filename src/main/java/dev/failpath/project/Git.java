package dev.failpath.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks git about one work tree. It only reads: neither the index nor a file is touched. */
record Git(Path root) {
    /** Empty if git refuses. */
    Optional<String> ask(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                "git",
                "-C",
                root.toString(),
                "-c",
                "core.fsmonitor=false",
                "--no-optional-locks",
                "--literal-pathspecs"));
        command.addAll(List.of(arguments));
        try {
            Process git = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            git.getOutputStream().close();
            String output = new String(git.getInputStream().readAllBytes(), UTF_8);
            return git.waitFor() == 0 ? Optional.of(output) : Optional.empty();
        } catch (IOException absent) {
            throw new UsageException("--since needs git, which cannot be started");
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(interrupted);
        }
    }

    /** The records of a listing that was asked for with {@code -z}. */
    List<String> list(String... arguments) {
        return Stream.of(ask(arguments)
                        .orElseThrow(() -> new UsageException("git " + arguments[0] + " failed in " + root))
                        .split("\0", -1))
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    /** The files, and the folders as a whole, that git ignores. None where git is absent, or refuses. */
    Set<Path> ignored() {
        try {
            return list("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory").stream()
                    .map(root::resolve)
                    .collect(Collectors.toSet());
        } catch (UsageException | InvalidPathException noAnswer) {
            return Set.of();
        }
    }

    /** The id of a revision's tree. Empty for the {@code HEAD} of a repository with no commit yet. */
    Optional<String> treeOf(String revision) {
        if (ask("rev-parse", "--git-dir").isEmpty()) {
            throw new UsageException("--since needs a git repository, and git finds none that it can read in " + root);
        }
        Optional<String> tree = ask("rev-parse", "--verify", "--quiet", "--end-of-options", revision)
                .map(String::strip)
                .filter(id -> id.matches("\\p{XDigit}+"))
                .flatMap(id -> ask("rev-parse", "--verify", "--quiet", id + "^{tree}"))
                .map(String::strip);
        if (tree.isEmpty() && !revision.equals("HEAD")) {
            throw new UsageException(
                    "--since: git knows no revision " + revision + "; in a shallow clone, fetch it first");
        }
        return tree;
    }
}
