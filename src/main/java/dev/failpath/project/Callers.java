package dev.failpath.project;

import dev.failpath.project.options.Selection;
import dev.failpath.project.scan.ModulePrescan;
import dev.failpath.source.Cause;
import dev.failpath.source.FileProblem;
import dev.failpath.source.Span;
import dev.failpath.source.Workers;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the chains of calls that lead to a module from the other modules of its project. */
final class Callers {
    private static final int MOST_CHAINS = 2000;

    private final Workspace workspace;
    private final Project.Request request;
    private final Map<Span, FileProblem> problems = new ConcurrentSkipListMap<>();
    private @Nullable Map<Path, Set<Path>> byCallee;

    /** Calls that are not followed for one reason, such as a cycle, give one finding. */
    private record SameReason(String reason) implements Cause {}

    /** The calls of one module in one caller, and the chains that lead to that caller. */
    private record Calls(Path caller, List<String> addresses, List<CallChain> callerChains) {
        long chainCount() {
            return (long) addresses.size() * callerChains.size();
        }
    }

    Callers(Workspace workspace, Project.Request request) {
        this.workspace = workspace;
        this.request = request;
    }

    List<CallChain> chainsTo(Path folder) {
        return chainsTo(folder, new HashSet<>(), new HashMap<>());
    }

    /** Returns a problem for each call met so far that could not be followed. */
    Collection<FileProblem> problems() {
        return problems.values();
    }

    private List<CallChain> chainsTo(Path folder, Set<Path> below, Map<Path, List<CallChain>> known) {
        List<CallChain> cached = known.get(folder);
        if (cached != null) {
            return cached;
        }
        ModuleConfig module = workspace.module(folder);
        List<Calls> followed = new ArrayList<>();
        below.add(folder);
        for (Path caller : likelyCallersOf(folder)) {
            List<String> calls = new ArrayList<>();
            for (String call : workspace.module(caller).callsOf(folder)) {
                if (below.contains(caller)) {
                    refuse(
                            caller,
                            call,
                            "it leads back to this module",
                            "Remove the call. Terraform would follow it for ever.");
                } else if (below.size() > CallChain.DEEPEST) {
                    refuse(
                            caller,
                            call,
                            "modules nest under it deeper than the limit of " + CallChain.DEEPEST + " calls",
                            "Call the inner modules more directly.");
                } else {
                    calls.add(call);
                }
            }
            if (!calls.isEmpty()) {
                followed.add(new Calls(caller, calls, chainsTo(caller, below, known)));
            }
        }
        below.remove(folder);
        List<CallChain> result = followed.isEmpty() ? List.of(workspace.asRoot(folder)) : through(followed, module);
        known.put(folder, result);
        return result;
    }

    /**
     * Extends the callers' chains to the module. Past the limit every call is still kept, but each gets only some of
     * its caller's chains.
     */
    private List<CallChain> through(List<Calls> callers, ModuleConfig module) {
        boolean fits = callers.stream().mapToLong(Calls::chainCount).sum() <= MOST_CHAINS;
        List<CallChain> result = new ArrayList<>();
        for (Calls each : callers) {
            int calls = each.addresses().size();
            int callerChains = each.callerChains().size();
            if (fits || callerChains == 1) {
                each.addresses()
                        .forEach(call -> each.callerChains()
                                .forEach(callerChain -> result.add(new CallChain.Called(module, callerChain, call))));
                continue;
            }
            int share = Math.max(calls, Math.min(callerChains, MOST_CHAINS / callers.size()));
            for (int i = 0; i < share; i++) {
                result.add(new CallChain.Called(
                        module,
                        each.callerChains().get(i % callerChains),
                        each.addresses().get(i % calls)));
            }
            if (share < each.chainCount()) {
                note(
                        each.caller(),
                        each.addresses().get(0),
                        "This module call was not followed in full: ",
                        "its module is reached in more ways than the limit of " + MOST_CHAINS,
                        "Each call was checked, but not under every caller. Call the inner modules more directly.");
            }
        }
        return result;
    }

    private void refuse(Path caller, String call, String reason, String help) {
        note(caller, call, "This module call was not followed: ", reason, help);
    }

    private void note(Path caller, String call, String headline, String reason, String help) {
        Span source = Objects.requireNonNull(Objects.requireNonNull(
                                workspace.module(caller).declarations().get(call))
                        .value("source"))
                .span();
        problems.merge(
                source,
                new FileProblem(FileProblem.Kind.UNREAD, source, headline + reason, help, new SameReason(reason)),
                BinaryOperator.minBy(Comparator.comparing(FileProblem::message)));
    }

    /** Returns the modules in which a text search finds a call of this one. */
    synchronized Set<Path> likelyCallersOf(Path folder) {
        if (byCallee == null) {
            Map<Path, Set<Path>> result = new HashMap<>();
            List<Path> folders = List.copyOf(possibleCallers());
            List<ModulePrescan> prescans = Workers.map(folders, workspace::prescan);
            for (int i = 0; i < folders.size(); i++) {
                for (Path callee : prescans.get(i).callees()) {
                    result.computeIfAbsent(callee, unused -> new TreeSet<>()).add(folders.get(i));
                }
            }
            byCallee = result;
        }
        return byCallee.getOrDefault(folder, Set.of());
    }

    /**
     * Returns the folders to search for callers. That is the whole repository even if one file was named, so that a
     * hook sees what a full run sees.
     */
    Set<Path> possibleCallers() {
        Selection selection = request.covered().selection();
        Set<Path> folders = new TreeSet<>(request.covered().selected());
        if ((selection.hasKnownRoot() || !selection.otherFiles().isEmpty())
                && !selection.trees().contains(selection.root())) {
            folders.addAll(request.discovery().allModules());
        }
        return folders;
    }
}
