package dev.failpath.project.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.project.options.UsageException;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks git about one work tree. It only reads: neither the index nor a file is touched. */
public record Git(Path root) {
    /** Runs git and returns its output, or empty if git fails. */
    Optional<String> ask(String... arguments) {
        return run(List.of(arguments), 0);
    }

    private Optional<String> run(List<String> arguments, int highestStatus) {
        List<String> command = new ArrayList<>(List.of(
                "git",
                "-C",
                root.toString(),
                "-c",
                "core.fsmonitor=false",
                "--no-optional-locks",
                "--literal-pathspecs"));
        command.addAll(arguments);
        try {
            Process git = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            git.getOutputStream().close();
            String output = new String(git.getInputStream().readAllBytes(), UTF_8);
            return git.waitFor() <= highestStatus ? Optional.of(output) : Optional.empty();
        } catch (IOException absent) {
            throw new UsageException("--since needs git, which cannot be started");
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(interrupted);
        }
    }

    /** Runs a git command that has {@code -z}, and returns its records. */
    public List<String> list(String... arguments) {
        return records(
                ask(arguments).orElseThrow(() -> new UsageException("git " + arguments[0] + " failed in " + root)));
    }

    private static List<String> records(String output) {
        return Stream.of(output.split("\0", -1))
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    /** Returns the files and whole folders that git ignores. There are none if git is missing or fails. */
    public Set<Path> ignored() {
        try {
            return list("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory").stream()
                    .map(root::resolve)
                    .collect(Collectors.toSet());
        } catch (UsageException | InvalidPathException noAnswer) {
            return Set.of();
        }
    }

    /** Whether a pattern of git's ignores the path, which need not exist. This command refuses literal pathspecs. */
    boolean ignores(Path path) {
        return ask(
                        "--no-literal-pathspecs",
                        "check-ignore",
                        "--quiet",
                        "--no-index",
                        "--",
                        "./" + root.relativize(path))
                .isPresent();
    }

    /** Returns the files, tracked or not, that hold one of the strings. Empty if git cannot tell. */
    public Optional<List<Path>> filesWith(Collection<String> strings) {
        List<String> arguments = new ArrayList<>(List.of("grep", "--untracked", "--no-color", "-I", "-F", "-l", "-z"));
        strings.forEach(string -> arguments.addAll(List.of("-e", string)));
        try {
            // Status 1 says that there is no such file.
            return run(arguments, 1)
                    .map(output -> records(output).stream().map(root::resolve).toList());
        } catch (UsageException | InvalidPathException noAnswer) {
            return Optional.empty();
        }
    }

    /** Returns the index, which for a linked work tree or a submodule lies elsewhere. Empty if git cannot tell. */
    public Optional<Path> indexFile() {
        try {
            return ask("rev-parse", "--git-path", "index").map(path -> root.resolve(path.stripTrailing()));
        } catch (UsageException | InvalidPathException noAnswer) {
            return Optional.empty();
        }
    }

    /** Whether git turns the file's line ends into CRLF when it checks the file out. */
    boolean checksOutCrlf(Path file) {
        // The records are the path, the attribute and its value, for each attribute.
        List<String> answers = list(
                "check-attr", "-z", "eol", "text", "--", root.relativize(file).toString());
        String eol = answers.get(2);
        return !answers.get(5).equals("unset")
                && (eol.equals("crlf")
                        || (!eol.equals("lf")
                                && ask("config", "core.autocrlf")
                                        .orElse("")
                                        .strip()
                                        .equals("true")));
    }

    /** Returns the object id of a revision, or empty if it does not name one object. */
    Optional<String> idOf(String revision) {
        return ask("rev-parse", "--verify", "--quiet", "--end-of-options", revision)
                .map(String::strip)
                .filter(id -> id.matches("\\p{XDigit}+"));
    }
}
