package dev.failpath.check.fix;

import dev.failpath.host.HostDeclaration;
import dev.failpath.project.HostFiles;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.source.Edit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** One fix to try, and the findings that it should remove. A candidate is equal only to itself. */
final class FixCandidate {
    private final Fix fix;
    private final List<Finding> findings = new ArrayList<>();

    private FixCandidate(Fix fix) {
        this.fix = fix;
    }

    /** Returns the candidates for the findings' fixes, in the order in which they are to be applied. */
    static List<FixCandidate> of(List<Finding> findings) {
        Map<Edit, FixCandidate> byFirstEdit = new LinkedHashMap<>();
        for (Finding finding : findings) {
            Fix fix = finding.fix();
            if (fix != null) {
                byFirstEdit
                        .computeIfAbsent(fix.edits().get(0), unused -> new FixCandidate(fix))
                        .findings
                        .add(finding);
            }
        }
        return byFirstEdit.values().stream()
                .sorted(Comparator.comparingInt(
                        candidate -> candidate.fix.kind().stage()))
                .toList();
    }

    Fix fix() {
        return fix;
    }

    List<Edit> edits() {
        return fix.edits();
    }

    Stream<Path> files() {
        return edits().stream().map(edit -> edit.span().file().path());
    }

    List<Finding> findings() {
        return findings;
    }

    /**
     * Returns the header of the host that the fix edits, or else the whole file. Fixes in different scripts do not
     * affect each other.
     */
    Span script() {
        SourceFile file = edits().get(0).span().file();
        return findings.get(0).hosts().stream()
                .findFirst()
                .filter(host -> HostFiles.declaresHosts(file.path())
                        || host.span().contains(edits().get(0).span()))
                .map(HostDeclaration::header)
                .orElse(file.whole());
    }

    /** Returns the candidates for the narrower fixes of its findings. */
    List<FixCandidate> fallbacks() {
        return of(findings.stream()
                .map(finding -> finding.withFix(Optional.ofNullable(
                        Objects.requireNonNull(finding.fix()).fallback())))
                .toList());
    }
}
