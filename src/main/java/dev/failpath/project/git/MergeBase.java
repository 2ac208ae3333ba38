package dev.failpath.project.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.project.options.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Finds the tree that {@code --since} compares with: the merge base, so that a branch is not blamed for what main has
 * gained since.
 */
public record MergeBase(Git git, Consumer<String> warnings) {
    /** Returns the id of the tree, or empty for the {@code HEAD} of a repository with no commit yet. */
    public Optional<String> treeFor(String revision) {
        if (git.ask("rev-parse", "--git-dir").isEmpty()) {
            throw new UsageException(
                    "--since needs a git repository, and git finds none that it can read in " + git.root());
        }
        if (revision.equals("HEAD")) {
            return git.idOf("HEAD^{tree}");
        }
        // The id comes first, since a suffix would become part of a revision such as `:/message` or `main:infra`.
        Optional<String> id = git.idOf(revision);
        String tree = id.flatMap(object -> git.idOf(object + "^{tree}"))
                .orElseThrow(() -> new UsageException(
                        "--since: git knows no revision " + revision + "; in a shallow clone, fetch it first"));
        Optional<String> commit = id.flatMap(object -> git.idOf(object + "^{commit}"));
        if (commit.isEmpty() || git.idOf("HEAD").isEmpty()) {
            return Optional.of(tree);
        }
        Optional<String> base = git.ask(Stream.of(List.of("merge-base", commit.get(), "HEAD"), merging(), parents())
                        .flatMap(List::stream)
                        .toArray(String[]::new))
                .flatMap(found -> git.idOf(found.strip() + "^{tree}"));
        if (base.isEmpty()) {
            warnings.accept("--since: " + revision + " and HEAD have no merge base, so the comparison is with "
                    + revision + " itself" + (isShallow() ? "; fetch more history into this shallow clone" : ""));
        }
        return Optional.of(base.orElse(tree));
    }

    /** Returns the commits that are being merged. The work tree already holds their changes. */
    private List<String> merging() {
        try {
            String file = git.ask("rev-parse", "--git-path", "MERGE_HEAD").orElse("");
            return known(Files.readAllLines(git.root().resolve(file.strip()), UTF_8).stream());
        } catch (IOException noMerge) {
            return List.of();
        }
    }

    /**
     * Returns the parents of HEAD. In a clone of depth 1, git does not walk to them by itself, even if they were
     * fetched later.
     */
    private List<String> parents() {
        return known(git.ask("cat-file", "commit", "HEAD")
                .orElse("")
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .filter(line -> line.startsWith("parent "))
                .map(line -> line.substring("parent ".length())));
    }

    private List<String> known(Stream<String> commits) {
        return commits.flatMap(commit -> git.idOf(commit + "^{commit}").stream())
                .toList();
    }

    private boolean isShallow() {
        return git.ask("rev-parse", "--is-shallow-repository").orElse("").startsWith("true");
    }
}
