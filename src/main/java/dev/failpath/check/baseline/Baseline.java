package dev.failpath.check.baseline;

import dev.failpath.rule.Finding;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.Span;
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

/** The findings that a team has accepted for now. Each entry hides one place, so a second copy of a fault shows. */
public record Baseline(List<FindingIdentity> entries) {
    static final Baseline EMPTY = new Baseline(List.of());

    /** The findings that are not accepted, and the entries that matched none. */
    public record Filtered(List<Finding> fresh, List<FindingIdentity> unmatched) {}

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
        // A unit takes the entry of its own first place before any takes another's.
        for (long reach : List.of(1L, Long.MAX_VALUE)) {
            for (List<Finding> unit : units(findings)) {
                if (!accepted.contains(unit.get(0))) {
                    unit.stream()
                            .limit(reach)
                            .map(identity)
                            .filter(left::containsKey)
                            .findFirst()
                            .ifPresent(entry -> {
                                left.computeIfPresent(entry, (unused, count) -> count > 1 ? count - 1 : null);
                                accepted.addAll(unit);
                            });
                }
            }
        }
        Set<List<Object>> edges = accepted.stream().flatMap(Baseline::edgesOf).collect(Collectors.toSet());
        return new Filtered(
                findings.stream()
                        .filter(finding -> edgesOf(finding).noneMatch(edges::contains))
                        .toList(),
                left.entrySet().stream()
                        .flatMap(entry -> Collections.nCopies(entry.getValue(), entry.getKey()).stream())
                        .toList());
    }

    /** The variants of one command start or end at the same place, as those of {@code ${var.sudo} mkdir a} do. */
    private static Stream<List<Object>> edgesOf(Finding finding) {
        Span span = finding.span();
        return Stream.of(
                List.of(finding.rule(), finding.subject(), span.file().path(), "start", span.start()),
                List.of(finding.rule(), finding.subject(), span.file().path(), "end", span.end()));
    }

    /** The findings at one place are one unit, and so are those about one whole file. */
    private static Collection<List<Finding>> units(List<Finding> findings) {
        Map<List<Object>, Span> firstPlaces = new HashMap<>();
        Map<List<Object>, List<Finding>> units = new LinkedHashMap<>();
        for (Finding finding : findings) {
            Span place = Rules.named(finding.rule()).isAboutWholeFile()
                    ? firstPlaces.computeIfAbsent(List.of(finding.rule(), finding.cause()), unused -> finding.span())
                    : finding.span();
            units.computeIfAbsent(List.of(finding.rule(), finding.subject(), place), unused -> new ArrayList<>())
                    .add(finding);
        }
        return units.values();
    }
}
