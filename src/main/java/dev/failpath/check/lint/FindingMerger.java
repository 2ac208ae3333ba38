package dev.failpath.check.lint;

import dev.failpath.host.HostDeclaration;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.source.Cause;
import dev.failpath.source.Edit;
import dev.failpath.source.EditSet;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Merges the findings with one cause into one. It is shown at the first of its worst places, and the other places
 * become related ones.
 */
public final class FindingMerger {
    public static final Comparator<Finding> BY_PLACE =
            Comparator.comparing(Finding::span).thenComparing(Finding::rule);

    private record Group(String rule, String subject, Cause cause) {}

    private FindingMerger() {}

    /** Merges by cause, and then by place, which joins the hosts that reach one command through a shared local. */
    public static List<Finding> byCause(List<Finding> findings) {
        List<Finding> merged = by(finding -> new Cause.At(finding.span()), by(Finding::cause, findings));
        merged.replaceAll(
                finding -> finding.withFix(Optional.ofNullable(finding.fix()).map(fix -> fix.shownAt(finding.span()))));
        merged.sort(BY_PLACE);
        return merged;
    }

    private static List<Finding> by(Function<Finding, Cause> cause, List<Finding> findings) {
        Map<Group, List<Finding>> groups = new LinkedHashMap<>();
        for (Finding finding : findings) {
            groups.computeIfAbsent(
                            new Group(finding.rule(), finding.subject(), cause.apply(finding)),
                            unused -> new ArrayList<>())
                    .add(finding);
        }
        List<Finding> merged = new ArrayList<>();
        groups.values()
                .forEach(group -> merged.add(merge(
                        Collections.min(group, Comparator.comparing(Finding::asWritten, Finding.WORST_FIRST)), group)));
        return merged;
    }

    private static Finding merge(Finding first, List<Finding> group) {
        Map<Span, HostDeclaration> hosts = new TreeMap<>();
        Map<Span, Note> related = new TreeMap<>();
        for (Finding finding : group) {
            finding.hosts().forEach(host -> hosts.putIfAbsent(host.header(), host));
            Finding written = finding.asWritten();
            related.putIfAbsent(written.span(), new Note(written.span(), written.message()));
            finding.related().forEach(note -> related.putIfAbsent(note.span(), note));
        }
        related.remove(first.asWritten().span());
        return first.inHosts(List.copyOf(hosts.values()))
                .withRelated(List.copyOf(related.values()))
                .inEnvironments(group.stream()
                        .flatMap(finding -> finding.environments().stream())
                        .toList())
                .withFix(joinedFix(first, group));
    }

    /**
     * Returns the primary finding's fix, or else the first fix, with the edits of the other fixes that have the same
     * title and risk.
     */
    private static Optional<Fix> joinedFix(Finding primary, List<Finding> group) {
        List<Fix> fixes = Stream.concat(Stream.of(primary), group.stream())
                .flatMap(finding -> Stream.ofNullable(finding.fix()))
                .toList();
        if (fixes.isEmpty()) {
            return Optional.empty();
        }
        List<Fix> same = fixes.stream()
                .filter(fix -> fix.edits().equals(fixes.get(0).edits()))
                .toList();
        Fix first =
                Collections.max(same, Comparator.comparingInt(fix -> fix.risk().length()));
        EditSet taken = new EditSet();
        Set<Edit> edits = new LinkedHashSet<>();
        for (Fix fix : fixes) {
            if (fix.title().equals(first.title())
                    && first.risk().startsWith(fix.risk())
                    && !edits.contains(fix.edits().get(0))
                    && taken.addAll(fix.edits())) {
                edits.addAll(fix.edits());
            }
        }
        // Where several hosts run the text, one edit may restart one machine and replace another.
        return Optional.of(first.withEdits(List.copyOf(edits)).withRisksOf(same));
    }
}
