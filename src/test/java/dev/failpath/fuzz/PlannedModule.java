package dev.failpath.fuzz;

import dev.failpath.rule.Finding;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.rule.terraform.TerraformRule;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.plan.InvalidPlanException;
import dev.failpath.terraform.plan.ModuleTree;
import dev.failpath.terraform.plan.PlanFile;
import dev.failpath.terraform.plan.PlanReader;
import dev.failpath.terraform.revision.PlannedCleanups;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Applies a plan or a state to the module that the seeds describe. */
final class PlannedModule {
    private static final ModuleNode NODE = ModuleNode.of(Surveys.ROOT, Surveys.PROJECT::module);
    private static final ModuleTree TREE = new ModuleTree(NODE);
    private static final Set<String> KEPT = TREE.attributesRead();

    private PlannedModule() {}

    /** Surveys the module from a plan or a state, and returns the findings in a plan. */
    static List<Finding> accept(byte[] json) {
        List<Finding> findings = new ArrayList<>();
        try {
            PlanFile plan = PlanReader.readPlan(new ByteArrayInputStream(json), KEPT::contains);
            TREE.requireSourceOf(plan);
            for (PlannedCleanups.Effect effect : new PlannedCleanups(NODE, plan).all()) {
                Rules.ofKind(TerraformRule.class, Rules.ALL).forEach(rule -> rule.visitPlan(effect, findings::add));
            }
            Surveys.fromPlan(json);
        } catch (InvalidPlanException notAPlan) {
            Surveys.fromState(json);
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
        return findings;
    }
}
