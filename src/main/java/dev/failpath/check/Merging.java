package dev.failpath.check;

import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.Provisioner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** One cause, one finding. It stands on the first command to run, and the other places become related ones. */
final class Merging {
    static final Comparator<Finding> BY_PLACE =
            Comparator.comparing(Finding::span).thenComparing(Finding::rule);

    private Merging() {}

    /** The second pass joins provisioners that reach one command through a shared local. */
    static List<Finding> byCause(List<Finding> findings) {
        List<Finding> merged = by(Finding::span, by(Finding::cause, findings));
        merged.sort(BY_PLACE);
        return merged;
    }

    private static List<Finding> by(Function<Finding, Object> key, List<Finding> findings) {
        Map<List<Object>, List<Finding>> groups = new LinkedHashMap<>();
        for (Finding finding : findings) {
            groups.computeIfAbsent(
                            List.of(finding.rule(), finding.subject(), key.apply(finding)), unused -> new ArrayList<>())
                    .add(finding);
        }
        List<Finding> merged = new ArrayList<>();
        groups.values().forEach(group -> merged.add(merge(group)));
        return merged;
    }

    private static Finding merge(List<Finding> group) {
        Finding first =
                group.stream().max(Comparator.comparing(Finding::severity)).orElseThrow();
        Map<Span, Provisioner> provisioners = new TreeMap<>();
        Map<Span, Note> related = new TreeMap<>();
        for (Finding finding : group) {
            finding.provisioners().forEach(provisioner -> provisioners.putIfAbsent(provisioner.header(), provisioner));
            related.putIfAbsent(finding.span(), new Note(finding.span(), finding.message()));
            finding.related().forEach(note -> related.putIfAbsent(note.span(), note));
        }
        related.remove(first.span());
        return first.in(List.copyOf(provisioners.values()))
                .withRelated(List.copyOf(related.values()))
                .fixedBy(joinedFix(group));
    }

    /** The first fix, with the edits of those at the other places that do the same at the same risk. */
    private static Optional<Fix> joinedFix(List<Finding> group) {
        List<Fix> fixes =
                FixTrials.withoutClashes(group.stream()
                                .filter(finding -> finding.fix() != null)
                                .toList())
                        .stream()
                        .map(finding -> Objects.requireNonNull(finding.fix()))
                        .toList();
        return fixes.stream()
                .findFirst()
                .map(first -> first.with(fixes.stream()
                        .filter(fix ->
                                fix.title().equals(first.title()) && fix.risk().equals(first.risk()))
                        .flatMap(fix -> fix.edits().stream())
                        .distinct()
                        .toList()));
    }
}
