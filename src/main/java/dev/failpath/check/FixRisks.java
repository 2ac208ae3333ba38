package dev.failpath.check;

import dev.failpath.project.Project;
import dev.failpath.project.Readers;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.terraform.Provisioner;
import java.util.List;
import java.util.Optional;

/** Finds the fixes that cannot be saved, and those that could replace live infrastructure. */
final class FixRisks {
    private final Project project;
    private final Readers readers;

    FixRisks(Project project) {
        this.project = project;
        this.readers = new Readers(project);
    }

    /** Drops the fixes of files that cannot be saved, and marks those that reach a resource's argument. */
    List<Finding> apply(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.fix() == null
                        ? finding
                        : finding.fixedBy(Optional.of(finding.fix())
                                .filter(fix -> fix.edits().stream()
                                        .allMatch(edit -> edit.span().file().isEditable()
                                                && edit.span().file().path().startsWith(project.root())))
                                .flatMap(fix -> finding.provisioners().stream()
                                        .findFirst()
                                        .map(provisioner -> withRisk(fix, provisioner)))))
                .toList();
    }

    private Fix withRisk(Fix fix, Provisioner provisioner) {
        return fix.edits().stream()
                .filter(edit -> !provisioner.block().span().holds(edit.span()))
                .flatMap(
                        edit -> readers
                                .of(
                                        edit.span(),
                                        provisioner.header().file().path().resolveSibling(""))
                                .stream())
                .findFirst()
                .map(argument -> fix.risking(Fix.REPLACES + argument))
                .orElse(fix);
    }
}
