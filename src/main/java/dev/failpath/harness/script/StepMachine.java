package dev.failpath.harness.script;

import dev.failpath.flow.launch.RemoteMachine;
import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.trace.Unread;
import dev.failpath.host.ProjectFiles;
import dev.failpath.secret.Secrets;
import dev.failpath.source.FileTree;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The delegate, host or container that runs a step. Of its files, only those of a codebase that the stage clones are known.
 *
 * @param codebases the folders of the project that may be the root of that codebase; empty if the stage clones none
 */
record StepMachine(List<ProjectFiles> codebases, boolean isContainer) implements RemoteMachine, ScriptFiles {
    private static final String FOLDER = "workspace";

    /** The working folder as the interpreter spells it, and the path at which a container has it. */
    private static final List<String> WORKSPACES = List.of("${" + FOLDER + "}", "/harness");

    /** As with a {@code folderPath}, the codebase may start at any folder from the project root down to the pipeline. */
    static StepMachine of(StepScript script, Path pipeline, FileTree tree, Consumer<Path> onRead) {
        List<ProjectFiles> codebases = new ArrayList<>();
        if (script.hasCodebase()) {
            for (Path folder = pipeline.getParent();
                    folder != null && folder.startsWith(tree.root());
                    folder = folder.getParent()) {
                codebases.add(0, new ProjectFiles(tree, folder, onRead));
            }
        }
        return new StepMachine(codebases, script.isRunStep());
    }

    Text workingFolder(Span at) {
        return Text.of(Hole.named(FOLDER).withOrigin(this), at);
    }

    @Override
    public boolean hasTerminal() {
        return false;
    }

    @Override
    public @Nullable Text open(String path) {
        return inCodebase(path)
                .flatMap(relative -> codebases.stream()
                        .flatMap(files -> Stream.ofNullable(files.open(relative)))
                        .findFirst())
                .orElse(null);
    }

    @Override
    public List<String> list(String folder) {
        return inCodebase(folder)
                .flatMap(relative -> codebases.stream()
                        .map(files -> files.list(relative))
                        .filter(names -> !names.isEmpty())
                        .findFirst())
                .orElse(List.of());
    }

    private static Optional<String> inCodebase(String path) {
        return WORKSPACES.stream()
                .filter(start -> (path + "/").startsWith(start + "/"))
                .map(start -> "." + path.substring(start.length()))
                .findFirst();
    }

    @Override
    public Unread explain(List<String> paths, Text written, Span at) {
        String where = !codebases.isEmpty()
                ? "was not found in the project, which is taken to be the stage's codebase"
                : isContainer
                        ? "is in the step's image or workspace only"
                        : "is on the machine that runs the step only";
        return new Unread(
                at,
                "`" + Secrets.BUILT_IN.forMessage(written) + "` " + where,
                "Describe it under `commands` in `.failpath.yaml`, or add `# failpath-ignore: unread-script`.");
    }
}
