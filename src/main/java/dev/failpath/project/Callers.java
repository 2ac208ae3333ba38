package dev.failpath.project;

import dev.failpath.source.Problem;
import dev.failpath.source.Span;
import dev.failpath.source.Workers;
import dev.failpath.terraform.ModuleConfig;
import dev.failpath.terraform.Placement;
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
    private static final int MOST_PLACEMENTS = 8;

    private final Project project;
    private final Supplier<Set<Path>> searched;
    private final Map<Span, Problem> problems = new ConcurrentSkipListMap<>();
    private @Nullable Map<Path, Set<Path>> byCallee;

    Callers(Project project, Supplier<Set<Path>> searched) {
        this.project = project;
        this.searched = searched;
    }

    List<Placement> placements(Path folder) {
        return placements(folder, new HashSet<>(), new HashMap<>());
    }

    /** The calls that could not be followed so far. */
    Collection<Problem> problems() {
        return problems.values();
    }

    private List<Placement> placements(Path folder, Set<Path> below, Map<Path, List<Placement>> known) {
        List<Placement> cached = known.get(folder);
        if (cached != null) {
            return cached;
        }
        ModuleConfig module = project.module(folder);
        List<Placement> found = new ArrayList<>();
        below.add(folder);
        for (Path caller : likelyCallersOf(folder)) {
            for (String call : found.size() >= MOST_PLACEMENTS
                    ? List.<String>of()
                    : project.module(caller).callsOf(folder)) {
                if (below.contains(caller)) {
                    refuse(
                            caller,
                            call,
                            "it leads back to this module",
                            "Remove the call. Terraform would follow it for ever.");
                } else if (below.size() > Placement.DEEPEST) {
                    refuse(
                            caller,
                            call,
                            "modules nest under it deeper than the limit of " + Placement.DEEPEST + " calls",
                            "Call the inner modules more directly.");
                } else {
                    placements(caller, below, known)
                            .forEach(outer -> found.add(new Placement.Called(module, outer, call)));
                }
            }
        }
        below.remove(folder);
        if (found.isEmpty()) {
            found.add(project.asRoot(folder));
        }
        List<Placement> kept = found.subList(0, Math.min(found.size(), MOST_PLACEMENTS));
        known.put(folder, kept);
        return kept;
    }

    private void refuse(Path caller, String call, String reason, String help) {
        Span source = Objects.requireNonNull(Objects.requireNonNull(
                                project.module(caller).declarations().get(call))
                        .value("source"))
                .span();
        problems.merge(
                source,
                new Problem(Problem.Kind.UNREAD, source, "This module call was not followed: " + reason, help, reason),
                BinaryOperator.minBy(Comparator.comparing(Problem::message)));
    }

    private synchronized Set<Path> likelyCallersOf(Path folder) {
        if (byCallee == null) {
            Map<Path, Set<Path>> found = new HashMap<>();
            List<Path> folders = List.copyOf(searched.get());
            List<Glance> glances = Workers.map(folders, project::glance);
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
