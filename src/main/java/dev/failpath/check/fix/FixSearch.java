package dev.failpath.check.fix;

import dev.failpath.check.lint.LintedModules;
import dev.failpath.check.lint.ModuleLintResult;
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
 * Finds the fixes that work together: each removes a finding, and none adds one. All are tried at once, and a group
 * that adds a finding is halved. Every script has its own groups, so the number of trials does not grow with the
 * project.
 */
public final class FixSearch {
    private final LintedModules modules;
    private final Function<List<ModuleLintResult>, List<Finding>> shown;
    private final Map<Span, Deque<List<FixCandidate>>> groups = new LinkedHashMap<>();
    private final List<FixCandidate> accepted = new ArrayList<>();
    private final List<Finding> fixed = new ArrayList<>();
    private final List<Finding> deferred = new ArrayList<>();

    /**
     * The fixes that were accepted.
     *
     * @param fixed the findings that are gone, each with the fix that removed it
     * @param deferred the findings whose fixes were not tried, because their edits clash with another fix
     */
    public record Outcome(List<Fix> fixes, List<Finding> fixed, List<Finding> deferred) {}

    private FixSearch(LintedModules modules, Function<List<ModuleLintResult>, List<Finding>> shown) {
        this.modules = modules;
        this.shown = shown;
    }

    /** Tries the findings' fixes. {@code shown} gives the findings that the user would see, to which no fix may add. */
    public static Outcome run(
            List<Finding> findings, LintedModules modules, Function<List<ModuleLintResult>, List<Finding>> shown) {
        FixSearch search = new FixSearch(modules, shown);
        search.enqueue(FixCandidate.of(findings));
        while (!search.groups.isEmpty()) {
            search.tryNextGroups();
        }
        return new Outcome(search.accepted.stream().map(FixCandidate::fix).toList(), search.fixed, search.deferred);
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
                FixTrial.of(accepted, tried.stream().flatMap(List::stream).toList(), modules, shown);
        for (List<FixCandidate> group : tried) {
            if (group.stream().anyMatch(trial.suspects()::contains)) {
                narrow(group);
            } else {
                trial.fixed().ifPresentOrElse(gone -> accept(group, gone), () -> enqueue(group));
            }
        }
    }

    /**
     * Defers each fix whose edits clash. The fixes of a later stage are then deferred too, so that the stages stay in
     * order.
     */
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

    /**
     * Accepts the group. If one of its fixes removes no finding, the other fixes are tried again without it instead.
     */
    private void accept(List<FixCandidate> group, Set<Finding> gone) {
        Map<Boolean, List<FixCandidate>> fixes = group.stream()
                .collect(Collectors.partitioningBy(
                        candidate -> candidate.findings().stream().anyMatch(gone::contains)));
        List<FixCandidate> useless = fixes.getOrDefault(false, List.of());
        if (useless.isEmpty()) {
            accepted.addAll(group);
            group.forEach(candidate ->
                    candidate.findings().stream().filter(gone::contains).forEach(fixed::add));
        } else {
            enqueue(useless.stream()
                    .flatMap(candidate -> candidate.fallbacks().stream())
                    .toList());
            enqueue(fixes.getOrDefault(true, List.of()));
        }
    }
}
