package dev.failpath.flow.machine;

import dev.failpath.command.Glob;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/**
 * What scripts have put into the files of a target.
 *
 * @param origins for a file or folder that was copied or moved, where it came from
 */
public record FileContents(TreePMap<MachineObject, List<Part>> parts, TreePMap<MachineObject, MachineObject> origins) {
    static final FileContents NONE = new FileContents(TreePMap.empty(), TreePMap.empty());

    /**
     * Text in a file.
     *
     * @param writer identifies the command line that added it; empty if the text replaced the file
     */
    public record Part(Text text, String writer, boolean leftBehind) {}

    public List<Part> of(MachineObject file) {
        return parts.getOrDefault(file, List.of());
    }

    /** The whole text, if a script wrote the file from its start. */
    public @Nullable Text textOf(MachineObject file) {
        List<Part> all = of(file);
        return all.isEmpty() || !all.get(0).writer().isEmpty()
                ? null
                : Text.concat(
                        all.stream().map(Part::text).toList(), all.get(0).text().span());
    }

    public boolean mention(String words) {
        return parts.values().stream()
                .flatMap(List::stream)
                .anyMatch(part -> part.text().chars().contains(words));
    }

    /** The path itself, and then the places that its file may have been brought from. */
    public List<MachineObject> sourcesOf(MachineObject file) {
        List<MachineObject> sources = new ArrayList<>(List.of(file));
        // Each copy is followed back once, since `cp -r a a/b` leads round in a circle.
        Set<MachineObject> followed = new HashSet<>();
        for (int i = 0; i < sources.size(); i++) {
            MachineObject copy = sources.get(i);
            for (MachineObject to : copy.lineage()) {
                MachineObject from = origins.get(to);
                if (from != null && followed.add(to)) {
                    sources.add(MachineObject.path(
                            from.host(),
                            from.name() + copy.name().substring(to.name().length())));
                }
            }
        }
        return sources;
    }

    public FileContents written(MachineObject file, Text text) {
        return new FileContents(parts.plus(file, List.of(new Part(text, "", false))), origins.minus(file));
    }

    /** A command that adds to a file again is recorded once, as of its last run. */
    public FileContents added(MachineObject file, Text text, String writer) {
        List<Part> longer = new ArrayList<>(of(file));
        longer.removeIf(part -> part.writer().equals(writer));
        longer.add(new Part(text, writer, false));
        return new FileContents(parts.plus(file, longer), origins);
    }

    /** The destination may be the copy itself, or a folder that takes it. With {@code dir/*} it takes the contents. */
    public FileContents copied(MachineObject from, @Nullable Text text, MachineObject to) {
        String name = PosixPaths.baseName(from.name());
        if (Glob.isPattern(name)) {
            return new FileContents(parts, origins.plus(to, from.parent()));
        }
        MachineObject inside = MachineObject.path(to.host(), PosixPaths.clean(to.name() + "/" + name));

        return text != null
                ? written(to, text).written(inside, text)
                : new FileContents(parts.minus(inside), origins.plus(to, from).plus(inside, from));
    }

    /** Origins stay: a file that was moved on is still known by where it came from. */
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

    /** What the first run left counts only if no path has rewritten the file since. */
    private static List<Part> join(List<Part> left, List<Part> right) {
        List<Part> joined = new ArrayList<>();
        left.stream().filter(part -> !part.leftBehind() || right.contains(part)).forEach(joined::add);
        // Of two ways to write the file, the first stands for both.
        right.stream()
                .filter(part -> !part.leftBehind()
                        && joined.stream().noneMatch(kept -> kept.writer().equals(part.writer())))
                .forEach(joined::add);
        return joined;
    }
}
