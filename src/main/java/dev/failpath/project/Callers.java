package dev.failpath.project;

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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the ways in which a module is called from the other modules of its project. */
final class Callers {
    private static final int MOST_PLACEMENTS = 2000;

    private final Project project;
    private final Supplier<Set<Path>> searched;
    private final Map<Span, FileProblem> problems = new ConcurrentSkipListMap<>();
    private @Nullable Map<Path, Set<Path>> byCallee;

    /** Calls that are not followed for one reason, such as a cycle, give one finding. */
    private record SameReason(String reason) implements Cause {}

    /** The calls of one module in one caller, and the ways in which that caller is used. */
    private record Calls(Path caller, List<String> addresses, List<CallChain> outers) {
        long ways() {
            return (long) addresses.size() * outers.size();
        }
    }

    Callers(Project project, Supplier<Set<Path>> searched) {
        this.project = project;
        this.searched = searched;
    }

    List<CallChain> placements(Path folder) {
        return placements(folder, new HashSet<>(), new HashMap<>());
    }

    /** The calls that could not be followed so far. */
    Collection<FileProblem> problems() {
        return problems.values();
    }

    private List<CallChain> placements(Path folder, Set<Path> below, Map<Path, List<CallChain>> known) {
        List<CallChain> cached = known.get(folder);
        if (cached != null) {
            return cached;
        }
        ModuleConfig module = project.module(folder);
        List<Calls> followed = new ArrayList<>();
        below.add(folder);
        for (Path caller : likelyCallersOf(folder)) {
            List<String> calls = new ArrayList<>();
            for (String call : project.module(caller).callsOf(folder)) {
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
                followed.add(new Calls(caller, calls, placements(caller, below, known)));
            }
        }
        below.remove(folder);
        List<CallChain> found = followed.isEmpty() ? List.of(project.asRoot(folder)) : through(followed, module);
        known.put(folder, found);
        return found;
    }

    /** Past the limit, each call is still kept, and they take turns among their caller's placements. */
    private List<CallChain> through(List<Calls> callers, ModuleConfig module) {
        boolean fits = callers.stream().mapToLong(Calls::ways).sum() <= MOST_PLACEMENTS;
        List<CallChain> found = new ArrayList<>();
        for (Calls each : callers) {
            int calls = each.addresses().size();
            int outers = each.outers().size();
            if (fits || outers == 1) {
                each.addresses()
                        .forEach(call ->
                                each.outers().forEach(outer -> found.add(new CallChain.Called(module, outer, call))));
                continue;
            }
            int share = Math.max(calls, Math.min(outers, MOST_PLACEMENTS / callers.size()));
            for (int i = 0; i < share; i++) {
                found.add(new CallChain.Called(
                        module, each.outers().get(i % outers), each.addresses().get(i % calls)));
            }
            if (share < each.ways()) {
                note(
                        each.caller(),
                        each.addresses().get(0),
                        "This module call was not followed in full: ",
                        "its module is reached in more ways than the limit of " + MOST_PLACEMENTS,
                        "Each call was checked, but not under every caller. Call the inner modules more directly.");
            }
        }
        return found;
    }

    private void refuse(Path caller, String call, String reason, String help) {
        note(caller, call, "This module call was not followed: ", reason, help);
    }

    private void note(Path caller, String call, String headline, String reason, String help) {
        Span source = Objects.requireNonNull(Objects.requireNonNull(
                                project.module(caller).declarations().get(call))
                        .value("source"))
                .span();
        problems.merge(
                source,
                new FileProblem(FileProblem.Kind.UNREAD, source, headline + reason, help, new SameReason(reason)),
                BinaryOperator.minBy(Comparator.comparing(FileProblem::message)));
    }

    private synchronized Set<Path> likelyCallersOf(Path folder) {
        if (byCallee == null) {
            Map<Path, Set<Path>> found = new HashMap<>();
            List<Path> folders = List.copyOf(searched.get());
            List<ModulePrescan> glances = Workers.map(folders, project::prescan);
            for (int i = 0; i < folders.size(); i++) {
                for (Path callee : glances.get(i).callees()) {
                    found.computeIfAbsent(callee, unused -> new TreeSet<>()).add(folders.get(i));
                }
            }
            byCallee = found;
        }
        return byCallee.getOrDefault(folder, Set.of());
    }
}
