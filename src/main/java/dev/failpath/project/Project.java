package dev.failpath.project;

import dev.failpath.project.options.Configuration;
import dev.failpath.project.options.Selection;
import dev.failpath.secret.Secrets;
import dev.failpath.source.FileProblem;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.revision.ModuleRevision;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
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

    /**
     * What the run asks for. Unsaved files do not change it.
     *
     * @param base the revision of {@code --since}, if there is one
     * @param findsEnvironments the user has chosen no variable files, so each one that is found is an environment
     */
    record Request(
            Configuration configuration,
            FileDiscovery discovery,
            CoveredModules covered,
            @Nullable BaseRevision base,
            boolean findsEnvironments) {}

    Project(Request request, Workspace workspace) {
        this.request = request;
        this.workspace = workspace;
        this.environments = new Environments(workspace, request);
        this.callers = new Callers(workspace, request);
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

    public CallChain.Root asRoot(Path folder) {
        return workspace.asRoot(folder);
    }

    /** The module that {@link Projects#around} was given, with the values of the variable file if one was named. */
    public CallChain.Root rootModule() {
        Selection selection = request.covered().selection();
        Path folder = selection.variableFiles().stream()
                .flatMap(file -> SelectionResolver.moduleAbove(file, workspace).stream())
                .findFirst()
                .orElse(selection.modules().iterator().next());
        return environments.roots(folder, true).stream().findFirst().orElseGet(() -> asRoot(folder));
    }

    /** The module as a root with its default values, and then in each of its environments. */
    public List<CallChain.Root> asRoots(Path folder) {
        return Stream.concat(Stream.of(asRoot(folder)), environments.roots(folder, false).stream())
                .toList();
    }

    /**
     * The ways in which a module is used: through its callers or, if it has none, as a root. Each comes first with the
     * default values, and then in each environment. A module that is covered only by named variable files gets just those.
     */
    public List<CallChain> callChains(Path folder) {
        List<CallChain> chains = callers.chainsTo(folder);
        CoveredModules covered = request.covered();
        List<CallChain> chosen =
                covered.direct().contains(folder) || covered.hasScripts() ? List.of() : environments.of(chains, true);
        return !chosen.isEmpty()
                ? chosen
                : Stream.concat(chains.stream(), environments.of(chains, false).stream())
                        .toList();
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
        folders.forEach(folder -> problems.addAll(workspace.problemsIn(folder)));
        return problems;
    }

    /** The configuration files of the modules that have been parsed so far. */
    public List<Path> parsedFiles() {
        return workspace.parsedFiles();
    }

    Request request() {
        return request;
    }

    ModulePrescan prescan(Path folder) {
        return workspace.prescan(folder);
    }
}
