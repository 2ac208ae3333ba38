package dev.failpath.check;

import java.util.List;
import dev.failpath.source.SourceFile;
import java.util.ArrayList;
import dev.failpath.rule.Finding;
import java.util.Comparator;
import dev.failpath.source.Span;
import dev.failpath.rule.Fix;
import java.util.Objects;
import java.util.Map;
import java.util.Optional;
import dev.failpath.terraform.Engine;
import dev.failpath.source.Edit;
import java.util.LinkedHashMap;

/** One fix, and the findings that it is to mend. Each is equal only to itself. */
final class FixCandidate {
    private final Fix fix;
    private final List<Finding> findings = new ArrayList<>();

    private FixCandidate(Fix fix) {
        this.fix = fix;
    }

    /** In the order in which they are to be applied. A loop around a script goes last, since `set -e` belongs inside it. */
    static List<FixCandidate> of(List<Finding> findings) {
        Map<Edit, FixCandidate> byFirstEdit = new LinkedHashMap<>();
        findings.stream()
                .sorted(Comparator.comparing(finding -> finding.rule().equals("invalid-provisioner")))
                .forEach(finding -> {
                    Fix fix = finding.fix();
                    if (fix != null) {
                        byFirstEdit.computeIfAbsent(fix.edits().get(0), unused -> new FixCandidate(fix)).findings.add(finding);
                    }
                });
        return List.copyOf(byFirstEdit.values());
    }

    Fix fix() {
        return fix;
    }

    List<Edit> edits() {
        return fix.edits();
    }

    List<Finding> findings() {
        return findings;
    }

    /** The script file that it edits, or else the provisioner. Fixes in different scripts do not affect each other. */
    Span script() {
        SourceFile file = edits().get(0).span().file();
        return Engine.isConfiguration(file.path()) ? findings.get(0).provisioners().get(0).header() : file.whole();
    }

    /** The narrower fixes of its findings. */
    List<FixCandidate> fallbacks() {
        return of(findings.stream().map(finding -> finding.fixedBy(Optional.ofNullable(Objects.requireNonNull(finding.fix()).fallback()))).toList());
    }
}
