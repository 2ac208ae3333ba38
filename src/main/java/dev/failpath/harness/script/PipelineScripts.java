package dev.failpath.harness.script;

import dev.failpath.command.CommandTable;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineDocument;
import dev.failpath.harness.PipelineStep;
import dev.failpath.host.HostDeclaration;
import dev.failpath.host.ProjectFiles;
import dev.failpath.source.FileTree;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the script steps of a project's pipelines. A step in a template is one host, however many pipelines use it. */
public final class PipelineScripts {
    private final List<Pipeline> project;
    private final FileTree tree;
    private final CommandTable commands;
    private final Set<Path> unrendered;
    private final Map<Span, HostDeclaration> declarations = new HashMap<>();

    /** One place at which a pipeline or a template runs a script. */
    public record Use(StepScript script, HostDeclaration declaration, StepPolicy policy, Path pipeline) {}

    /** Uses with equal keys run the same script in the same way. */
    private record RunsKey(Span header, List<String> settings, List<Path> codebases) {}

    private record HostKey(RunsKey runs, StepPolicy policy) {}

    /** {@code project} holds all the pipelines and templates of the project. */
    public PipelineScripts(List<Pipeline> project, FileTree tree, CommandTable commands) {
        this.project = project;
        this.tree = tree;
        this.commands = commands;
        this.unrendered = project.stream()
                .map(Pipeline::document)
                .filter(PipelineDocument::isUnrendered)
                .map(PipelineDocument::file)
                .collect(Collectors.toSet());
        // The innermost template names a step, so that its address does not depend on the pipelines that use it.
        project.stream()
                .sorted(Comparator.comparing(
                                (Pipeline pipeline) -> pipeline.document().form())
                        .reversed()
                        .thenComparing(pipeline -> !pipeline.document().isTemplate()))
                .forEach(this::declare);
    }

    /** Returns where the scripts of a pipeline are written, without interpreting them. */
    public static List<Span> spansIn(Pipeline pipeline) {
        return pipeline.steps().stream()
                .flatMap(step -> StepScript.of(step, Set.of()).stream())
                .map(StepScript::span)
                .toList();
    }

    private void declare(Pipeline pipeline) {
        scriptsOf(pipeline)
                .forEach(script -> declarations.computeIfAbsent(
                        script.header(), unused -> script.declaration(addressOf(script.step(), pipeline.document()))));
    }

    private Stream<StepScript> scriptsOf(Pipeline pipeline) {
        return pipeline.steps().stream().flatMap(step -> StepScript.of(step, unrendered).stream());
    }

    /** Returns {@code STAGE.GROUP.STEP}. A template's identifier stands for the stage, group or step that it holds. */
    private static String addressOf(PipelineStep step, PipelineDocument document) {
        if (document.form() == PipelineDocument.Form.PIPELINE) {
            return Pipeline.addressOf(step, true);
        }
        return Stream.of(List.of(document.identifier()), step.groups(), List.of(step.identifier()))
                .flatMap(List::stream)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.joining("."));
    }

    /** Returns the scripts that one of the project's pipelines runs. */
    private List<Use> usesIn(Pipeline pipeline) {
        List<PipelineStep> groupRetriers = pipeline.steps(StepPolicy::retriesGroup);
        return scriptsOf(pipeline)
                .map(script -> new Use(
                        script,
                        Objects.requireNonNull(declarations.get(script.header())),
                        StepPolicy.of(script.step(), groupRetriers),
                        pipeline.document().file()))
                .toList();
    }

    /**
     * Returns the uses in some of the project's pipelines, by the file that declares their host. A template that others use is
     * checked only there, where its strategies and inputs are known.
     */
    public Map<Path, List<Use>> usesByFile(List<Pipeline> covered) {
        Set<Path> usedByOthers = project.stream()
                .flatMap(user -> user.files().stream()
                        .filter(file -> !file.equals(user.document().file())))
                .collect(Collectors.toSet());
        Map<Boolean, List<Pipeline>> byUse = covered.stream()
                .collect(Collectors.partitioningBy(
                        pipeline -> usedByOthers.contains(pipeline.document().file())));
        List<Use> uses = new ArrayList<>();
        byUse.getOrDefault(false, List.of()).forEach(pipeline -> uses.addAll(usesIn(pipeline)));
        Set<Span> seen = uses.stream()
                .flatMap(use -> Stream.of(
                        use.declaration().header(), use.script().step().typeSpan()))
                .collect(Collectors.toSet());
        byUse.getOrDefault(true, List.of()).stream()
                .flatMap(template -> usesIn(template).stream())
                .filter(use -> !seen.contains(use.declaration().header()))
                .forEach(uses::add);
        return uses.stream()
                .collect(Collectors.groupingBy(
                        use -> use.declaration().header().file().path(), TreeMap::new, Collectors.toList()));
    }

    /** Interprets the scripts of one pipeline, and returns the host of each step that has one. */
    public Map<PipelineStep, StepHost> hostsIn(Pipeline pipeline) {
        Map<PipelineStep, StepHost> hosts = new LinkedHashMap<>();
        usesIn(pipeline)
                .forEach(use -> hosts.put(
                        use.script().step(), hostsOf(List.of(use), file -> {}).get(0)));
        return hosts;
    }

    /** Interprets the scripts. Uses that differ in neither their inputs nor their strategy give one host. */
    public List<StepHost> hostsOf(List<Use> uses, Consumer<Path> onRead) {
        ScriptAnalyser analyser = new ScriptAnalyser(commands);
        Map<RunsKey, StepRuns> runs = new HashMap<>();
        Map<HostKey, StepHost> hosts = new LinkedHashMap<>();
        for (Use use : uses) {
            StepLaunch launch =
                    new StepLaunch(use.script(), StepMachine.of(use.script(), use.pipeline(), tree, onRead));
            RunsKey key = new RunsKey(
                    use.declaration().header(),
                    launch.settings(),
                    launch.machine().codebases().stream()
                            .map(ProjectFiles::folder)
                            .toList());
            hosts.computeIfAbsent(
                    new HostKey(key, use.policy()),
                    unused -> new StepHost(
                            use.script(),
                            use.declaration(),
                            use.policy(),
                            runs.computeIfAbsent(key, same -> StepRuns.of(launch, analyser))));
        }
        return List.copyOf(hosts.values());
    }
}
