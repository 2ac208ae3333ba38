package dev.failpath.cli;

import dev.failpath.check.Check;
import dev.failpath.project.Project;
import dev.failpath.project.options.UsageException;
import dev.failpath.rule.Finding;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.simulate.terraform.DeploymentLookup;
import dev.failpath.simulate.terraform.Operation;
import dev.failpath.simulate.terraform.ProvisionerFault;
import dev.failpath.simulate.terraform.Scenario;
import dev.failpath.simulate.terraform.Simulation;
import dev.failpath.simulate.terraform.Simulator;
import dev.failpath.simulate.terraform.Survey;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.deploy.Deployment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Simulates one root module. */
record ModuleSimulation(Project project, CallChain.Root root, ScenarioOptions request) {
    private static final List<String> CERTAIN_FAULTS =
            List.of("syntax-error", "unread-file", "invalid-provisioner", "destroy-reference", "latent-error");

    Simulation run() {
        Deployment deployment = Deployment.of(root, project::module);
        Simulator simulator = new Simulator(deployment);
        List<String> notes = new ArrayList<>(deployment.assumptions());
        notes.addAll(faultsIn(deployment));
        DeploymentLookup lookup = new DeploymentLookup(simulator);
        Integer replaced = request.replace() == null ? null : lookup.instance(request.replace());
        String fail = request.fail();
        if (fail == null) {
            Survey survey = new Survey(simulator, fault -> scenarioOf(fault, replaced, simulator));
            survey.omission().ifPresent(notes::add);
            return Simulation.of(simulator, survey.trials(), null, notes);
        }
        UsageException.unless(
                ScenarioOptions.namesProvisioner(fail),
                "--fail takes ADDRESS:N or FILE:LINE, such as terraform_data.app:1");
        String name = fail.substring(0, fail.lastIndexOf(':'));
        int number = Integer.parseInt(fail.substring(name.length() + 1));
        Path file = fileNamed(name);
        ProvisionerFault fault = file == null
                ? lookup.step(name, number, request.times(), request.lasts())
                : lookup.command(file, number, request.destroys(), request.times(), request.lasts())
                        .orElse(null);
        List<Integer> others = file == null || fault != null ? List.of() : lookup.linesNear(file, number);
        if (!others.isEmpty()) {
            notes.add(
                    0,
                    "The nearest lines of " + name + " with a program are "
                            + others.stream().sorted().map(String::valueOf).collect(Collectors.joining(", ")) + ".");
        }
        return Simulation.of(simulator, List.of(simulator.judge(scenarioOf(fault, replaced, simulator))), fail, notes);
    }

    private Scenario scenarioOf(@Nullable ProvisionerFault fault, @Nullable Integer replaced, Simulator simulator) {
        Operation first = request.destroys()
                ? Operation.DESTROY
                : replaced != null || fault == null ? Operation.APPLY : simulator.operationOf(fault);
        return new Scenario(fault, first, replaced, Objects.requireNonNullElse(request.then(), first));
    }

    private @Nullable Path fileNamed(String name) {
        try {
            Path path = request.workingFolder().resolve(name).toRealPath();
            return Files.isRegularFile(path) ? path : null;
        } catch (IOException | InvalidPathException noFile) {
            UsageException.unless(!name.matches("[^\"]*(/.*|\\.(tf|tofu|json|sh|tftpl))"), "no such file: " + name);
            return null;
        }
    }

    /** Refuses what Terraform would reject. A step that is sure to fail is only mentioned. */
    private List<String> faultsIn(Deployment deployment) {
        List<String> notes = new ArrayList<>();
        for (Finding finding : Check.inModules(
                project,
                deployment.modules(),
                CERTAIN_FAULTS.stream().map(Rules::named).toList())) {
            String fault = request.placeOf(finding.span()) + ": " + finding.message();
            if (!finding.rule().equals("latent-error")) {
                String why = finding.rule().equals("unread-file")
                        ? "with a file that cannot be read"
                        : "that Terraform would reject";
                throw new UsageException("cannot simulate a module " + why + ": " + fault + ". " + finding.help());
            }
            notes.add("This step is sure to fail, and is taken to be mended: " + fault + ".");
        }
        return notes;
    }
}
