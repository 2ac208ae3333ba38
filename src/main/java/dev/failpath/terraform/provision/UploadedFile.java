package dev.failpath.terraform.provision;

import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The file or folder that one instance of a {@code file} provisioner puts on its machine: the {@code content}, or else
 * the local {@code source}. Instances that upload the same file give equal records.
 *
 * @param destination in the form that {@link ScriptFiles#open} takes
 * @param isIntoFolder the destination is sure to be a folder that exists
 */
record UploadedFile(
        String destination,
        boolean isIntoFolder,
        Supplier<Optional<Text>> content,
        @Nullable String source,
        @Nullable Text writtenSource,
        MachineFiles.Local local) {
    static UploadedFile of(
            Text destination, Supplier<Optional<Text>> content, @Nullable Text source, MachineFiles.Local local) {
        String path = ScriptFiles.fromHome(destination);
        return new UploadedFile(
                path,
                path.equals("/tmp")
                        || path.equals(ScriptFiles.HOME)
                        || destination.show().endsWith("/"),
                content,
                source == null ? null : PosixPaths.stripWorkingFolder(source.show()),
                source,
                local);
    }

    /**
     * Whether the upload has a file at a path within the destination. The {@code content} is not evaluated, because its
     * conditions should make variants only if a script reads it.
     */
    boolean contains(String path) {
        return source == null ? path.equals(destination) : open(path) != null;
    }

    /**
     * The text of the file at a path within the destination, or null. A source {@code dir} arrives as a folder inside
     * the destination, and {@code dir/} as its contents.
     */
    @Nullable
    Text open(String path) {
        String inside = path.substring(destination.length());
        if (source == null) {
            return inside.isEmpty() ? content.get().orElse(null) : null;
        }
        String ownName = "/" + PosixPaths.baseName(source);
        Text nested =
                PosixPaths.isWithin(inside, ownName) ? local.open(source + inside.substring(ownName.length())) : null;
        return nested != null ? nested : local.open(source + inside);
    }

    /** The source, if it would supply the path but the project has neither a file nor a folder there. */
    Optional<Text> missingSourceOf(String path) {
        boolean isMeant = !isIntoFolder
                || (source != null
                        && (source.endsWith("/")
                                || PosixPaths.isWithin(
                                        path.substring(destination.length()), "/" + PosixPaths.baseName(source))));
        return source != null
                        && isMeant
                        && local.open(source) == null
                        && local.list(PosixPaths.clean(source)).isEmpty()
                ? Optional.ofNullable(writtenSource)
                : Optional.empty();
    }

    Stream<String> list(String folder) {
        if (source == null || !PosixPaths.isWithin(folder, destination)) {
            return MachineFiles.entryOf(folder, destination);
        }
        String inside = folder.substring(destination.length());
        String ownName = "/" + PosixPaths.baseName(source);
        // `scp -r dir /tmp` makes /tmp/dir. A destination that may not exist yet may instead become the copy of `dir`.
        boolean isNested = isIntoFolder && !source.endsWith("/");
        if (isNested && inside.isEmpty()) {
            return Stream.of(ownName.substring(1));
        }
        List<String> nested = PosixPaths.isWithin(inside, ownName)
                ? local.list(PosixPaths.clean(source + inside.substring(ownName.length())))
                : List.of();
        return (nested.isEmpty() && !isNested ? local.list(PosixPaths.clean(source + inside)) : nested).stream();
    }
}
