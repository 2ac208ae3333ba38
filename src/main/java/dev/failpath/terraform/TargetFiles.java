package dev.failpath.terraform;

import dev.failpath.eval.EvalException;
import dev.failpath.flow.ScriptFiles;
import dev.failpath.source.Paths;
import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that scripts find: the project's own where Terraform runs, and the uploaded ones on a remote host. */
sealed interface TargetFiles extends ScriptFiles {
    record Local(ModuleScope scope) implements TargetFiles {
        @Override
        public @Nullable Text open(String path) {
            try {
                return path.contains("${")
                        ? null
                        : Text.written(scope.readFile(path).whole());
            } catch (EvalException unreadable) {
                return null;
            }
        }
    }

    /** What one {@code file} provisioner puts at its destination: the content, or else the local source. */
    record Upload(
            Text destination,
            @Nullable Text content,
            @Nullable Text source) {}

    /** A later upload replaces an earlier one. */
    record Remote(List<Upload> uploads, Local local) implements TargetFiles {
        @Override
        public @Nullable Text open(String path) {
            for (int i = uploads.size() - 1; i >= 0; i--) {
                Text found = open(path, uploads.get(i));
                if (found != null) {
                    return found;
                }
            }
            return null;
        }

        /** A source {@code dir} arrives as a folder inside the destination, and {@code dir/} as its contents. */
        private @Nullable Text open(String path, Upload upload) {
            String destination = ScriptFiles.fromHome(
                    upload.destination().plus(Text.of("/x", upload.destination().span())));
            String folder = destination.substring(0, destination.length() - 2);
            if (!Paths.isWithin(path, folder)) {
                return null;
            }
            String inside = path.substring(folder.length());
            if (upload.source() == null) {
                return inside.isEmpty() ? upload.content() : null;
            }
            String source = Paths.fromStart(upload.source().show());
            String ownName = "/" + Paths.baseName(source);
            Text nested =
                    Paths.isWithin(inside, ownName) ? local.open(source + inside.substring(ownName.length())) : null;
            return nested != null ? nested : local.open(source + inside);
        }
    }
}
