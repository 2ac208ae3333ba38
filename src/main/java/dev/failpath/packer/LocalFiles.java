package dev.failpath.packer;

import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.trace.Unread;
import dev.failpath.host.ProjectFiles;
import dev.failpath.source.FileTree;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.scope.ModuleFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The project's files, as a step on the machine that runs Packer finds them. A relative path starts in the folder that Packer is
 * started in. That is taken to be the template's, or else the nearest one above it that has the file.
 */
final class LocalFiles implements ScriptFiles {
    private final FileTree tree;
    private final Path folder;
    private final Set<Path> read = new HashSet<>();
    private final List<ProjectFiles> starts = new ArrayList<>();
    private final Map<String, List<String>> listed = new HashMap<>();

    LocalFiles(FileTree tree, Path folder) {
        this.tree = tree;
        this.folder = folder;
        for (Path start = folder; start != null && start.startsWith(tree.root()); start = start.getParent()) {
            starts.add(new ProjectFiles(tree, start, read::add));
        }
    }

    FileTree tree() {
        return tree;
    }

    /** The template's folder, and those above it. */
    List<Path> folders() {
        return starts.stream().map(ProjectFiles::folder).toList();
    }

    Set<Path> filesRead() {
        return read;
    }

    /** Functions such as {@code file} start in the template's folder, wherever Packer is started. */
    ModuleFiles forFunctions() {
        return new ModuleFiles(tree, folder, read::add);
    }

    /** Returns a path in the form that {@link #open} takes. */
    static String pathOf(Text written) {
        return MachineObject.resolve(".", written, MachineObject.FIRST_RUN);
    }

    /** Returns where a relative path may lead inside the project, the likeliest place first. */
    List<Path> placesOf(String path) {
        return path.contains("${")
                ? List.of()
                : folders().stream()
                        .flatMap(start -> new ModuleFiles(tree, start, read::add).resolve(path).stream())
                        .filter(place -> place.startsWith(tree.root()))
                        .toList();
    }

    @Override
    public @Nullable Text open(String path) {
        return starts.stream()
                .flatMap(start -> Stream.ofNullable(start.open(path)))
                .findFirst()
                .orElse(null);
    }

    @Override
    public List<String> list(String path) {
        return listed.computeIfAbsent(
                path,
                unused -> starts.stream()
                        .map(start -> start.list(path))
                        .filter(names -> !names.isEmpty())
                        .findFirst()
                        .orElse(List.of()));
    }

    /** Explains a script that {@link #open} did not find. */
    static Unread notFound(Text written, String path, Span at) {
        return withPackersHelp(Unread.notInProject(written, path, at));
    }

    /** The usual help for a missing file speaks of Terraform's modules. */
    static Unread withPackersHelp(Unread missing) {
        return new Unread(
                missing.at(),
                missing.reason(),
                "Keep it in the project, and start its path with `${path.root}`. If it is not yours to keep, add `# failpath-ignore: unread-script`.");
    }
}
