package dev.failpath.flow.machine;

import dev.failpath.command.Glob;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/**
 * What scripts have written to the files of a machine.
 *
 * @param origins the source of each file or folder that was copied or moved
 */
public record FileContents(TreePMap<MachineObject, List<Part>> parts, TreePMap<MachineObject, MachineObject> origins) {
    static final FileContents NONE = new FileContents(TreePMap.empty(), TreePMap.empty());

    /**
     * A piece of text in a file.
     *
     * @param writer the command that appended the text or edited the file; null if the text replaced the file
     * @param leftBehind an earlier run wrote the text
     */
    public record Part(Text text, @Nullable Writer writer, boolean leftBehind) {}

    /**
     * Tells one append to a file from another, and is the same when a rerun repeats the append.
     *
     * @param text what is written; null if that is unknown, and then the command line tells appends apart
     */
    public record Writer(
            Span command, @Nullable String text, @Nullable String commandLine) {}

    public List<Part> of(MachineObject file) {
        return parts.getOrDefault(file, List.of());
    }

    /** Returns the file's whole text, or null unless a script wrote the file from its start. */
    public @Nullable Text textOf(MachineObject file) {
        List<Part> all = of(file);
        return !isWrittenFromStart(file)
                ? null
                : Text.concat(
                        all.stream().map(Part::text).toList(), all.get(0).text().span());
    }

    public boolean isWrittenFromStart(MachineObject file) {
        return !of(file).isEmpty() && of(file).get(0).writer() == null;
    }

    public boolean anyContains(String words) {
        return parts.values().stream()
                .flatMap(List::stream)
                .anyMatch(part -> part.text().chars().contains(words));
    }

    /** Returns the path itself, followed by the paths that its file may have been copied or moved from. */
    public List<MachineObject> sourcesOf(MachineObject file) {
        List<MachineObject> sources = new ArrayList<>(List.of(file));
        // Each copy is followed back only once, because `cp -r a a/b` makes a cycle.
        Set<MachineObject> followed = new HashSet<>();
        for (int i = 0; i < sources.size(); i++) {
            MachineObject copy = sources.get(i);
            for (MachineObject to : copy.withAncestors()) {
                MachineObject from = origins.get(to);
                if (from != null && followed.add(to)) {
                    sources.add(MachineObject.path(
                            from.machine(),
                            from.name() + copy.name().substring(to.name().length())));
                }
            }
        }
        return sources;
    }

    public FileContents written(MachineObject file, Text text) {
        return new FileContents(parts.plus(file, List.of(new Part(text, null, false))), origins.minus(file));
    }

    /** Records an append or an edit. If the same command writes again, only its last text is kept. */
    public FileContents added(MachineObject file, Text text, Writer writer) {
        List<Part> longer = new ArrayList<>(of(file));
        longer.removeIf(part -> writer.equals(part.writer()));
        longer.add(new Part(text, writer, false));
        return new FileContents(parts.plus(file, longer), origins);
    }

    /**
     * Records a copy. The destination may be the copy itself, or a folder that receives it. For the source {@code
     * dir/*}, the destination receives the contents of {@code dir}.
     */
    public FileContents copied(MachineObject from, @Nullable Text text, MachineObject to) {
        String name = PosixPaths.baseName(from.name());
        if (Glob.isPattern(name)) {
            return new FileContents(parts, origins.plus(to, from.parent()));
        }
        MachineObject inside = MachineObject.path(to.machine(), PosixPaths.clean(to.name() + "/" + name));

        return text != null
                ? written(to, text).written(inside, text)
                : new FileContents(parts.minus(inside), origins.plus(to, from).plus(inside, from));
    }

    /**
     * Drops the text of these files. Their origins stay, so that a file which is moved twice still leads back to the
     * project.
     */
    FileContents without(List<MachineObject> gone) {
        return new FileContents(parts.minusAll(gone), origins);
    }

    FileContents withPartsOf(FileContents other, MachineObject file) {
        return new FileContents(PersistentMaps.with(parts, file, other.parts.get(file)), origins);
    }

    FileContents asLeftBehind() {
        TreePMap<MachineObject, List<Part>> old = parts;
        for (Map.Entry<MachineObject, List<Part>> entry : parts.entrySet()) {
            old = old.plus(
                    entry.getKey(),
                    entry.getValue().stream()
                            .map(part -> new Part(part.text(), part.writer(), true))
                            .toList());
        }
        return new FileContents(old, origins);
    }

    FileContents join(FileContents other) {
        TreePMap<MachineObject, List<Part>> joined = parts;
        for (MachineObject file : PersistentMaps.differing(parts, other.parts)) {
            joined = joined.plus(file, join(of(file), other.of(file)));
        }
        return new FileContents(
                joined,
                PersistentMaps.join(origins, other.origins, (file, mine, theirs) -> mine != null ? mine : theirs));
    }

    /**
     * Joins one file's parts. A part that an earlier run left is kept only if neither path has rewritten the file
     * since.
     */
    private static List<Part> join(List<Part> left, List<Part> right) {
        List<Part> joined = new ArrayList<>();
        left.stream().filter(part -> !part.leftBehind() || right.contains(part)).forEach(joined::add);
        // If both paths have a part from the same writer, the left one stands for both.
        right.stream()
                .filter(part -> !part.leftBehind()
                        && joined.stream().noneMatch(kept -> Objects.equals(kept.writer(), part.writer())))
                .forEach(joined::add);
        return joined;
    }
}
