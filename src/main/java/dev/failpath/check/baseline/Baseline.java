package dev.failpath.check.baseline;

import dev.failpath.rule.Finding;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.Cause;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The findings that a team has accepted for now. Each entry hides one place, so a second copy of a defect is still
 * reported.
 */
public record Baseline(List<FindingIdentity> entries) {
    public static final Baseline EMPTY = new Baseline(List.of());

    /** The findings that no entry hides, and the entries that hid no finding. */
    public record Filtered(List<Finding> fresh, List<FindingIdentity> unmatched) {}

    /** Where a finding starts or ends. */
    private record Edge(String rule, String subject, Path file, boolean isStart, int offset) {}

    private record RuleCause(String rule, Cause cause) {}

    private record UnitKey(String rule, String subject, Span place) {}

    public static Baseline of(List<Finding> findings, Function<Finding, FindingIdentity> identity) {
        return new Baseline(units(findings).stream()
                .map(unit -> identity.apply(unit.get(0)))
                .toList());
    }

    public Filtered filter(List<Finding> findings, Function<Finding, FindingIdentity> identity) {
        if (entries.isEmpty()) {
            return new Filtered(findings, entries);
        }
        Map<FindingIdentity, Integer> left = new HashMap<>();
        entries.forEach(entry -> left.merge(entry, 1, Integer::sum));
        Set<Finding> accepted = Collections.newSetFromMap(new IdentityHashMap<>());
        // Each group is first matched by its first place, and only then by any of its places.
        for (long reach : List.of(1L, Long.MAX_VALUE)) {
            for (List<Finding> unit : units(findings)) {
                if (!accepted.contains(unit.get(0))) {
                    unit.stream()
                            .limit(reach)
                            .map(identity)
                            .flatMap(FindingIdentity::withReplaced)
                            .filter(left::containsKey)
                            .findFirst()
                            .ifPresent(entry -> {
                                left.computeIfPresent(entry, (unused, count) -> count > 1 ? count - 1 : null);
                                accepted.addAll(unit);
                            });
                }
            }
        }
        Set<Edge> edges = accepted.stream().flatMap(Baseline::edgesOf).collect(Collectors.toSet());
        return new Filtered(
                findings.stream()
                        .filter(finding -> edgesOf(finding).noneMatch(edges::contains))
                        .toList(),
                left.entrySet().stream()
                        .flatMap(entry -> Collections.nCopies(entry.getValue(), entry.getKey()).stream())
                        .toList());
    }

    /**
     * Hiding a finding also hides those that start or end where it does, such as the variants of {@code ${var.sudo}
     * mkdir a}.
     */
    private static Stream<Edge> edgesOf(Finding finding) {
        Span span = finding.span();
        return Stream.of(
                new Edge(finding.rule(), finding.subject(), span.file().path(), true, span.start()),
                new Edge(finding.rule(), finding.subject(), span.file().path(), false, span.end()));
    }

    /** Groups the findings that one entry hides: those at one place, or those about one whole file. */
    private static Collection<List<Finding>> units(List<Finding> findings) {
        Map<RuleCause, Span> firstPlaces = new HashMap<>();
        Map<UnitKey, List<Finding>> units = new LinkedHashMap<>();
        for (Finding finding : findings) {
            Span place = Rules.named(finding.rule()).isAboutWholeFile()
                    ? firstPlaces.computeIfAbsent(
                            new RuleCause(finding.rule(), finding.cause()), unused -> finding.span())
                    : finding.span();
            units.computeIfAbsent(new UnitKey(finding.rule(), finding.subject(), place), unused -> new ArrayList<>())
                    .add(finding);
        }
        return units.values();
    }
}
