package dev.failpath.check;

import dev.failpath.hcl.Alignment;
import dev.failpath.project.Project;
import dev.failpath.rule.Finding;
import dev.failpath.source.Edit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.terraform.Engine;
import dev.failpath.terraform.Secrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Tries fixes on the project's unsaved files, and lints what comes of them. */
final class FixTrials {
    private final Project project;
    private final Linter linter;
    private final Policy policy;

    /** The files before and after some fixes, and the modules that use them. */
    record Outcome(Map<Path, SourceFile> before, Map<Path, SourceFile> after, List<Linter.Visit> visits) {}

    FixTrials(Project project, Linter linter, Policy policy) {
        this.project = project;
        this.linter = linter;
        this.policy = policy;
    }

    /**
     * Empty unless every one of the findings is gone, and no rule finds more than before. What the fixes bring to light
     * gets the fixes that {@code carried} picks. The project is left as it was.
     */
    Optional<Outcome> attempt(List<Finding> findings, UnaryOperator<List<Finding>> carried) {
        Map<Path, SourceFile> before = new HashMap<>();
        Map<Path, SourceFile> after = new HashMap<>();
        try {
            List<Edit> edits = editsOf(findings);
            Map<Path, SourceFile> unaligned = apply(edits, before, after);
            List<Linter.Visit> visits = revisit(after.keySet());
            if (!areGone(findings, edits, unaligned, visits)) {
                return Optional.empty();
            }
            Set<List<Object>> risen = risen(visits);
            List<Finding> exposed = risen.isEmpty()
                    ? List.of()
                    : withoutClashes(carried.apply(findingsOf(visits).stream()
                            .filter(finding -> risen.contains(kindOf(finding)))
                            .toList()));
            if (!exposed.isEmpty()) {
                apply(editsOf(exposed), before, after);
                visits = revisit(after.keySet());
            }
            return risen.isEmpty() || risen(visits).isEmpty()
                    ? Optional.of(new Outcome(before, after, visits))
                    : Optional.empty();
        } catch (SyntaxException broken) {
            return Optional.empty();
        } finally {
            before.values().forEach(project::edit);
        }
    }

    /** Each fix is tried by itself, and is left out unless it holds up. */
    List<Finding> withTriedFixes(List<Finding> findings) {

        return findings.stream()
                .map(finding -> finding.fix() == null
                        ? finding
                        : finding.fixedBy(attempt(List.of(finding), exposed -> List.of())
                                .map(outcome -> outcome.before().values().stream()
                                        .flatMap(file -> new Rewrite(
                                                        file,
                                                        Objects.requireNonNull(
                                                                outcome.after().get(file.path())))
                                                .edits().stream())
                                        .toList())
                                .filter(edits -> edits.stream().noneMatch(FixTrials::quotesASecret))
                                .map(Objects.requireNonNull(finding.fix())::with)))
                .toList();
    }

    private static boolean quotesASecret(Edit edit) {
        Span lines = edit.span();
        return !Secrets.hiddenIn(lines.file()).text().startsWith(lines.text(), lines.start());
    }

    void keep(Outcome outcome) {
        outcome.after().values().forEach(project::edit);
        outcome.visits().forEach(linter::keep);
    }

    /** Findings may share their edits. One whose edits clash with an earlier one's waits for the next round. */
    static List<Finding> withoutClashes(List<Finding> findings) {
        List<Finding> kept = new ArrayList<>();
        Set<Edit> taken = new HashSet<>();
        for (Finding finding : findings) {
            List<Edit> edits = editsOf(List.of(finding));
            if (edits.stream()
                    .allMatch(edit -> taken.contains(edit) || taken.stream().noneMatch(edit::clashesWith))) {
                kept.add(finding);
                taken.addAll(edits);
            }
        }
        return kept;
    }

