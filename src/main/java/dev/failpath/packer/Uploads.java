package dev.failpath.packer;

import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.trace.Unread;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that the {@code file} provisioners of one build put on its machine, in order. */
final class Uploads {
    private final LocalFiles local;
    private final NavigableMap<String, List<Upload>> byDestination = new TreeMap<>();
    private int count;

    /** A file or a folder: the {@code content}, or else the local {@code source}. */
    private record Upload(
            int position,
            String destination,
            @Nullable Text content,
            @Nullable Text source) {}

    /** The uploads that a step finds: the first {@code count} of them. */
    record Earlier(Uploads all, int count) implements ScriptFiles {
        @Override
        public @Nullable Text open(String path) {
            return covering(path)
                    .flatMap(upload -> Stream.ofNullable(all.open(upload, path)))
                    .findFirst()
                    .orElse(null);
        }

        @Override
        public List<String> list(String folder) {
            String prefix = folder.endsWith("/") ? folder : folder + "/";
            Stream<String> below = all.byDestination.subMap(prefix, prefix + Character.MAX_VALUE).values().stream()
                    .map(uploads -> uploads.get(0))
                    .filter(upload -> upload.position() < count)
                    .map(upload ->
                            upload.destination().substring(prefix.length()).split("/", -1)[0]);
            Stream<String> inside = covering(folder)
                    .flatMap(upload -> sourcesOf(upload, folder))
                    .flatMap(path -> all.local.list(path).stream());
            return Stream.concat(below, inside)
                    .filter(name -> !name.isEmpty())
                    .distinct()
                    .sorted()
                    .toList();
        }

        /** Explains a script that {@link #open} did not find. */
        Unread explain(List<String> paths, Text written, Span at) {
            return paths.stream()
                    .flatMap(this::covering)
                    .flatMap(upload -> Stream.ofNullable(upload.source()))
                    .filter(source -> !all.isInProject(source))
                    .findFirst()
                    .map(source -> LocalFiles.withPackersHelp(Unread.sourceNotFound(written, source, at)))
                    .orElseGet(
                            () -> new Unread(
                                    at,
                                    Unread.notUploaded(written, at).reason(),
                                    "Upload it with an earlier `file` provisioner. If it is not yours to keep, add `# failpath-ignore: unread-script`."));
        }

        /** The uploads to the path or to a folder above it, the last one first. */
        private Stream<Upload> covering(String path) {
            List<Upload> found = new ArrayList<>();
            for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
                found.addAll(all.byDestination.getOrDefault(path.substring(0, end), List.of()));
            }
            return found.stream()
                    .filter(upload -> upload.position() < count)
                    .sorted(Comparator.comparingInt(Upload::position).reversed());
        }
    }

    Uploads(LocalFiles local) {
        this.local = local;
    }

    Earlier soFar() {
        return new Earlier(this, count);
    }

    /** Records what a {@code file} provisioner uploads, and returns that as actions. A download changes nothing on the machine. */
    List<MachineAction> add(Arguments arguments) {
        Text written = arguments.text("destination");
        if (written == null || arguments.chars("direction").equals("download")) {
            return List.of();
        }
        Text destination = GoTemplates.asHoles(written);
        List<Text> sources = arguments.paths("source", "sources");
        if (sources.isEmpty()) {
            Text content = arguments.text("content");
            return List.of(add(destination, content == null ? null : GoTemplates.asHoles(content), null));
        }
        return sources.stream()
                .map(source -> add(targetOf(source, destination), null, source))
                .toList();
    }

    private MachineAction add(Text destination, @Nullable Text content, @Nullable Text source) {
        String path = ScriptFiles.fromHome(destination);
        byDestination
                .computeIfAbsent(path, unused -> new ArrayList<>())
                .add(new Upload(count++, path, content, source));
        return new MachineAction.Upload(destination);
    }

    /** In a destination that is sure to be a folder, {@code dir} and {@code a.sh} keep their names, and {@code dir/} gives its contents. */
    private static Text targetOf(Text source, Text destination) {
        String path = ScriptFiles.fromHome(destination);
        String name = PosixPaths.baseName(LocalFiles.pathOf(source));
        boolean isFolder = destination.chars().endsWith("/") || path.equals("/tmp") || path.equals(ScriptFiles.HOME);
        return isFolder
                        && !source.chars().endsWith("/")
                        && !name.contains("${")
                        && !name.equals(".")
                        && !name.equals("..")
                ? destination.plus(Text.of("/" + name, destination.origin()))
                : destination;
    }

    private @Nullable Text open(Upload upload, String path) {
        return upload.source() == null
                ? path.equals(upload.destination()) ? upload.content() : null
                : sourcesOf(upload, path)
                        .flatMap(source -> Stream.ofNullable(local.open(source)))
                        .findFirst()
                        .orElse(null);
    }

    /** As with {@code scp -r}, a folder arrives inside a destination that exists, and otherwise becomes that destination. */
    private static Stream<String> sourcesOf(Upload upload, String path) {
        if (upload.source() == null) {
            return Stream.empty();
        }
        String source = LocalFiles.pathOf(upload.source());
        String inside = path.substring(upload.destination().length());
        String ownName = "/" + PosixPaths.baseName(source);
        return PosixPaths.isWithin(inside, ownName)
                ? Stream.of(source + inside.substring(ownName.length()), source + inside)
                : Stream.of(source + inside);
    }

    private boolean isInProject(Text source) {
        return local.placesOf(LocalFiles.pathOf(source)).stream()
                .anyMatch(place -> local.tree().locate(place).isPresent());
    }
}
