package dev.failpath.cli;

import dev.failpath.check.lint.PrecheckLinter;
import dev.failpath.harness.Pipeline;
import dev.failpath.project.Project;
import dev.failpath.project.options.UsageException;
import dev.failpath.rule.Finding;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.terraform.deploy.Deployment;
import java.util.ArrayList;
import java.util.List;

/** Runs, before a simulation, the lint rules that find what is rejected or is sure to fail. */
record SimulationPrecheck(Project project, ScenarioRequest request) {
    private static final String UNREAD_FILE = "unread-file";
    private static final String LATENT_ERROR = "latent-error";
    private static final List<String> MODULE_RULES =
            List.of("syntax-error", UNREAD_FILE, "invalid-provisioner", "destroy-reference", LATENT_ERROR);
    private static final List<String> PIPELINE_RULES = List.of("pipeline-invalid-step", "apply-without-plan");

    /** Returns a note for each step that is sure to fail. Throws {@link UsageException} if Terraform would reject a module. */
    List<String> checkModules(Deployment deployment) {
        List<String> notes = new ArrayList<>();
        for (Finding finding : linterOf(MODULE_RULES).inModules(deployment.modules())) {
            String problem = request.locationOf(finding.span()) + ": " + finding.message();
            if (!finding.rule().equals(LATENT_ERROR)) {
                String why = finding.rule().equals(UNREAD_FILE)
                        ? "with a file that cannot be read"
                        : "that Terraform would reject";
                throw new UsageException("cannot simulate a module " + why + ": " + problem + ". " + finding.help());
            }
            notes.add(sureToFail(problem));
        }
        return notes;
    }

    /** Returns a note for each step that is sure to fail. */
    List<String> checkPipeline(Pipeline pipeline) {
        return linterOf(PIPELINE_RULES).inPipeline(pipeline).stream()
                .map(finding -> sureToFail(request.locationOf(finding.span()) + ": " + finding.message()))
                .toList();
    }

    private PrecheckLinter linterOf(List<String> ruleIds) {
        return new PrecheckLinter(project, ruleIds.stream().map(Rules::named).toList());
    }

    private static String sureToFail(String problem) {
        return "This step is sure to fail, and is taken to be fixed: " + problem + ".";
    }
}
