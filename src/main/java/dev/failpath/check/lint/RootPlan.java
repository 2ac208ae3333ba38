package dev.failpath.check.lint;

import dev.failpath.project.Project;
import dev.failpath.project.options.PlanSource;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.plan.PlanFile;
import dev.failpath.terraform.revision.Changes;
import dev.failpath.terraform.revision.PlanComparison;
import dev.failpath.terraform.revision.PlannedCleanups;
import java.util.List;

/** The plan of {@code --plan}, with the root module that it was made in. */
public record RootPlan(ModuleNode root, PlanFile plan) {
    /** Reads the plan for the one folder that the run names. Throws {@link UsageException} if it was made elsewhere. */
    public static RootPlan read(PlanSource source, Project project) {
        ModuleNode root = ModuleNode.of(project.appliedFrom(project.scope().namedFolder()), project::module);
        return new RootPlan(root, source.planOf(root));
    }

    Changes changesWith(Changes revision) {
        return PlanComparison.of(root.module().folder(), plan, revision);
    }

    List<PlannedCleanups.Effect> effects() {
        return new PlannedCleanups(root, plan).all();
    }
}
