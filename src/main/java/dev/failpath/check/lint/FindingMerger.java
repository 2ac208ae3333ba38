package dev.failpath.check.lint;

import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.Edit;
import dev.failpath.source.EditSet;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Provisioner;
import java.util.ArrayList;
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

/** One cause, one finding. It stands on the first command to run, and the other places become related ones. */
public final class FindingMerger {
    public static final Comparator<Finding> BY_PLACE =
            Comparator.comparing(Finding::span).thenComparing(Finding::rule);

    private FindingMerger() {}

    /** The second pass joins provisioners that reach one command through a shared local. */
    public static List<Finding> byCause(List<Finding> findings) {
        List<Finding> merged = by(
                Finding::span,
                Rule::worstOf,
                by(Finding::cause, group -> Rules.named(group.get(0).rule()).leadOf(group), findings));
        merged.replaceAll(finding ->
                finding.fixedBy(Optional.ofNullable(finding.fix()).map(fix -> fix.seenFrom(finding.span()))));
        merged.sort(BY_PLACE);
        return merged;
    }

    private static List<Finding> by(
            Function<Finding, Object> key, Function<List<Finding>, Finding> lead, List<Finding> findings) {
        Map<List<Object>, List<Finding>> groups = new LinkedHashMap<>();
        for (Finding finding : findings) {
            groups.computeIfAbsent(
                            List.of(finding.rule(), finding.subject(), key.apply(finding)), unused -> new ArrayList<>())
                    .add(finding);
        }
        List<Finding> merged = new ArrayList<>();
        groups.values().forEach(group -> merged.add(merge(lead.apply(group), group)));
        return merged;
    }

    private static Finding merge(Finding first, List<Finding> group) {
        Map<Span, Provisioner> provisioners = new TreeMap<>();
        Map<Span, Note> related = new TreeMap<>();
        for (Finding finding : group) {
            finding.hosts().forEach(provisioner -> provisioners.putIfAbsent(provisioner.header(), provisioner));
            related.putIfAbsent(finding.span(), new Note(finding.span(), finding.message()));
            finding.related().forEach(note -> related.putIfAbsent(note.span(), note));
        }
        related.remove(first.span());
        return first.in(List.copyOf(provisioners.values()))
                .withRelated(List.copyOf(related.values()))
                .fixedBy(joinedFix(first, group));
    }

    /** The fix of the lead, or else the first, with the edits of those at the other places that do the same at the same risk. */
    private static Optional<Fix> joinedFix(Finding lead, List<Finding> group) {
        List<Fix> fixes = Stream.concat(Stream.of(lead), group.stream())
                .flatMap(finding -> Stream.ofNullable(finding.fix()))
                .toList();
        if (fixes.isEmpty()) {
            return Optional.empty();
        }
        Fix first = fixes.get(0);
        EditSet taken = new EditSet();
        Set<Edit> edits = new LinkedHashSet<>();
        for (Fix fix : fixes) {
            if (fix.title().equals(first.title())
                    && fix.risk().equals(first.risk())
                    && !edits.contains(fix.edits().get(0))
                    && taken.addAll(fix.edits())) {
                edits.addAll(fix.edits());
            }
        }
        return Optional.of(first.with(List.copyOf(edits)));
    }
}
