package dev.failpath.project;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.project.options.Environment;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.scope.ModuleScope;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Chains of calls to one module that are checked together, and apart from those of other environments.
 *
 * @param environments all give the module the same scripts. Empty for the default values
 */
public record ChainGroup(List<Environment> environments, List<CallChain> chains) {
    /**
     * The parts of some chains from one module down.
     *
     * @param calls the calls below that module, by their joined addresses
     * @param defaults the chains in which it is the root
     */
    private record Tails(boolean isCalled, Map<String, List<CallChain.Called>> calls, List<CallChain> defaults) {}

    public static List<CallChain> chainsOf(List<ChainGroup> groups) {
        return groups.stream().flatMap(group -> group.chains().stream()).toList();
    }

    /**
     * Repeats the chains, which have default values, for each environment of any module in them. The roots that have no
     * environments share the first group.
     */
    static List<ChainGroup> allOf(
            List<CallChain> chains, boolean onlyNamed, Environments environments, Workspace workspace) {
        List<ChainGroup> groups = new ArrayList<>();
        Set<Path> withEnvironments = new HashSet<>();
        tailsOf(chains).forEach((folder, tails) -> {
            Map<Environment, CallChain.Root> roots = environments.of(folder, onlyNamed, tails.isCalled());
            if (!roots.isEmpty()) {
                withEnvironments.add(folder);
                groups.addAll(startingAt(
                        folder, tails, roots, !onlyNamed && !environments.replaceDefaultsOf(folder), workspace));
            }
        });
        List<CallChain> others = chains.stream()
                .filter(chain -> !onlyNamed
                        && !withEnvironments.contains(chain.root().module().folder()))
                .toList();
        if (!others.isEmpty()) {
            groups.add(0, new ChainGroup(List.of(), others));
        }
        return groups;
    }

    /** A chain into an installed module holds only from its own root, since the manifest is that root's. */
    private static Map<Path, Tails> tailsOf(List<CallChain> chains) {
        Map<Path, Tails> byStart = new LinkedHashMap<>();
        for (CallChain chain : chains) {
            boolean isInstalled = chain.isInstalled();
            Deque<CallChain.Called> calls = new ArrayDeque<>();
            String addresses = "";
            CallChain start = chain;
            for (; start instanceof CallChain.Called called; start = called.caller()) {
                if (!isInstalled) {
                    tailsAt(start, byStart).calls().putIfAbsent(addresses, List.copyOf(calls));
                }
                calls.addFirst(called);
                addresses = called.address() + "." + addresses;
            }
            tailsAt(start, byStart).calls().putIfAbsent(addresses, List.copyOf(calls));
            tailsAt(start, byStart).defaults().add(chain);
        }
        return byStart;
    }

    private static Tails tailsAt(CallChain start, Map<Path, Tails> byStart) {
        return byStart.computeIfAbsent(
                start.module().folder(),
                unused -> new Tails(start instanceof CallChain.Called, new LinkedHashMap<>(), new ArrayList<>()));
    }

    /** Environments that agree on every variable that can reach a provisioner share one group. */
    private static List<ChainGroup> startingAt(
            Path folder,
            Tails tails,
            Map<Environment, CallChain.Root> roots,
            boolean withDefaults,
            Workspace workspace) {
        CallChain.Root defaults = workspace.asRoot(folder);
        Predicate<String> matters = inputsThatMatter(chainsFrom(defaults, tails), workspace);
        Map<Map<String, String>, ChainGroup> groups = new LinkedHashMap<>();
        if (withDefaults && !tails.defaults().isEmpty()) {
            groups.put(asWritten(defaults, matters), new ChainGroup(new ArrayList<>(), tails.defaults()));
        }
        roots.forEach((environment, root) -> groups.computeIfAbsent(
                        asWritten(root, matters), unused -> new ChainGroup(new ArrayList<>(), chainsFrom(root, tails)))
                .environments()
                .add(environment));
        return List.copyOf(groups.values());
    }

    /** Chains with a caller in common share its link, so that the caller is evaluated once. */
    private static List<CallChain> chainsFrom(CallChain.Root root, Tails tails) {
        Map<String, CallChain> links = new HashMap<>();
        List<CallChain> chains = new ArrayList<>();
        for (List<CallChain.Called> calls : tails.calls().values()) {
            CallChain chain = root;
            for (CallChain.Called call : calls) {
                CallChain caller = chain;
                chain = links.computeIfAbsent(
                        caller.keyOf(call.address()),
                        unused -> new CallChain.Called(call.module(), caller, call.address()));
            }
            chains.add(chain);
        }
        return chains;
    }

    private static Predicate<String> inputsThatMatter(List<CallChain> chains, Workspace workspace) {
        ModuleConfig module = chains.get(0).module();
        if (!UsedInputs.areAllThatMatter(module)
                || workspace.prescan(module.folder()).mayDefinePipelines()) {
            return name -> true;
        }
        return chains.stream().flatMap(chain -> UsedInputs.of(chain).stream()).collect(Collectors.toSet())::contains;
    }

    private static Map<String, String> asWritten(CallChain.Root root, Predicate<String> matters) {
        Map<String, String> written = new HashMap<>();
        root.inputs().forEach((name, value) -> {
            if (matters.test(name)) {
                written.put(
                        name,
                        Engine.isVariableFile(value.span().file().path()) && !(value instanceof Expr.StringLiteral)
                                ? value.span().text()
                                : identityOf(value, root.module()));
            }
        });
        return written;
    }

    /**
     * A unit's input is computed, so its text does not tell its value. Where it may be a script, which is a string with a
     * space, its place counts too: each copy is a place to mend.
     */
    private static String identityOf(Expr input, ModuleConfig module) {
        StringBuilder identity =
                new StringBuilder(Values.show(Evaluator.evaluate(input, ModuleScope.forAnyInput(module))));
        Reference.forEachPart(input, part -> {
            if (part instanceof Expr.StringLiteral string
                    && string.text().chars().contains(" ")
                    && !Engine.isVariableFile(part.span().file().path())) {
                identity.append(part.span());
            }
        });
        return identity.toString();
    }
}
