package dev.failpath.check;

import dev.failpath.check.baseline.FindingIdentity;
import dev.failpath.check.lint.Linter;
import dev.failpath.check.lint.RuleLevels;
import dev.failpath.project.Project;
import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.FileProblem;
import dev.failpath.terraform.config.Engine;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** What a run can vouch for: where no finding means no fault, and not that it could not look. */
final class RunCoverage {
    private final Project project;
    private final RuleLevels policy;
    private final boolean hasCrashed;
    private final Set<Path> unread = new HashSet<>();
    private final Set<Path> brokenModules = new HashSet<>();

    RunCoverage(Project project, RuleLevels policy, Linter linter) {
        this.project = project;
        this.policy = policy;
        this.hasCrashed = !linter.crashes().isEmpty();
        for (FileProblem problem : linter.problems()) {
            Path file = problem.span().file().path();
            unread.add(file);
            if (problem.kind() == FileProblem.Kind.SYNTAX
                    && (Engine.isConfiguration(file) || Engine.isVariableFile(file))) {
                brokenModules.add(file.resolveSibling(""));
            }
        }
    }

    boolean hasRun(Rule rule, Path file) {
        return !hasCrashed
                && !mayBeHidden(file)
                && project.seesAllOf(file)
                && policy.levelOf(rule, file).isPresent()
                && !rule.needsRevision();
    }

    boolean wouldSee(FindingIdentity entry) {
        return Rules.byId(entry.rule())
                .filter(rule -> hasRun(rule, project.root().resolve(entry.file())))
                .isPresent();
    }

    /** A script may belong to any module that does not parse. */
    private boolean mayBeHidden(Path file) {
        return unread.contains(file)
                || (Engine.isConfiguration(file)
                        ? brokenModules.contains(file.resolveSibling(""))
                        : !brokenModules.isEmpty());
    }
}
