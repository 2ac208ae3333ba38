package dev.failpath.project;

import dev.failpath.hcl.Expr;
import dev.failpath.source.Problem;
import dev.failpath.terraform.ModuleConfig;
import dev.failpath.terraform.Placement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/**
 * The sets of values that a root module is applied with besides its defaults: one for each variable file that belongs to
 * it, such as {@code env/prod.tfvars}.
 */
final class Environments {
    private final Project project;
    private final Set<String> setByFlags;
    private final boolean searches;
    private final Map<Path, Set<Path>> named = new TreeMap<>();
    private final Map<Path, Map<Path, VariableFile>> byModule = new ConcurrentHashMap<>();

    /** Without {@code searches} the user has chosen the variable files, and only the named ones are added. */
    Environments(Project project, Set<String> setByFlags, boolean searches) {
        this.project = project;
        this.setByFlags = setByFlags;
        this.searches = searches;
    }

    /** Adds a file that the user named as a path. False if it is no input for the module. */
    boolean addNamed(Path folder, Path file) {
        return !(VariableFile.read(file, project.module(folder)) instanceof VariableFile.Unrelated)
                && named.computeIfAbsent(folder, unused -> new TreeSet<>()).add(file);
    }

    void forgetValues() {
        byModule.clear();
    }

    /** Only a named file is reported: one that a search finds may be a template that a pipeline fills in. */
    List<Problem> problems() {
        List<Problem> problems = new ArrayList<>();
        named.forEach((folder, files) -> files.forEach(file -> {
            if (VariableFile.read(file, project.module(folder)) instanceof VariableFile.Broken broken) {
                problems.add(broken.problem());
            }
        }));
        return problems;
    }

    /** The module as a root, once for each of its environments. */
    List<Placement.Root> roots(Path folder) {
        return roots(folder, false, false);
    }

    /** The chains of calls again, under each environment of each module in them. */
    List<Placement> of(List<Placement> chains, boolean onlyNamed) {
        List<Placement> found = new ArrayList<>();
        Set<Tail> seen = new HashSet<>();
        chains.forEach(chain -> add(chain, "", UnaryOperator.identity(), onlyNamed, seen, found));
        return found;
    }

    /** The part of a chain from one module down. Two chains may share it. */
    private record Tail(Path folder, String calls) {}

    private void add(
            Placement link,
            String calls,
            UnaryOperator<Placement> callsBelow,
            boolean onlyNamed,
            Set<Tail> seen,
            List<Placement> found) {
        Path folder = link.module().folder();
        if (seen.add(new Tail(folder, calls))) {
            roots(folder, onlyNamed, link instanceof Placement.Called)
                    .forEach(root -> found.add(callsBelow.apply(root)));
        }
        if (link instanceof Placement.Called called) {
            add(
                    called.caller(),
                    called.address() + "." + calls,
                    caller -> callsBelow.apply(new Placement.Called(called.module(), caller, called.address())),
                    onlyNamed,
                    seen,
                    found);
        }
    }

    /** A module that others call, as its examples do, is a root too where a file gives it all that it requires. */
    private List<Placement.Root> roots(Path folder, boolean onlyNamed, boolean isCalled) {
        Set<Path> namedFiles = named.getOrDefault(folder, Set.of());
        List<Placement.Root> roots = new ArrayList<>();
        (onlyNamed ? read(folder, namedFiles) : all(folder)).forEach((path, file) -> {
            if (file instanceof VariableFile.Environment environment) {
                Placement.Root root = with(environment, project.asRoot(folder));
                if (!isCalled || namedFiles.contains(path) || hasRequiredInputs(root)) {
                    roots.add(root);
                }
            }
        });
        return roots;
    }

    private Map<Path, VariableFile> all(Path folder) {
        Map<Path, VariableFile> files = byModule.get(folder);
        if (files == null) {
            Set<Path> paths = new TreeSet<>(named.getOrDefault(folder, Set.of()));
            paths.addAll(searches ? project.searchAround(folder).variableFilesOf(folder) : List.of());
            files = read(folder, paths);
            byModule.put(folder, files);
        }
        return files;
    }

    private Map<Path, VariableFile> read(Path folder, Set<Path> paths) {
        ModuleConfig module = project.module(folder);
        Map<Path, VariableFile> files = new TreeMap<>();
        paths.forEach(path -> files.put(path, VariableFile.read(path, module)));
        return files;
    }

    private Placement.Root with(VariableFile.Environment environment, Placement.Root defaults) {
        Map<String, Expr> values = new HashMap<>(defaults.inputs());
        environment.values().forEach((name, value) -> {
            if (!setByFlags.contains(name)) {
                values.put(name, value);
            }
        });
        return new Placement.Root(defaults.module(), values);
    }

    private static boolean hasRequiredInputs(Placement.Root root) {
        return root.module().declarations().entrySet().stream()
                .filter(declared -> declared.getKey().startsWith("var.")
                        && declared.getValue().attribute("default") == null)
                .allMatch(required -> root.inputs().containsKey(required.getKey().substring("var.".length())));
    }
}