    private static List<Edit> editsOf(List<Finding> findings) {
        return findings.stream()
                .flatMap(finding -> Objects.requireNonNull(finding.fix()).edits().stream())
                .distinct()
                .toList();
    }

    /** Returns the files as the edits alone leave them. One that was lined up before is lined up again. */
    private Map<Path, SourceFile> apply(List<Edit> edits, Map<Path, SourceFile> before, Map<Path, SourceFile> after) {
        Map<Path, SourceFile> unaligned = new HashMap<>();
        edits.stream()
                .collect(Collectors.groupingBy(edit -> edit.span().file()))
                .forEach((file, own) -> {
                    SourceFile edited = file.withText(Edit.apply(file, own));
                    boolean isNative = file.path().toString().matches("(?s).*\\.(tf|tofu|tfvars)");
                    unaligned.put(file.path(), edited);
                    before.putIfAbsent(file.path(), file);
                    after.put(
                            file.path(),
                            isNative && Alignment.of(file).equals(file.text())
                                    ? file.withText(Alignment.of(edited))
                                    : edited);
                });
        after.values().forEach(project::edit);
        return unaligned;
    }

    /** Throws {@link SyntaxException} if a file no longer parses. */
    private List<Linter.Visit> revisit(Set<Path> files) {
        List<Linter.Visit> visits = new ArrayList<>();
        for (Path file : files.stream().filter(Engine::isConfiguration).toList()) {
            project.module(file.resolveSibling("")).problems().stream()
                    .filter(problem -> problem.span().file().path().equals(file))
                    .findFirst()
                    .ifPresent(problem -> {
                        throw new SyntaxException(problem);
                    });
        }
        linter.visits().stream()
                .filter(visit -> !Collections.disjoint(visit.files(), files))
                .forEach(visit -> linter.visit(visit.folder()).ifPresent(visits::add));
        return visits;
    }

    /** Lining up moves no line, so the line of a finding can be told from the edits alone. */
    private static boolean areGone(
            List<Finding> findings, List<Edit> edits, Map<Path, SourceFile> unaligned, List<Linter.Visit> visits) {
        Set<List<Object>> left = findingsOf(visits).stream()
                .filter(finding -> finding.fix() != null)
                .map(finding -> List.<Object>of(kindOf(finding), finding.span().line(), finding.message()))
                .collect(Collectors.toSet());
        return findings.stream().noneMatch(finding -> {
            Span span = finding.span();
            int start = span.start()
                    + edits.stream()
                            .filter(edit -> edit.span().file().equals(span.file())
                                    && edit.span().end() <= span.start())
                            .mapToInt(edit -> edit.text().length() - edit.span().length())
                            .sum();
            return left.contains(List.<Object>of(
                    kindOf(finding),
                    unaligned.getOrDefault(span.file().path(), span.file()).lineOf(start),
                    finding.message()));
        });
    }

    /** The rules and files with more findings than before. */
    private Set<List<Object>> risen(List<Linter.Visit> visits) {
        Set<Path> folders = visits.stream().map(Linter.Visit::folder).collect(Collectors.toSet());
        Map<List<Object>, Long> earlier = counts(linter.visits().stream()
                .filter(visit -> folders.contains(visit.folder()))
                .toList());
        return counts(visits).entrySet().stream()
                .filter(count -> count.getValue() > earlier.getOrDefault(count.getKey(), 0L))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    private Map<List<Object>, Long> counts(List<Linter.Visit> visits) {
        return Merging.byCause(new Suppressions().apply(policy.apply(findingsOf(visits)))).stream()
                .collect(Collectors.groupingBy(FixTrials::kindOf, Collectors.counting()));
    }

    private static List<Object> kindOf(Finding finding) {
        return List.of(finding.rule(), finding.span().file().path());
    }

    private static List<Finding> findingsOf(List<Linter.Visit> visits) {
        return visits.stream().flatMap(visit -> visit.findings().stream()).toList();
    }
}
