package dev.failpath.check;

import dev.failpath.project.IgnoreComment;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Note;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Rules;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.terraform.Provisioner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The ignore comments of one project, and what each of them has been used for. */
final class Suppressions {
    private final Map<SourceFile, List<IgnoreComment>> byFile = new HashMap<>();
    private final Map<List<Object>, List<IgnoreComment>> byRule = new HashMap<>();
    private final Set<List<Object>> used = new HashSet<>();

    /** Those that no comment covers. */
    List<Finding> apply(List<Finding> findings) {
        Set<Object> ignored = new HashSet<>();
        findings.stream().filter(this::isIgnored).forEach(finding -> ignored.add(keyOf(finding)));
        return findings.stream()
                .filter(finding -> !ignored.contains(keyOf(finding)))
                .toList();
    }

    /** Where one edit mends all the places, the comment on one would otherwise only bring up the next. */
    private static Object keyOf(Finding finding) {
        Object place = Rules.named(finding.rule()).isMendedAtOnce() ? finding.cause() : finding.span();
        return List.of(
                finding.rule(),
                place,
                finding.subject(),
                finding.provisioners().stream().map(Provisioner::header).toList());
    }

    /** A comment on a provisioner, or on the argument with its script, also covers what it runs from other places. */
    private boolean isIgnored(Finding finding) {
        List<Span> places = new ArrayList<>(List.of(finding.span()));
        for (Provisioner provisioner : finding.provisioners()) {
            if (!provisioner.block().span().holds(finding.span())) {
                places.add(provisioner.header());
                provisioner.scriptArguments().forEach(argument -> places.add(argument.nameSpan()));
                finding.path().stream()
                        .map(Note::span)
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
        return byFile.computeIfAbsent(file, IgnoreComment::in);
    }
}
