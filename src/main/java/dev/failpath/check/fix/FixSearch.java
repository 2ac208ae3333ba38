package dev.failpath.check.fix;

import dev.failpath.check.lint.Linter;
import dev.failpath.project.Project;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.source.EditSet;
import dev.failpath.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds the fixes that hold up together: each mends a finding, and none brings a new one. All are tried at once, and a group
 * that does harm is halved. Every script has its own groups, so the number of trials does not grow with the project.
 */
public final class FixSearch {
    private final Project project;
    private final Linter linter;
    private final Function<List<Linter.Visit>, List<Finding>> shown;
    private final Map<Span, Deque<List<FixCandidate>>> groups = new LinkedHashMap<>();
    private final List<FixCandidate> accepted = new ArrayList<>();
    private final List<Finding> mended = new ArrayList<>();
    private final List<Finding> deferred = new ArrayList<>();

    /**
     * @param mended the findings that are gone, each with the fix that did it
     * @param deferred those that were not tried, because their edits clash with another's
     */
    public record Outcome(List<Fix> fixes, List<Finding> mended, List<Finding> deferred) {}

    private FixSearch(Project project, Linter linter, Function<List<Linter.Visit>, List<Finding>> shown) {
        this.project = project;
        this.linter = linter;
        this.shown = shown;
    }

    /** {@code shown} picks the findings that count as new. */
    public static Outcome run(
            List<Finding> findings, Project project, Linter linter, Function<List<Linter.Visit>, List<Finding>> shown) {
        FixSearch search = new FixSearch(project, linter, shown);
        search.enqueue(FixCandidate.of(findings));
        while (!search.groups.isEmpty()) {
            search.tryNextGroups();
        }
        return new Outcome(search.accepted.stream().map(FixCandidate::fix).toList(), search.mended, search.deferred);
    }

    private void enqueue(List<FixCandidate> candidates) {
        candidates.stream()
                .collect(Collectors.groupingBy(FixCandidate::script, LinkedHashMap::new, Collectors.toList()))
                .forEach((script, group) -> groups.computeIfAbsent(script, unused -> new ArrayDeque<>())
                        .addFirst(group));
    }

    private void tryNextGroups() {
        EditSet taken = new EditSet();
        accepted.forEach(candidate -> taken.addAll(candidate.edits()));
        List<List<FixCandidate>> tried = new ArrayList<>();
        groups.values().forEach(waiting -> tried.add(withoutClashes(waiting.remove(), taken)));
        groups.values().removeIf(Deque::isEmpty);
        FixTrial trial =
                FixTrial.of(accepted, tried.stream().flatMap(List::stream).toList(), project, linter, shown);
        for (List<FixCandidate> group : tried) {
            if (group.stream().anyMatch(trial.suspects()::contains)) {
                narrow(group);
            } else {
                trial.mended().ifPresentOrElse(gone -> settle(group, gone), () -> enqueue(group));
            }
        }
    }

    /** Once a fix has to wait, so do those of a later kind. */
    private List<FixCandidate> withoutClashes(List<FixCandidate> group, EditSet taken) {
        List<FixCandidate> kept = new ArrayList<>();
        Fix.Kind waiting = null;
        for (FixCandidate candidate : group) {
            if ((waiting == null || waiting == candidate.fix().kind()) && taken.addAll(candidate.edits())) {
                kept.add(candidate);
            } else {
                waiting = waiting == null ? candidate.fix().kind() : waiting;
                deferred.addAll(candidate.findings());
            }
        }
        return kept;
    }

    private void narrow(List<FixCandidate> group) {
        if (group.size() == 1) {
            enqueue(group.get(0).fallbacks());
        } else {
            enqueue(group.subList(group.size() / 2, group.size()));
            enqueue(group.subList(0, group.size() / 2));
        }
    }

    /** If some fix of the group mends nothing, the others are tried again without it. */
    private void settle(List<FixCandidate> group, Set<Finding> gone) {
        Map<Boolean, List<FixCandidate>> mends = group.stream()
                .collect(Collectors.partitioningBy(
                        candidate -> candidate.findings().stream().anyMatch(gone::contains)));
        List<FixCandidate> idle = mends.getOrDefault(false, List.of());
        if (idle.isEmpty()) {
            accepted.addAll(group);
            group.forEach(candidate ->
                    candidate.findings().stream().filter(gone::contains).forEach(mended::add));
        } else {
            enqueue(idle.stream()
                    .flatMap(candidate -> candidate.fallbacks().stream())
                    .toList());
            enqueue(mends.getOrDefault(true, List.of()));
        }
    }
}
