package dev.failpath.check;

import dev.failpath.check.baseline.Baseline;
import dev.failpath.check.baseline.BaselineFile;
import dev.failpath.check.lint.RootPlan;
import dev.failpath.check.lint.RuleLevels;
import dev.failpath.project.Project;
import dev.failpath.project.options.PlanSource;
import dev.failpath.project.options.UsageException;
import dev.failpath.rule.Rule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the command line says of the rules, the baseline and the plan.
 *
 * @param baseline the file to use in place of the configuration's, from the working folder
 * @param writesBaseline the baseline is about to be written, so it need not exist
 */
public record CheckOptions(
        Set<Rule> enabled,
        Set<Rule> disabled,
        @Nullable Path baseline,
        boolean writesBaseline,
        @Nullable PlanSource plan,
        Path workingFolder) {

    /** Returns the same options for a run that starts in another folder. */
    public CheckOptions in(Path folder) {
        return new CheckOptions(enabled, disabled, baseline, writesBaseline, plan, folder);
    }

    /** Also turns on those of these rules that are off in the whole project. Where a rule is off for some paths, it stays off. */
    public CheckOptions ensuring(Set<Rule> rules, Project project) {
        Set<Rule> all = new HashSet<>(rules);
        new RuleLevels(project.configuration(), enabled, disabled).rules().forEach(all::remove);
        all.addAll(enabled);
        return new CheckOptions(all, disabled, baseline, writesBaseline, plan, workingFolder);
    }

    @Nullable
    RootPlan planOf(Project project) {
        return plan == null ? null : RootPlan.read(plan, project);
    }

    /** Reads the baseline that the command line names, or else the one that the project's configuration names. */
    Baseline baselineOf(Project project) {
        Path path = baseline != null
                ? workingFolder.resolve(baseline)
                : project.configuration().baseline();
        if (path == null
                || (writesBaseline
                        && (!Files.isRegularFile(path) || path.toFile().length() == 0))) {
            return Baseline.EMPTY;
        }
        if (baseline == null
                && Files.exists(path)
                && project.tree().locate(path).filter(Files::isRegularFile).isEmpty()) {
            throw new UsageException("the configuration's baseline is no file inside the project");
        }
        return BaselineFile.read(
                path, Objects.toString(baseline, workingFolder.relativize(path).toString()));
    }
}
