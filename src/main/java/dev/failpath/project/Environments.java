package dev.failpath.project;

import dev.failpath.hcl.Expr;
import dev.failpath.source.FileProblem;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.CallChain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Finds a root module's environments. Each is the values of one variable file that belongs to it, such as {@code
 * env/prod.tfvars}.
 */
final class Environments {
    private final Workspace workspace;
    private final Project.Request request;
    private final Map<Path, Set<Path>> named;

    /** The part of a call chain from one module down. Two chains may share it. */
    private record Tail(Path folder, String calls) {}

    Environments(Workspace workspace, Project.Request request) {
        this.workspace = workspace;
        this.request = request;
        this.named = request.covered().namedEnvironments();
    }

    /**
     * Returns the problems of the named variable files. A file that a search finds is not reported, as it may be a
     * template that a pipeline fills in.
     */
    List<FileProblem> problems() {
        List<FileProblem> problems = new ArrayList<>();
        named.forEach((folder, files) -> files.forEach(file -> {
            if (workspace.variableFile(file, folder) instanceof VariableFile.Broken broken) {
                problems.add(broken.problem());
            }
        }));
        return problems;
    }

    /** Returns the module as a root, once for each of its environments. */
    List<CallChain.Root> roots(Path folder, boolean onlyNamed) {
        return roots(folder, filesOf(folder, onlyNamed), false);
    }

    /** Returns the chains once more for each environment, of any module in them, that can change their scripts. */
    List<CallChain> of(List<CallChain> chains, boolean onlyNamed) {
        List<CallChain> found = new ArrayList<>();
        Set<Tail> seen = new HashSet<>();
        for (CallChain chain : chains) {
            CallChain suffix = chain;
            UnaryOperator<CallChain> callsBelow = UnaryOperator.identity();
            String calls = "";
            while (true) {
                if (seen.add(new Tail(suffix.module().folder(), calls))) {
                    found.addAll(startingAt(suffix, callsBelow, onlyNamed));
                }
                if (!(suffix instanceof CallChain.Called called)) {
                    break;
                }
                UnaryOperator<CallChain> lower = callsBelow;
                callsBelow = caller -> lower.apply(new CallChain.Called(called.module(), caller, called.address()));
                calls = called.address() + "." + calls;
                suffix = called.caller();
            }
        }
        return found;
    }

    private List<CallChain> startingAt(CallChain suffix, UnaryOperator<CallChain> callsBelow, boolean onlyNamed) {
        Path folder = suffix.module().folder();
        Set<Path> files = filesOf(folder, onlyNamed);
        if (files.isEmpty()) {
            return List.of();
        }
        CallChain.Root defaults = workspace.asRoot(folder);
        CallChain chain = callsBelow.apply(defaults);
        Predicate<String> matters = UsedInputs.areAllThatMatter(chain.module())
                        && !workspace.prescan(chain.module().folder()).mayDefinePipelines()
                ? UsedInputs.of(chain)::contains
                : name -> true;
        Set<Map<String, String>> distinct = new HashSet<>();
        if (suffix instanceof CallChain.Root && !onlyNamed) {
            distinct.add(asWritten(defaults, matters));
        }
        return roots(folder, files, suffix instanceof CallChain.Called).stream()
                .filter(root -> distinct.add(asWritten(root, matters)))
                .map(callsBelow)
                .toList();
    }

    /**
     * A module that others call, as its examples do, also counts as a root with a file that sets all its required
     * variables.
     */
    private List<CallChain.Root> roots(Path folder, Set<Path> files, boolean isCalled) {
        CallChain.Root defaults = workspace.asRoot(folder);
        List<String> required = isCalled ? requiredBy(defaults) : List.of();
        List<CallChain.Root> roots = new ArrayList<>();
        for (Path file : files) {
            if (workspace.variableFile(file, folder) instanceof VariableFile.Environment environment
                    && (environment.values().keySet().containsAll(required)
                            || named.getOrDefault(folder, Set.of()).contains(file))) {
                Map<String, Expr> values = new HashMap<>(environment.values());
                values.keySet().removeAll(workspace.setByFlags());
                defaults.inputs().forEach(values::putIfAbsent);
                roots.add(new CallChain.Root(defaults.module(), values));
            }
        }
        return roots;
    }

    private Set<Path> filesOf(Path folder, boolean onlyNamed) {
        Set<Path> files = new TreeSet<>(named.getOrDefault(folder, Set.of()));
        if (request.findsEnvironments() && !onlyNamed) {
            files.addAll(request.discovery().variableFilesOf(folder));
        }
        return files;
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
