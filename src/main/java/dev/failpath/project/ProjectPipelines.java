package dev.failpath.project;

import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineDocument;
import dev.failpath.harness.PipelineDocuments;
import dev.failpath.harness.Templates;
import dev.failpath.harness.script.PipelineScripts;
import dev.failpath.host.HostKind;
import dev.failpath.project.options.Selection;
import dev.failpath.project.scan.ScriptPrescan;
import dev.failpath.source.FileProblem;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.scope.PipelineTexts;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The Harness pipelines and templates of a project. If a run covers one of them, all are read, because they share
 * templates and provisioner identifiers.
 */
public final class ProjectPipelines {
    private final Project project;
    private final Map<Path, PipelineDocuments> bySource = new TreeMap<>();

    private final List<Pipeline> all = new ArrayList<>();
    private final List<Pipeline> namedPipelines = new ArrayList<>();
    private final List<Pipeline> covered = new ArrayList<>();
    private final List<FileProblem> problems = new ArrayList<>();

    private ProjectPipelines(Project project) {
        this.project = project;
    }

    /** Reads the pipelines that the run names. */
    public static ProjectPipelines of(Project project) {
        return of(project, false);
    }

    /** Reads all the pipelines of the project, even if the run names none. */
    public static ProjectPipelines whole(Project project) {
        return of(project, true);
    }

    /** As {@link #of}. If the run names a script, all pipelines are read, since a step of any may run it. */
    public static ProjectPipelines forCheck(Project project) {
        return of(project, mayRunNamedScript(project));
    }

    public static boolean mayRunNamedScript(Project project) {
        return project.request().covered().hasScripts()
                && project.configuration().checks(HostKind.HARNESS);
    }

    private static ProjectPipelines of(Project project, boolean isWhole) {
        ProjectPipelines pipelines = new ProjectPipelines(project);
        Selection selection = project.request().covered().selection();
        FileDiscovery discovery = project.request().discovery();
        Set<Path> named = new HashSet<>();
        for (Path file : selection.otherFiles()) {
            if (!selection.source().isTool() || FolderSearch.isYaml(file) || ScriptPrescan.isTemplate(file)) {
                pipelines.addFile(file, !selection.source().isTool());
            } else {
                // A README may quote a pipeline. Such a file counts only if a module makes a pipeline of it.
                project.tree().find(file).filter(PipelineDocuments::mayBeIn).ifPresent(text -> named.add(text.path()));
            }
        }
        selection
                .trees()
                .forEach(start -> discovery.under(start).yamlFiles().forEach(file -> pipelines.addFile(file, false)));
        project.request().covered().selected().forEach(pipelines::addModule);
        named.addAll(pipelines.bySource.keySet());
        if (isWhole || !named.isEmpty()) {
            if (!selection.trees().contains(project.root())) {
                discovery.under(project.root()).yamlFiles().forEach(file -> pipelines.addFile(file, false));
                discovery.allModules().forEach(pipelines::addModule);
            }
            pipelines.expand(named);
        }
        return pipelines;
    }

    public List<Pipeline> all() {
        return all;
    }

    public List<Pipeline> named() {
        return namedPipelines;
    }

    /** Returns the pipelines that the user named, and those that use a template or a file that the user named. */
    public List<Pipeline> covered() {
        return covered;
    }

    public List<FileProblem> problems() {
        return problems;
    }

    /** Whether the run names one of these files, which a step reads. */
    public boolean namesOneOf(Set<Path> filesRead) {
        return project.request().covered().namesOneOf(filesRead, project.tree());
    }

    /** Returns the script steps of all the pipelines, or of none if the configuration turns them off. */
    public Optional<PipelineScripts> scripts() {
        return all.isEmpty() || !project.configuration().checks(HostKind.HARNESS)
                ? Optional.empty()
                : Optional.of(new PipelineScripts(
                        all, project.tree(), project.configuration().commands()));
    }

    private void addFile(Path path, boolean isNamed) {
        try {
            SourceFile file = project.tree().read(path);
            if (PipelineDocuments.mayBeIn(file) && !bySource.containsKey(file.path())) {
                add(file.path(), PipelineDocuments.inFile(file));
            }
        } catch (UnreadableException unreadable) {
            // A file that cannot be read counts as a pipeline only if its path suggests that.
            if (path.toString().contains(".harness") || (isNamed && FolderSearch.isYaml(path))) {
                add(path, new PipelineDocuments(List.of(), List.of(FileProblem.unread(path, unreadable))));
            }
        }
    }

    private void addModule(Path folder) {
        if (project.prescan(folder).mayDefinePipelines() && !bySource.containsKey(folder)) {
            List<PipelineDocuments> texts =
                    PipelineTexts.in(project.module(folder), project.callChains(folder)).stream()
                            .map(PipelineDocuments::in)
                            .toList();
            add(
                    folder,
                    new PipelineDocuments(
                            texts.stream()
                                    .flatMap(text -> text.found().stream())
                                    .toList(),
                            texts.stream()
                                    .flatMap(text -> text.problems().stream())
                                    .toList()));
        }
    }

    private void add(Path source, PipelineDocuments documents) {
        if (!documents.equals(PipelineDocuments.NONE)) {
            bySource.put(source, documents);
        }
    }

    private void expand(Set<Path> named) {
        // If a module renders a file into a pipeline, the rendered text replaces the file, since its variables are
        // known.
        bySource.entrySet().stream()
                .flatMap(source -> source.getValue().found().stream()
                        .map(PipelineDocument::file)
                        .filter(file -> !file.equals(source.getKey())))
                .toList()
                .forEach(bySource::remove);
        Templates templates = new Templates(bySource.values().stream()
                .flatMap(documents -> documents.found().stream())
                .toList());
        bySource.forEach((source, documents) -> {
            List<FileProblem> own = new ArrayList<>(documents.problems());
            for (PipelineDocument document : documents.found()) {
                try {
                    Pipeline pipeline = Pipeline.of(document, templates, folder -> moduleAt(folder, document.file()));
                    all.add(pipeline);
                    if (named.contains(source) || named.contains(document.file())) {
                        namedPipelines.add(pipeline);
                    }
                    if (named.contains(source) || pipeline.files().stream().anyMatch(named::contains)) {
                        covered.add(pipeline);
                    }
                } catch (SyntaxException tooLarge) {
                    own.add(tooLarge.problem());
                }
            }
            problems.addAll(named.contains(source) ? own : List.of());
        });
    }

    /**
     * Finds the module of a step's {@code folderPath}. That starts at the root of its repository, which may be any
     * folder from the project root down to the pipeline.
     */
    private Optional<ModuleConfig> moduleAt(String folderPath, Path pipeline) {
        try {
            return IntStream.range(project.root().getNameCount(), pipeline.getNameCount())
                    .mapToObj(depth ->
                            depth == 0 ? project.root() : pipeline.getRoot().resolve(pipeline.subpath(0, depth)))
                    .flatMap(start -> project.tree().locate(start.resolve(folderPath)).stream())
                    .filter(folder -> !Files.isRegularFile(folder)
                            && !project.prescan(folder).files().isEmpty())
                    .findFirst()
                    .map(project::module);
        } catch (InvalidPathException notAPath) {
            return Optional.empty();
        }
    }
}
