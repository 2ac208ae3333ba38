package dev.failpath.terraform;

import dev.failpath.eval.EvalException;
import dev.failpath.eval.Limit;
import dev.failpath.flow.ScriptFiles;
import dev.failpath.source.Paths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files that scripts find: the project's own where Terraform runs, and the uploaded ones on a remote host. */
sealed interface TargetFiles extends ScriptFiles {
    record Local(ModuleScope scope) implements TargetFiles {
        @Override
        public @Nullable Text open(String path) {
            Text generated = scope.generated(path);
            if (generated != null || path.contains("${") || Paths.isAbsolute(path)) {
                return generated;
            }
            return scope.possibleStarts().stream()
                    .map(start -> read(start + path))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }

        private @Nullable Text read(String path) {
            try {
                return Text.written(scope.files().read(path).whole());
            } catch (EvalException unreadable) {
                Limit limit = unreadable.limit();
                return limit == null
                        ? null
                        : Text.of(
                                limit.as(Limit.Kind.FILE).hole("contents of " + path),
                                Span.ofFile(scope.module().folder()));
            }
        }
    }

    /** What one {@code file} provisioner puts at its destination: the content, or else the local source. */
    record Upload(
            Text destination,
            Supplier<Optional<Text>> content,
            @Nullable Text source,
            Local local) {}

    /**
     * A later upload replaces an earlier one.
     *
     * @param inherited the uploads of the resources before this one, which take some work to find
     */
    record Remote(List<Upload> own, Supplier<List<Upload>> inherited) implements TargetFiles {
        @Override
        public @Nullable Text open(String path) {
            Text found = open(path, own);
            return found != null ? found : open(path, inherited.get());
        }

        private static @Nullable Text open(String path, List<Upload> uploads) {
            for (int i = uploads.size() - 1; i >= 0; i--) {
                Text found = open(path, uploads.get(i));
                if (found != null) {
                    return found;
                }
            }
            return null;
        }

        /** A source {@code dir} arrives as a folder inside the destination, and {@code dir/} as its contents. */
        private static @Nullable Text open(String path, Upload upload) {
            Local local = upload.local();
            String folder = ScriptFiles.fromHome(upload.destination());
            if (!Paths.isWithin(path, folder)) {
                return null;
            }
            String inside = path.substring(folder.length());
            if (upload.source() == null) {
                return inside.isEmpty() ? upload.content().get().orElse(null) : null;
            }
            String source = Paths.fromStart(upload.source().show());
            String ownName = "/" + Paths.baseName(source);
            Text nested =
                    Paths.isWithin(inside, ownName) ? local.open(source + inside.substring(ownName.length())) : null;
            return nested != null ? nested : local.open(source + inside);
        }
    }
}
