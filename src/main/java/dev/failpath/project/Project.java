package dev.failpath.project;

import dev.failpath.hcl.Expr;
import dev.failpath.project.git.Git;
import dev.failpath.project.options.Configuration;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.Selection;
import dev.failpath.secret.Secrets;
import dev.failpath.source.DiskTree;
import dev.failpath.source.FileProblem;
import dev.failpath.source.FileTree;
import dev.failpath.source.OverlayTree;
import dev.failpath.source.SourceFile;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleLoader;
import dev.failpath.terraform.revision.ModuleRevision;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One project root, and the modules in it that a run covers. Each is parsed once, and only if it is needed. */
public final class Project {

    private final Selection selection;
    private final ReadOptions settings;
    private final Configuration configuration;
    private final @Nullable Engine engine;
    private final @Nullable BaseRevision history;
    private final Map<String, Expr> namedInputs;
    private final OverlayTree tree;
    private final Map<Path, ModulePrescan> glances = new ConcurrentHashMap<>();
    private final Map<Path, ModuleConfig> modules = new ConcurrentHashMap<>();
    private final Map<Path, RootInputs> inputs = new ConcurrentHashMap<>();
    private final Map<Path, FolderSearch> searches = new ConcurrentHashMap<>();
    private final Environments environments;
    private final CoveredModules covered;
    private final Set<Path> named;
    private final Callers callers = new Callers(this, this::possibleCallers);
    private @Nullable Set<Path> ignored;

    private Project(Selection selection, ReadOptions settings) {
        this.selection = selection;
        this.settings = settings;
        this.tree = new OverlayTree(new DiskTree(selection.root()));
        this.configuration = Configuration.of(tree, settings);
        this.engine = settings.engine() != null ? settings.engine() : configuration.engine();
        this.history = settings.since() == null
                ? null
                : BaseRevision.at(settings.since(), selection, engine, settings.warnings())
                        .orElse(null);
        this.namedInputs = RootInputs.readNamedFiles(settings, configuration, tree);
        this.environments = new Environments(
                this, settings.variables().keySet(), chosenFiles().findAny().isEmpty());
        this.covered = new CoveredModules(
                this,
                environments,
                selection.isForHook() && history != null ? history.deletedFiles() : Set.of(),
                settings);
        this.named = covered.named();
    }

    /** One project for each root that the paths lie in. */
    public static List<Project> open(List<Path> paths, ReadOptions settings) {
        return open(paths, settings, false);
    }

    /** A hook is never told of deleted files, so the modules that have lost one are covered too. There may be no path. */
    public static List<Project> openForHook(List<Path> paths, ReadOptions settings) {
        return open(paths, settings, true);
    }

    private static List<Project> open(List<Path> paths, ReadOptions settings, boolean isForHook) {
        return Selection.of(paths, settings.workingFolder(), isForHook).stream()
                .map(selection -> new Project(selection, settings))
                .toList();
    }

    /** The project around one root module. */
    public static Project around(Path folder, ReadOptions settings) {
        return new Project(Selection.ofModule(folder, settings.workingFolder()), settings);
    }

    public Configuration configuration() {
        return configuration;
    }

    public Secrets secrets() {
        return new Secrets(configuration.commands());
    }

    /** Whether the run is sure to see every finding that stands in the file, be that gone. */
    public boolean seesAllOf(Path file) {
        Path folder = file.resolveSibling("");
        return selection.otherFiles().contains(file)
                || (Engine.isConfiguration(file) && covered.isDirect(folder))
                || selection.trees().stream().anyMatch(start -> FolderSearch.reaches(start, folder));
    }

    /** From now on the file reads like this. Nothing is saved. */
    public void edit(SourceFile file) {
        tree.put(file);
        modules.values().removeIf(module -> module.files().contains(file.path()));
        inputs.clear();
        if (Engine.isVariableFile(file.path())) {
            environments.forgetValues();
        }
    }

    /** The module of {@link #around}, as Terraform would apply it from its own folder, with the variable file that was named. */
    public CallChain.Root rootModule() {
        Path folder = selection.variableFiles().stream()
                .flatMap(file -> covered.moduleAbove(file).stream())
                .findFirst()
                .orElse(selection.modules().iterator().next());
        return environments.roots(folder, true).stream().findFirst().orElseGet(() -> asRoot(folder));
    }

    public CallChain.Root asRoot(Path folder) {
        ModuleConfig module = module(folder);
        return new CallChain.Root(
                module,
                inputs.computeIfAbsent(folder, unused -> RootInputs.of(module, namedInputs, settings.variables()))
                        .values());
    }

    /** The module with its default values, and then with those of each variable file that belongs to it. */
    public List<CallChain.Root> asRoots(Path folder) {
        return Stream.concat(Stream.of(asRoot(folder)), environments.roots(folder, false).stream())
                .toList();
    }

    public Path root() {
        return selection.root();
    }

    /** The modules that may have something to check. If a script was named, any in the project may be its user. */
    public List<Path> candidates() {
        Set<Path> folders = new TreeSet<>(named);
        if (covered.hasScripts()) {
            folders.addAll(search(root()).modules());
        }
        return mayBeChecked(folders);
    }

    /** Those of the whole project, whatever the run covers. */
    public List<Path> allCandidates() {
        return mayBeChecked(search(root()).modules());
    }

    private List<Path> mayBeChecked(Set<Path> folders) {
        return folders.stream()
                .filter(folder -> !configuration.excluded().match(folder)
                        && prescan(folder).mayBeChecked())
                .toList();
    }

