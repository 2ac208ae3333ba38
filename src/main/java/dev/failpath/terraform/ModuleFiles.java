package dev.failpath.terraform;

import dev.failpath.eval.EvalException;
import dev.failpath.eval.Limit;
import dev.failpath.eval.ScopeFiles;
import dev.failpath.source.FileTree;
import dev.failpath.source.Paths;
import dev.failpath.source.SourceFile;
import dev.failpath.source.UnreadableException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** The files of the project, by their paths from the folder that Terraform runs in. */
record ModuleFiles(FileTree tree, Path workingFolder, Consumer<Path> onRead) implements ScopeFiles {
    @Override
    public SourceFile read(String path) {
        try {
            SourceFile file = tree.read(resolve(path).orElseThrow(EvalException::notKnown));
            onRead.accept(file.path());
            return file;
        } catch (UnreadableException unreadable) {
            String remedy = unreadable.remedy();
            if (remedy != null) {
                throw EvalException.past(
                        new Limit("`" + Paths.clean(path) + "` " + unreadable.reason(), remedy, Limit.Kind.TEXT));
            }
            // It may be made during the apply, or be kept out of version control.
            throw EvalException.notKnown();
        }
    }

    @Override
    public boolean exists(String path) {
        if (resolve(path).flatMap(tree::locate).isEmpty()) {
            throw EvalException.notKnown();
        }
        return true;
    }

    /** Empty for a path that is no relative one: what lies there is the business of whichever machine applies. */
    Optional<Path> resolve(String path) {
        try {
            return Paths.isAbsolute(path)
                    ? Optional.empty()
                    : Optional.of(workingFolder.resolve(path).normalize());
        } catch (InvalidPathException notAPath) {
            return Optional.empty();
        }
    }
}
