package dev.failpath.terraform.scope;

import dev.failpath.eval.function.ScopeFiles;
import dev.failpath.eval.value.EvalException;
import dev.failpath.source.FileTree;
import dev.failpath.source.Limit;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.SourceFile;
import dev.failpath.source.UnreadableException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The files of the project, by their paths from the folder that Terraform runs in. */
public record ModuleFiles(FileTree tree, Path workingFolder, Consumer<Path> onRead) implements ScopeFiles {
    @Override
    public SourceFile read(String path) {
        try {
            SourceFile file = tree.read(resolve(path).orElseThrow(EvalException::notKnown));
            onRead.accept(file.path());
            return file;
        } catch (UnreadableException unreadable) {
            throw failure(path, unreadable, Limit.Kind.TEXT);
        }
    }

    @Override
    public List<String> under(String folder, int depth) {
        try {
            return tree.filesUnder(resolve(folder).orElseThrow(EvalException::notKnown), depth);
        } catch (UnreadableException unreadable) {
            throw failure(folder, unreadable, Limit.Kind.VALUE);
        }
    }

    /**
     * The exception for a file that cannot be read. A missing file is only unknown: it may be made during the apply, or
     * be kept out of version control.
     */
    private static EvalException failure(String path, UnreadableException unreadable, Limit.Kind kind) {
        String remedy = unreadable.remedy();
        return remedy == null
                ? EvalException.notKnown()
                : EvalException.past(
                        new Limit("`" + PosixPaths.clean(path) + "` " + unreadable.reason(), remedy, kind));
    }

    @Override
    public boolean exists(String path) {
        if (resolve(path).flatMap(tree::locate).isEmpty()) {
            throw EvalException.notKnown();
        }
        return true;
    }

    /**
     * Resolves a path against the working folder. Empty for an absolute path, whose file depends on the machine that
     * applies.
     */
    public Optional<Path> resolve(String path) {
        try {
            return PosixPaths.isAbsolute(path)
                    ? Optional.empty()
                    : Optional.of(workingFolder.resolve(path).normalize());
        } catch (InvalidPathException notAPath) {
            return Optional.empty();
        }
    }
}