    /**
     * With {@code --since}, the covered modules that have changed. One that is gone is left to the callers that it had,
     * and one that does not parse now says nothing about what it lacks.
     */
    public List<ModuleRevision> revisions() {
        if (history == null) {
            return List.of();
        }
        List<Path> changed = history.changedFolders().stream()
                .filter(folder -> named.contains(folder)
                        || selection.trees().stream().anyMatch(start -> FolderSearch.reaches(start, folder)))
                .toList();
        List<ModuleRevision> revisions = new ArrayList<>();
        for (Path folder : changed) {
            boolean isGone =
                    !Files.isDirectory(folder) || prescan(folder).files().isEmpty();
            if (isGone
                    && changed.stream()
                            .anyMatch(caller ->
                                    !history.module(caller).callsOf(folder).isEmpty())) {
                continue;
            }
            ModuleConfig current = isGone
                    ? ModuleLoader.load(tree, folder, List.of(), Engine.TERRAFORM, configuration.commands())
                    : module(folder);
            if (current.problems().isEmpty()) {
                revisions.add(new ModuleRevision(
                        history.module(folder),
                        current,
                        history::module,
                        () -> history.inputsOf(folder, isGone ? List.of() : asRoots(folder)),
                        isGone ? List.of(new CallChain.Root(current, Map.of())) : callers.placements(folder)));
            }
        }
        return revisions;
    }

    /** Whether the user asked about this module: by its own path, or by that of a file that it reads. */
    public boolean covers(Path folder, Set<Path> filesRead) {
        return covered.includes(folder, filesRead);
    }

    /** How many calls in the covered modules lead to one that is remote, missing, empty or outside the project. */
    public long unreadModules() {
        return covered.soFar()
                .filter(folder -> !configuration.excluded().match(folder))
                .map(this::prescan)
                .mapToLong(caller -> caller.otherCalls()
                        + caller.localCalls().stream()
                                .filter(callee -> prescan(callee).files().isEmpty())
                                .count())
                .sum();
    }

    public ModuleConfig module(Path folder) {
        ModulePrescan glance = prescan(folder);
        return modules.computeIfAbsent(
                folder,
                unused -> ModuleLoader.load(tree, folder, glance.files(), glance.engine(), configuration.commands()));
    }

    /**
     * The ways in which the module is used: through its callers or, if it has none, by itself; first with the default
     * values, and then in each environment. If only variable files stand for the module, it gets just theirs.
     */
    public List<CallChain> callChains(Path folder) {
        List<CallChain> chains = callers.placements(folder);
        List<CallChain> chosen =
                covered.isDirect(folder) || covered.hasScripts() ? List.of() : environments.of(chains, true);
        return !chosen.isEmpty()
                ? chosen
                : Stream.concat(chains.stream(), environments.of(chains, false).stream())
                        .toList();
    }

    /** A hook that is given one file must see the same callers as a run over the whole repository. */
    private Set<Path> possibleCallers() {
        Set<Path> folders = new TreeSet<>(named);
        if ((selection.isWorkTree() || !selection.otherFiles().isEmpty())
                && !selection.trees().contains(root())) {
            folders.addAll(search(root()).modules());
        }
        return folders;
    }

    /** The files that could not be read or parsed so far, in the modules that the user named and in these others. */
    public List<FileProblem> problems(Collection<Path> alsoIn) {
        Set<Path> folders = new TreeSet<>(named);
        folders.addAll(alsoIn);
        List<FileProblem> problems = new ArrayList<>(callers.problems());
        problems.addAll(environments.problems());
        for (Path folder : folders) {
            ModuleConfig module = modules.get(folder);
            problems.addAll(module != null ? module.problems() : prescan(folder).problems());
            RootInputs given = inputs.get(folder);
            problems.addAll(given != null ? given.problems() : List.of());
        }
        return problems;
    }

    public List<Path> parsedFiles() {
        return modules.values().stream()
                .flatMap(module -> module.files().stream())
                .toList();
    }

    /** Whether the module gets the file's values in every run. */
    boolean isLoadedAnyway(Path variableFile, Path folder) {
        return (variableFile.resolveSibling("").equals(folder) && RootInputs.isAutomatic(variableFile))
                || chosenFiles().anyMatch(variableFile::equals);
    }

    private Stream<Path> chosenFiles() {
        return Stream.concat(configuration.variableFiles().stream(), settings.variableFiles().stream())
                .map(file -> settings.workingFolder().resolve(file).normalize());
    }

    /** A search that has met the module. One that is made anyway is preferred to a new one. */
    FolderSearch searchAround(Path folder) {
        return Stream.concat(selection.trees().stream(), selection.isWorkTree() ? Stream.of(root()) : Stream.empty())
                .filter(folder::startsWith)
                .map(this::search)
                .filter(search -> search.modules().contains(folder))
                .findFirst()
                .orElseGet(() -> search(folder));
    }

    FolderSearch search(Path start) {
        return searches.computeIfAbsent(
                start,
                unused -> FolderSearch.under(
                        start,
                        path -> ignored().contains(path)
                                || configuration.excluded().match(path)));
    }

    private synchronized Set<Path> ignored() {
        if (ignored == null) {
            ignored = selection.isWorkTree() ? new Git(root()).ignored() : Set.of();
        }
        return ignored;
    }

    public FileTree tree() {
        return tree;
    }

    Selection selection() {
        return selection;
    }

    Set<Path> namedModules() {
        return named;
    }

    ModulePrescan prescan(Path folder) {
        return glances.computeIfAbsent(folder, unused -> ModulePrescan.at(tree, folder, engine));
    }
}
