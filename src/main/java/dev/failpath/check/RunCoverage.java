package dev.failpath.check;

import dev.failpath.check.baseline.FindingIdentity;
import dev.failpath.check.lint.LintResult;
import dev.failpath.check.lint.RuleLevels;
import dev.failpath.ignore.IgnoreComment;
import dev.failpath.project.HostFiles;
import dev.failpath.project.RunScope;
import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.FileProblem;
import dev.failpath.terraform.config.Engine;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/**
 * Tells whether a rule has really run on a file. Only then can an ignore comment be unused, or a baseline entry stale.
 *
 * @param unread the files that could not be read or parsed
 * @param brokenModules the folders of the modules with a syntax error
 */
record RunCoverage(
        RunScope scope, Path root, RuleLevels levels, boolean hasCrashed, Set<Path> unread, Set<Path> brokenModules) {

    static RunCoverage of(RunScope scope, Path root, RuleLevels levels, LintResult lint) {
        Set<Path> unread = new HashSet<>();
        Set<Path> brokenModules = new HashSet<>();
        for (FileProblem problem : lint.problems()) {
            Path file = problem.span().file().path();
            unread.add(file);
            if (problem.kind() == FileProblem.Kind.SYNTAX
                    && (HostFiles.declaresHosts(file) || Engine.isVariableFile(file))) {
                brokenModules.add(file.resolveSibling(""));
            }
        }
        return new RunCoverage(scope, root, levels, !lint.crashes().isEmpty(), unread, brokenModules);
    }

    /** A comment on the call of a module that is not installed here may be needed where it is installed. */
    boolean hasRun(Rule rule, IgnoreComment comment) {
        Path file = comment.span().file().path();
        return hasRun(rule, file)
                && scope.unreadCallsIn(file).stream()
                        .noneMatch(call -> comment.covers(call) || call.contains(comment.span()));
    }

    private boolean hasRun(Rule rule, Path file) {
        return !hasCrashed
                && !mayBeHidden(file)
                && scope.seesAllOf(file)
                && levels.isOn(rule, file)
                && !rule.needsRevision();
    }

    /** Whether the run would have reported the entry's finding, if that were still there. */
    boolean wouldSee(FindingIdentity entry) {
        Path file = root.resolve(entry.file());
        return Rules.byId(entry.rule()).filter(rule -> hasRun(rule, file)).isPresent()
                && !scope.isUnreadCall(file.resolveSibling(""), entry.address());
    }

    /** A syntax error hides the findings of its own module, and of any script, since that module may be what runs it. */
    private boolean mayBeHidden(Path file) {
        return unread.contains(file)
                || (HostFiles.declaresHosts(file)
                        ? brokenModules.contains(file.resolveSibling(""))
                        : !brokenModules.isEmpty());
    }
}
