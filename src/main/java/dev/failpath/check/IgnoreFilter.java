package dev.failpath.check;

import dev.failpath.check.lint.Linter;
import dev.failpath.check.lint.Occurrence;
import dev.failpath.ignore.IgnoreComment;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.Note;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Provisioner;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The ignore comments of one project, and what each of them has been used for. */
final class IgnoreFilter {
    private final Map<SourceFile, List<IgnoreComment>> byFile = new HashMap<>();
    private final Map<List<Object>, List<IgnoreComment>> byRule = new HashMap<>();
    private final Set<List<Object>> used = new HashSet<>();

    private final Map<SourceFile, Set<Text>> scripts = new HashMap<>();

    /** The scripts of the visits tell a comment in a script from quoted text. */
    IgnoreFilter(Collection<Linter.Visit> visits) {
        visits.stream()
                .flatMap(visit -> visit.commented().stream())
                .forEach(script -> IgnoreComment.marksIn(script)
                        .forEach(mark -> scripts.computeIfAbsent(mark.file(), unused -> new HashSet<>())
                                .add(script)));
    }

    /** Those that no comment covers. */
    List<Finding> apply(List<Finding> findings) {
        Set<Occurrence> ignored =
                findings.stream().filter(this::isIgnored).map(Occurrence::of).collect(Collectors.toSet());
        return ignored.isEmpty()
                ? findings
                : findings.stream()
                        .filter(finding -> !ignored.contains(Occurrence.of(finding)))
                        .toList();
    }

    /** A comment on a provisioner, on the argument with its script or on the call of a script also covers what that runs. */
    private boolean isIgnored(Finding finding) {
        List<Span> places = new ArrayList<>(List.of(finding.span()));
        for (Provisioner provisioner : finding.hosts()) {
            if (!provisioner.block().span().holds(finding.span())) {
                places.add(provisioner.header());
                provisioner.scriptArguments().forEach(argument -> places.add(argument.nameSpan()));
                finding.path().stream()
                        .map(Note::span)
                        .takeWhile(step -> !step.equals(finding.span()))
                        .filter(provisioner.block().span()::holds)
                        .forEach(places::add);
            }
        }
        List<IgnoreComment> covering = places.stream()
                .flatMap(place -> byRule
                        .computeIfAbsent(
                                List.of(place.file(), finding.rule()),
                                unused -> in(place.file()).stream()
                                        .filter(comment -> comment.rules().contains(finding.rule()))
                                        .toList())
                        .stream()
                        .filter(comment -> comment.covers(place)))
                .toList();
        covering.forEach(comment -> used.add(List.of(comment.span(), finding.rule())));
        return !covering.isEmpty();
    }

    /** Reports the comments of that file that did nothing. Only a rule that has run can show that. */
    void reportIdle(SourceFile file, Predicate<Rule> hasRun, List<Rule> rules, Consumer<Finding> report) {
        for (IgnoreComment comment : in(file)) {
            List<String> idle = comment.rules().stream()
                    .filter(id -> Rules.byId(id)
                            .map(rule -> hasRun.test(rule) && !used.contains(List.<Object>of(comment.span(), id)))
                            .orElse(true))
                    .toList();
            if (!idle.isEmpty() || comment.rules().isEmpty()) {
                rules.forEach(rule -> rule.visitIdleComment(comment, idle, report));
            }
        }
    }

    private List<IgnoreComment> in(SourceFile file) {
        return byFile.computeIfAbsent(file, unused -> IgnoreComment.in(file, scripts.getOrDefault(file, Set.of())));
    }
}
