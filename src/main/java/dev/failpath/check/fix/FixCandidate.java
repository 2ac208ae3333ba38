package dev.failpath.check.fix;

import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.source.Edit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Engine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** One fix, and the findings that it is to mend. Each is equal only to itself. */
final class FixCandidate {
    private final Fix fix;
    private final List<Finding> findings = new ArrayList<>();

    private FixCandidate(Fix fix) {
        this.fix = fix;
    }

    /** In the order in which they are to be applied. */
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
                .sorted(Comparator.comparing(candidate -> candidate.fix.kind()))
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

    /** The script file that it edits, or else the provisioner. Fixes in different scripts do not affect each other. */
    Span script() {
        SourceFile file = edits().get(0).span().file();
        return Engine.isConfiguration(file.path())
                ? findings.get(0).hosts().get(0).header()
                : file.whole();
    }

    /** The narrower fixes of its findings. */
    List<FixCandidate> fallbacks() {
        return of(findings.stream()
                .map(finding -> finding.fixedBy(Optional.ofNullable(
                        Objects.requireNonNull(finding.fix()).fallback())))
                .toList());
    }
}
