package dev.failpath.project;

import dev.failpath.host.HostKind;
import dev.failpath.project.installed.InstalledCall;
import dev.failpath.project.installed.InstalledModules;
import dev.failpath.project.options.Configuration;
import dev.failpath.project.options.Environment;
import dev.failpath.project.options.Selection;
import dev.failpath.project.options.UsageException;
import dev.failpath.project.scan.ModulePrescan;
import dev.failpath.secret.Secrets;
import dev.failpath.source.FileProblem;
import dev.failpath.source.FileTree;
import dev.failpath.source.Lazy;
import dev.failpath.source.SourceFile;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.revision.ModuleRevision;
import dev.failpath.terragrunt.ConfigFiles;
import dev.failpath.terragrunt.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One project root, and the modules in it that a run covers. {@link Projects} opens it. A project's files never change:
 * {@link #withUnsaved} gives another project, for a fix that is being tried. Modules are parsed on demand.
 */
public final class Project {
    private final Request request;
    private final Workspace workspace;
    private final Environments environments;
    private final Callers callers;
    private final Supplier<InstalledModules> installed;

    /**
     * What the run asks for. Unsaved files do not change it.
     *
     * @param base the revision of {@code --since}, if there is one
     * @param hasChosenValues {@code --var-file} was given, so an environment counts only if it is named as a path
     */
    record Request(
            Configuration configuration,
            FileDiscovery discovery,
            CoveredModules covered,
            @Nullable BaseRevision base,
            boolean hasChosenValues) {}

    Project(Request request, Workspace workspace) {
        this.request = request;
        this.workspace = workspace;
        this.environments = new Environments(workspace, request);
        this.callers = new Callers(workspace, request);
        this.installed = new Lazy<>(new InstalledSearch(workspace, request.covered(), callers)::run);
    }

    /** Returns the project with other text in these files. Nothing is saved. */
    public Project withUnsaved(Collection<SourceFile> files) {
        return new Project(request, workspace.withUnsaved(files));
    }

    public Path root() {
        return tree().root();
    }

    public FileTree tree() {
        return workspace.tree();
    }

    public Configuration configuration() {
        return request.configuration();
    }

    public Secrets secrets() {
        return new Secrets(configuration().commands());
    }

    public ModuleConfig module(Path folder) {
        return workspace.module(folder);
    }

    /** The Terragrunt unit that {@link Projects#around} was given, if it was given one. */
    public Optional<Unit> simulatedUnit() {
        return unitAt(request.covered().selection().modules().iterator().next());
    }

    public CallChain.Root asRoot(Path folder) {
        return workspace.asRoot(folder);
    }

    /** The Terragrunt unit in a folder, unless the configuration turns Terragrunt off. */
    private Optional<Unit> unitAt(Path folder) {
        return configuration().checks(HostKind.TERRAGRUNT)
                        && ConfigFiles.unitIn(folder, tree()).isPresent()
                ? workspace.units().at(folder)
                : Optional.empty();
    }

    /**
     * The root module that is applied from a folder: the folder's own or, for a Terragrunt unit, its module with its inputs.
     * Throws {@link UsageException} for a unit that does not parse, or whose module is not in the project.
     */
    public CallChain.Root appliedFrom(Path folder) {
        if (!configuration().checks(HostKind.TERRAGRUNT)
                || ConfigFiles.unitIn(folder, tree()).isEmpty()) {
            return asRoot(folder);
        }
        Unit.problemsAt(folder, tree()).stream().findFirst().ifPresent(problem -> {
            throw new UsageException(
                    Environment.pathFrom(root(), problem.span().file().path()) + ":"
                            + problem.span().line() + ": " + secrets().scrub(problem.message(), problem.span()));
        });
        return unitAt(folder)
                .map(unit -> workspace.asRoot(
                        unit.module()
                                .orElseThrow(
                                        () -> new UsageException(
                                                Environment.pathFrom(root(), unit.file())
                                                        + " runs no module of the project; its `source` is remote, missing or not known before the run")),
                        unit))
                .orElseGet(() -> asRoot(folder));
    }

    /**
     * The module that {@link Projects#around} was given, in the environment of the variable file if one was named. Throws
     * {@link UsageException} if the file is in several environments, or if the module lacks a variable of {@code --var}.
     */
    public CallChain.Root rootModule() {
        Selection selection = request.covered().selection();
        List<Map.Entry<Environment, CallChain.Root>> named = request.covered().namedEnvironments().keySet().stream()
                .flatMap(folder -> environments.of(folder, true, false).entrySet().stream())
                .toList();
        UsageException.unless(
                named.size() <= 1,
                selection.variableFiles().stream()
                                .map(file -> Environment.pathFrom(root(), file))
                                .collect(Collectors.joining())
                        + " is in " + named.size()
                        + " environments; name a file that is in only one, or name the root module and pass its files with --var-file");
        CallChain.Root root = !named.isEmpty()
                ? named.get(0).getValue()
                : appliedFrom(Stream.concat(
                                request.covered().namedEnvironments().keySet().stream(),
                                selection.variableFiles().stream()
                                        .flatMap(file -> SelectionResolver.moduleAbove(file, workspace).stream()))
                        .findFirst()
                        .orElse(selection.modules().iterator().next()));
        if (!root.module().files().isEmpty()) {
            RootVariables.requireIn(workspace.setByFlags(), root.module());
        }
        return root;
    }

    /** The module as a root with its default values, unless configured environments replace those, and then in each environment. */
    public List<CallChain.Root> asRoots(Path folder) {
        Collection<CallChain.Root> roots = environments.of(folder, false, false).values();
        return environments.replaceDefaultsOf(folder) && !roots.isEmpty()
                ? List.copyOf(roots)
                : Stream.concat(Stream.of(asRoot(folder)), roots.stream()).toList();
    }

    /** The ways in which a module is used, in all its environments. */
    public List<CallChain> callChains(Path folder) {
        return ChainGroup.chainsOf(chainGroups(folder));
    }

    /**
     * The ways in which a module is used, by environment: through its callers or, if it has none, as a root. A module that is
     * covered only by named variable files gets just their environments.
     */
    public List<ChainGroup> chainGroups(Path folder) {
        return groupsOf(callers.chainsTo(folder), folder);
    }

    /** The ways in which an installed module is used through one of the user's calls, by environment. */
    public List<ChainGroup> chainGroups(Path folder, InstalledCall call) {
        return groupsOf(installed().chainsTo(folder).getOrDefault(call, List.of()), call.caller());
    }

    private List<ChainGroup> groupsOf(List<CallChain> chains, Path ownModule) {
        CoveredModules covered = request.covered();
        List<ChainGroup> chosen = covered.direct().contains(ownModule) || covered.hasScripts()
                ? List.of()
                : ChainGroup.allOf(chains, true, environments, workspace);
        return !chosen.isEmpty() ? chosen : ChainGroup.allOf(chains, false, environments, workspace);
    }

    /** The modules that are installed for the roots which use a covered module. */
    public InstalledModules installed() {
        return installed.get();
    }

    /** Which modules and files the run covers. */
    public RunScope scope() {
        return new RunScope(this);
    }

    /** The covered modules that have changed since the revision of {@code --since}. Empty without that option. */
    public List<ModuleRevision> revisions() {
        BaseRevision base = request.base();
        return base == null ? List.of() : new ChangedModules(this, base, callers).revisions();
    }

    /** The files that could not be read or parsed so far, in the named modules and in these others. */
    public List<FileProblem> problems(Collection<Path> otherModules) {
        Set<Path> folders = new TreeSet<>(request.covered().selected());
        folders.addAll(otherModules);
        List<FileProblem> problems = new ArrayList<>(callers.problems());
        problems.addAll(environments.problems());
        problems.addAll(workspace.unitProblems());
        folders.forEach(folder -> problems.addAll(workspace.problemsIn(folder)));
        return problems.stream().distinct().toList();
    }

    /** The configuration files of the modules that have been parsed so far. */
    public List<Path> parsedFiles() {
        return workspace.parsedFiles();
    }

    Workspace workspace() {
        return workspace;
    }

    Request request() {
        return request;
    }

    ModulePrescan prescan(Path folder) {
        return workspace.prescan(folder);
    }

    ModuleConfig peek(Path folder) {
        return workspace.peek(folder);
    }

    Callers callers() {
        return callers;
    }

    /** Whether the module may be applied by itself: nothing calls it, it has a manifest or environments, or a named pipeline may apply it. */
    boolean mayBeRoot(Path folder) {
        return callers.likelyCallersOf(folder).isEmpty()
                || request.covered().selection().otherFiles().stream().anyMatch(FolderSearch::isYaml)
                || workspace.manifests().existsFor(folder)
                || !environments.of(folder, false, true).isEmpty();
    }

    List<FileProblem> problemsIn(Path folder) {
        return workspace.problemsIn(folder);
    }
}
