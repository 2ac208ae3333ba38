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
import java.util.function.Predicate;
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
    private final Map<Path, VariableFile> read = new ConcurrentHashMap<>();

    /** The part of a chain from one module down. Two chains may share it. */
    private record Tail(Path folder, String calls) {}

    /** Without {@code searches} the user has chosen the variable files, and only the named ones are added. */
    Environments(Project project, Set<String> setByFlags, boolean searches) {
        this.project = project;
        this.setByFlags = setByFlags;
        this.searches = searches;
    }

    /** Adds a file that the user named as a path. False if it is no input for the module. */
    boolean addNamed(Path folder, Path file) {
        return !(read(file, folder) instanceof VariableFile.Unrelated)
                && named.computeIfAbsent(folder, unused -> new TreeSet<>()).add(file);
    }

    void forgetValues() {
        read.clear();
    }

    /** Only a named file is reported: one that a search finds may be a template that a pipeline fills in. */
    List<Problem> problems() {
        List<Problem> problems = new ArrayList<>();
        named.forEach((folder, files) -> files.forEach(file -> {
            if (read(file, folder) instanceof VariableFile.Broken broken) {
                problems.add(broken.problem());
            }
        }));
        return problems;
    }

    /** The module as a root, once for each of its environments. */
    List<Placement.Root> roots(Path folder, boolean onlyNamed) {
        return roots(folder, filesOf(folder, onlyNamed), false);
    }

    /** The chains of calls again, under each environment of each module in them that can change their scripts. */
    List<Placement> of(List<Placement> chains, boolean onlyNamed) {
        List<Placement> found = new ArrayList<>();
        Set<Tail> seen = new HashSet<>();
        for (Placement chain : chains) {
            Placement link = chain;
            UnaryOperator<Placement> callsBelow = UnaryOperator.identity();
            String calls = "";
            while (true) {
                if (seen.add(new Tail(link.module().folder(), calls))) {
                    found.addAll(startingAt(link, callsBelow, onlyNamed));
                }
                if (!(link instanceof Placement.Called called)) {
                    break;
                }
                UnaryOperator<Placement> lower = callsBelow;
                callsBelow = caller -> lower.apply(new Placement.Called(called.module(), caller, called.address()));
                calls = called.address() + "." + calls;
                link = called.caller();
            }
        }
        return found;
    }

    private List<Placement> startingAt(Placement link, UnaryOperator<Placement> callsBelow, boolean onlyNamed) {
        Path folder = link.module().folder();
        Set<Path> files = filesOf(folder, onlyNamed);
        if (files.isEmpty()) {
            return List.of();
        }
        Placement.Root defaults = project.asRoot(folder);
        Placement chain = callsBelow.apply(defaults);
        Predicate<String> matters = UsedInputs.areAllThatMatter(chain.module())
                        && !project.glance(chain.module().folder()).mayDefinePipelines()
                ? UsedInputs.of(chain)::contains
                : name -> true;
        Set<Map<String, String>> distinct = new HashSet<>();
        if (link instanceof Placement.Root && !onlyNamed) {
            distinct.add(asWritten(defaults, matters));
        }
        return roots(folder, files, link instanceof Placement.Called).stream()
                .filter(root -> distinct.add(asWritten(root, matters)))
                .map(callsBelow)
                .toList();
    }

    /** A module that others call, as its examples do, is a root too where a file gives it all that it requires. */
    private List<Placement.Root> roots(Path folder, Set<Path> files, boolean isCalled) {
        Placement.Root defaults = project.asRoot(folder);
        List<String> required = isCalled ? requiredBy(defaults) : List.of();
        List<Placement.Root> roots = new ArrayList<>();
        for (Path file : files) {
            if (read(file, folder) instanceof VariableFile.Environment environment
                    && (environment.values().keySet().containsAll(required)
                            || named.getOrDefault(folder, Set.of()).contains(file))) {
                Map<String, Expr> values = new HashMap<>(environment.values());
                values.keySet().removeAll(setByFlags);
                defaults.inputs().forEach(values::putIfAbsent);
                roots.add(new Placement.Root(defaults.module(), values));
            }
        }
        return roots;
    }

    private Set<Path> filesOf(Path folder, boolean onlyNamed) {
        Set<Path> files = new TreeSet<>(named.getOrDefault(folder, Set.of()));
        if (searches && !onlyNamed) {
            files.addAll(project.searchAround(folder).variableFilesOf(folder));
        }
        return files;
    }

    private VariableFile read(Path file, Path folder) {
        VariableFile known = read.get(file);
        if (known != null) {
            return known;
        }
        ModuleConfig module = project.module(folder);
        return read.computeIfAbsent(file, unused -> VariableFile.read(file, module));
    }

    private static Map<String, String> asWritten(Placement.Root root, Predicate<String> matters) {
        Map<String, String> written = new HashMap<>();
        root.inputs().forEach((name, value) -> {
            if (matters.test(name)) {
                written.put(name, value.span().text());
            }
        });
        return written;
    }

    /** The variables that have no value yet. */
    private static List<String> requiredBy(Placement.Root root) {
        return root.module().declarations().entrySet().stream()
                .filter(declared -> declared.getKey().startsWith("var.")
                        && declared.getValue().attribute("default") == null)
                .map(declared -> declared.getKey().substring("var.".length()))
                .filter(name -> !root.inputs().containsKey(name))
                .toList();
    }
}
