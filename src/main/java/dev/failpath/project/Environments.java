package dev.failpath.project;

import dev.failpath.hcl.Expr;
import dev.failpath.host.HostKind;
import dev.failpath.project.options.Environment;
import dev.failpath.source.FileProblem;
import dev.failpath.source.Lazy;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terragrunt.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Finds a root module's environments: those that the configuration gives it, or else one for each variable file that
 * belongs to it, such as {@code env/prod.tfvars}. Each Terragrunt unit that runs the module is one more.
 */
final class Environments {
    private final Workspace workspace;
    private final Project.Request request;
    private final Map<Path, Set<Path>> named;
    private final Supplier<Map<Path, List<Unit>>> namedUnits;

    private final Map<Path, Map<Path, VariableFile>> configuredFiles = new ConcurrentHashMap<>();

    Environments(Workspace workspace, Project.Request request) {
        this.workspace = workspace;
        this.request = request;
        this.named = request.covered().namedEnvironments();
        this.namedUnits = new Lazy<>(() -> unitsIn(request.covered().formatFolders()));
    }

    private Map<Path, List<Unit>> unitsIn(Set<Path> folders) {
        return folders.isEmpty() || !request.configuration().checks(HostKind.TERRAGRUNT)
                ? Map.of()
                : workspace
                        .units()
                        .byModule(folders.stream()
                                .filter(folder -> !request.discovery().isExcluded(folder))
                                .toList());
    }

    /** The Terragrunt units that run a module. */
    private List<Unit> unitsOf(Path folder, boolean onlyNamed) {
        return onlyNamed ? namedUnits.get().getOrDefault(folder, List.of()) : workspace.unitsRunning(folder);
    }

    /**
     * Returns the problems of the named variable files, and of the configured ones that have been read. A file that a search
     * finds is not reported, as it may be a template that a pipeline fills in.
     */
    List<FileProblem> problems() {
        List<VariableFile> files = new ArrayList<>();
        named.forEach((folder, paths) -> paths.forEach(path -> files.add(
                isConfigured(path, folder) ? readConfigured(path, folder) : workspace.variableFile(path, folder))));
        configuredFiles.values().forEach(read -> files.addAll(read.values()));
        return files.stream()
                .flatMap(file ->
                        file instanceof VariableFile.Broken broken ? Stream.of(broken.problem()) : Stream.empty())
                .distinct()
                .toList();
    }

    /**
     * Whether the configured environments or some units are the only ways in which the module is applied, so that its
     * defaults alone are not checked.
     */
    boolean replaceDefaultsOf(Path folder) {
        return hasOnlyConfigured(folder) || !unitsOf(folder, false).isEmpty();
    }

    private boolean hasOnlyConfigured(Path folder) {
        return !request.hasChosenValues() && !configuredOf(folder).isEmpty();
    }

    /**
     * Returns the module as a root, once for each of its environments.
     *
     * @param isCalled other modules call it, as its examples do. A file that a search finds then counts only if it sets all the
     *     required variables
     */
    Map<Environment, CallChain.Root> of(Path folder, boolean onlyNamed, boolean isCalled) {
        Set<Path> namedFiles = named.getOrDefault(folder, Set.of());
        Map<Environment, CallChain.Root> roots = new TreeMap<>();
        configuredOf(folder).forEach((name, files) -> {
            if ((!onlyNamed && hasOnlyConfigured(folder)) || files.stream().anyMatch(namedFiles::contains)) {
                valuesIn(files, folder).ifPresent(values -> roots.put(named(name, folder), rootWith(values, folder)));
            }
        });
        Set<Path> files = new TreeSet<>(namedFiles);
        if (!onlyNamed && searchesFor(folder)) {
            files.addAll(request.discovery().variableFilesOf(folder));
        }
        files.removeIf(file -> isConfigured(file, folder));
        List<String> required = isCalled && !files.isEmpty() ? requiredBy(workspace.asRoot(folder)) : List.of();
        for (Path file : files) {
            if (workspace.variableFile(file, folder) instanceof VariableFile.Input input
                    && (input.values().keySet().containsAll(required) || namedFiles.contains(file))) {
                roots.put(named(Environment.pathFrom(folder, file), folder), rootWith(input.values(), folder));
            }
        }
        for (Unit unit : unitsOf(folder, onlyNamed)) {
            Path root = workspace.tree().root();
            roots.put(
                    named(Environment.pathFrom(root, unit.folder().equals(root) ? unit.file() : unit.folder()), folder),
                    workspace.asRoot(folder, unit));
        }
        return roots;
    }

    private boolean searchesFor(Path folder) {
        return !request.hasChosenValues()
                && request.configuration().variableFiles().isEmpty()
                && configuredOf(folder).isEmpty();
    }

    private Map<String, List<Path>> configuredOf(Path folder) {
        return request.configuration().environments().of(folder);
    }

    private boolean isConfigured(Path file, Path folder) {
        return configuredOf(folder).values().stream().anyMatch(files -> files.contains(file));
    }

    private Environment named(String name, Path folder) {
        return new Environment(Environment.pathFrom(workspace.tree().root(), folder), name);
    }

    /** Merges the files of one environment. Empty if one is broken, or if none is input for the module. */
    private Optional<Map<String, Expr>> valuesIn(List<Path> paths, Path folder) {
        List<VariableFile> files =
                paths.stream().map(path -> readConfigured(path, folder)).toList();
        Map<String, Expr> values = new HashMap<>();
        for (VariableFile file : files) {
            if (file instanceof VariableFile.Input input) {
                values.putAll(input.values());
            }
        }
        return files.stream().anyMatch(VariableFile.Broken.class::isInstance)
                        || files.stream().allMatch(VariableFile.Unrelated.class::isInstance)
                ? Optional.empty()
                : Optional.of(values);
    }

    /** Several roots may share a file, and each takes the variables that it declares. */
    private VariableFile readConfigured(Path file, Path folder) {
        ModuleConfig module = workspace.module(folder);
        return configuredFiles
                .computeIfAbsent(folder, unused -> new ConcurrentHashMap<>())
                .computeIfAbsent(file, unused -> VariableFile.readConfigured(file, module));
    }

    private CallChain.Root rootWith(Map<String, Expr> given, Path folder) {
        // A unit in the module's own folder gives its inputs to every apply there.
        CallChain.Root defaults = workspace.unitsRunning(folder).stream()
                .filter(unit -> unit.folder().equals(folder))
                .findFirst()
                .map(unit -> workspace.asRoot(folder, unit))
                .orElseGet(() -> workspace.asRoot(folder));
        Map<String, Expr> values = new HashMap<>(given);
        values.keySet().removeAll(workspace.setByFlags());
        defaults.inputs().forEach(values::putIfAbsent);
        return new CallChain.Root(defaults.module(), values);
    }

    /** Returns the variables that have neither a default nor a value. */
    private static List<String> requiredBy(CallChain.Root root) {
        return root.module().declarations().entrySet().stream()
                .filter(declared -> AddressKind.of(declared.getKey()) == AddressKind.VARIABLE
                        && declared.getValue().attribute("default") == null)
                .map(declared -> declared.getKey().substring("var.".length()))
                .filter(name -> !root.inputs().containsKey(name))
                .toList();
    }
}
