package dev.failpath.project;

import dev.failpath.hcl.Expr;
import dev.failpath.source.FileProblem;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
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
    List<FileProblem> problems() {
        List<FileProblem> problems = new ArrayList<>();
        named.forEach((folder, files) -> files.forEach(file -> {
            if (read(file, folder) instanceof VariableFile.Broken broken) {
                problems.add(broken.problem());
            }
        }));
        return problems;
    }

    /** The module as a root, once for each of its environments. */
    List<CallChain.Root> roots(Path folder, boolean onlyNamed) {
        return roots(folder, filesOf(folder, onlyNamed), false);
    }

    /** The chains of calls again, under each environment of each module in them that can change their scripts. */
    List<CallChain> of(List<CallChain> chains, boolean onlyNamed) {
        List<CallChain> found = new ArrayList<>();
        Set<Tail> seen = new HashSet<>();
        for (CallChain chain : chains) {
            CallChain link = chain;
            UnaryOperator<CallChain> callsBelow = UnaryOperator.identity();
            String calls = "";
            while (true) {
                if (seen.add(new Tail(link.module().folder(), calls))) {
                    found.addAll(startingAt(link, callsBelow, onlyNamed));
                }
                if (!(link instanceof CallChain.Called called)) {
                    break;
                }
                UnaryOperator<CallChain> lower = callsBelow;
                callsBelow = caller -> lower.apply(new CallChain.Called(called.module(), caller, called.address()));
                calls = called.address() + "." + calls;
                link = called.caller();
            }
        }
        return found;
    }

    private List<CallChain> startingAt(CallChain link, UnaryOperator<CallChain> callsBelow, boolean onlyNamed) {
        Path folder = link.module().folder();
        Set<Path> files = filesOf(folder, onlyNamed);
        if (files.isEmpty()) {
            return List.of();
        }
        CallChain.Root defaults = project.asRoot(folder);
        CallChain chain = callsBelow.apply(defaults);
        Predicate<String> matters = UsedInputs.areAllThatMatter(chain.module())
                        && !project.prescan(chain.module().folder()).mayDefinePipelines()
                ? UsedInputs.of(chain)::contains
                : name -> true;
        Set<Map<String, String>> distinct = new HashSet<>();
        if (link instanceof CallChain.Root && !onlyNamed) {
            distinct.add(asWritten(defaults, matters));
        }
        return roots(folder, files, link instanceof CallChain.Called).stream()
                .filter(root -> distinct.add(asWritten(root, matters)))
                .map(callsBelow)
                .toList();
    }

    /** A module that others call, as its examples do, is a root too where a file gives it all that it requires. */
    private List<CallChain.Root> roots(Path folder, Set<Path> files, boolean isCalled) {
        CallChain.Root defaults = project.asRoot(folder);
        List<String> required = isCalled ? requiredBy(defaults) : List.of();
        List<CallChain.Root> roots = new ArrayList<>();
        for (Path file : files) {
            if (read(file, folder) instanceof VariableFile.Environment environment
                    && (environment.values().keySet().containsAll(required)
                            || named.getOrDefault(folder, Set.of()).contains(file))) {
                Map<String, Expr> values = new HashMap<>(environment.values());
                values.keySet().removeAll(setByFlags);
                defaults.inputs().forEach(values::putIfAbsent);
                roots.add(new CallChain.Root(defaults.module(), values));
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

    private static Map<String, String> asWritten(CallChain.Root root, Predicate<String> matters) {
        Map<String, String> written = new HashMap<>();
        root.inputs().forEach((name, value) -> {
            if (matters.test(name)) {
                written.put(name, value.span().text());
            }
        });
        return written;
    }

    /** The variables that have no value yet. */
    private static List<String> requiredBy(CallChain.Root root) {
        return root.module().declarations().entrySet().stream()
                .filter(declared -> declared.getKey().startsWith("var.")
                        && declared.getValue().attribute("default") == null)
                .map(declared -> declared.getKey().substring("var.".length()))
                .filter(name -> !root.inputs().containsKey(name))
                .toList();
    }
}
