package dev.failpath.host;

import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.source.FileTree;
import dev.failpath.source.Limit;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.source.UnreadableException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The project's own files, for a script that runs in one of its folders.
 *
 * @param onRead is told of each file that is read
 */
public record ProjectFiles(FileTree tree, Path folder, Consumer<Path> onRead) implements ScriptFiles {
    @Override
    public @Nullable Text open(String path) {
        try {
            Path resolved = resolve(path);
            if (resolved == null) {
                return null;
            }
            SourceFile file = tree.read(resolved);
            onRead.accept(file.path());
            return Text.written(file.whole());
        } catch (UnreadableException unreadable) {
            String remedy = unreadable.remedy();
            return remedy == null
                    ? null
                    : Text.of(
                            new Limit("`" + path + "` " + unreadable.reason(), remedy, Limit.Kind.FILE)
                                    .hole("contents of " + path),
                            Span.ofFile(folder));
        }
    }

    @Override
    public List<String> list(String path) {
        try {
            Path resolved = resolve(path);
            return resolved == null || tree.locate(resolved).isEmpty()
                    ? List.of()
                    : tree.list(resolved).stream()
                            .map(entry -> String.valueOf(entry.getFileName()))
                            .sorted()
                            .toList();
        } catch (UnreadableException noFolder) {
            return List.of();
        }
    }

    /** What lies at an absolute path depends on the machine that runs the script. */
    private @Nullable Path resolve(String path) {
        return path.contains("${") || path.contains("\0") || PosixPaths.isAbsolute(path)
                ? null
                : folder.resolve(path).normalize();
    }
}
