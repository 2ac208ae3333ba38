package dev.failpath.check.ignore;

import dev.failpath.rule.Finding;
import dev.failpath.source.Cause;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the findings that were merged by cause into one that is reported. */
final class MergedFindings {
    private final Map<Place, List<Finding>> byPlace;

    private record Place(String rule, String subject, Span written) {}

    MergedFindings(List<Finding> unmerged) {
        byPlace = unmerged.stream()
                .collect(Collectors.groupingBy(finding -> new Place(
                        finding.rule(), finding.subject(), finding.asWritten().span())));
    }

    /** A related place counts only with a cause of the main place, since a rule may also point at another finding's place. */
    List<Finding> partsOf(Finding merged) {
        List<Finding> main = at(merged.asWritten().span(), merged)
                .filter(part -> part.span().equals(merged.span()))
                .toList();
        Set<Cause> causes = main.stream().map(Finding::cause).collect(Collectors.toSet());
        return Stream.concat(
                        main.stream(),
                        merged.related().stream()
                                .flatMap(note -> at(note.span(), merged))
                                .filter(part -> causes.contains(part.cause())))
                .toList();
    }

    private Stream<Finding> at(Span written, Finding merged) {
        return byPlace.getOrDefault(new Place(merged.rule(), merged.subject(), written), List.of()).stream();
    }
}
