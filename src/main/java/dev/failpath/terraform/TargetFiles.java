package dev.failpath.terraform;

import dev.failpath.eval.EvalException;
import dev.failpath.eval.Limit;
import dev.failpath.flow.ScriptFiles;
import dev.failpath.source.Paths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.source.UnreadableException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that scripts find: the project's own where Terraform runs, and the uploaded ones on a remote host. */
sealed interface TargetFiles extends ScriptFiles {
    /** The entry of the folder that a path lies under: {@code a} for {@code s/a/b.sh} in {@code s}. Both are clean. */
    private static Stream<String> entryOf(String folder, String path) {
        String prefix = folder.equals(".") ? "" : folder.equals("/") ? folder : folder + "/";
        if (!path.startsWith(prefix) || (prefix.isEmpty() && Paths.isAbsolute(path))) {
            return Stream.empty();
        }
        return Stream.of(path.substring(prefix.length()).split("/", -1)[0])
                .filter(name -> !name.isEmpty() && !name.equals(".") && !name.equals(".."));
    }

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

        @Override
        public List<String> list(String folder) {
            List<String> saved = folder.contains("${") || Paths.isAbsolute(folder)
                    ? List.of()
                    : scope.possibleStarts().stream()
                            .map(start -> savedIn(start + folder))
                            .filter(names -> !names.isEmpty())
                            .findFirst()
                            .orElse(List.of());
            Stream<String> generated = scope.generatedPaths().stream().flatMap(path -> entryOf(folder, path));
            return Stream.concat(saved.stream(), generated).distinct().sorted().toList();
        }

        private List<String> savedIn(String folder) {
            Path found = scope.files().resolve(folder).orElse(null);
            if (found == null || scope.module().tree().locate(found).isEmpty()) {
                return List.of();
            }
            try {
                return scope.module().tree().list(found).stream()
                        .map(entry -> String.valueOf(entry.getFileName()))
                        .toList();
            } catch (UnreadableException noFolder) {
                return List.of();
            }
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

        @Override
        public List<String> list(String folder) {
            return Stream.concat(own.stream(), inherited.get().stream())
                    .flatMap(upload -> list(folder, upload))
                    .distinct()
                    .sorted()
                    .toList();
        }

        private static Stream<String> list(String folder, Upload upload) {
            String destination = ScriptFiles.fromHome(upload.destination());
            if (upload.source() == null || !Paths.isWithin(folder, destination)) {
                return entryOf(folder, destination);
            }
            String source = Paths.fromStart(upload.source().show());
            String inside = folder.substring(destination.length());
            String ownName = "/" + Paths.baseName(source);
            // `scp -r dir /tmp` makes /tmp/dir. Where the destination may be new, it may become the copy itself.
            boolean isNested = !source.endsWith("/")
                    && (destination.equals("/tmp")
                            || destination.equals(HOME)
                            || upload.destination().show().endsWith("/"));
            if (isNested && inside.isEmpty()) {
                return Stream.of(ownName.substring(1));
            }
            List<String> nested = Paths.isWithin(inside, ownName)
                    ? upload.local().list(Paths.clean(source + inside.substring(ownName.length())))
                    : List.of();
            return (nested.isEmpty() && !isNested ? upload.local().list(Paths.clean(source + inside)) : nested)
                    .stream();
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
