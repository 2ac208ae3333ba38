package dev.failpath.simulate.terraform;

import dev.failpath.flow.FaultPoint;
import dev.failpath.project.Project;
import dev.failpath.project.options.UsageException;
import dev.failpath.simulate.Operation;
import dev.failpath.simulate.ScenarioRequest;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.deploy.Deployment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns the user's request into scenarios on one root module, and simulates them.
 *
 * @param precheck returns notes on the steps that are sure to fail, and throws {@link UsageException} for a module that
 *     Terraform would reject. Lint rules know both, and this layer cannot call them
 */
public record ModuleScenarioRunner(
        Project project, ScenarioRequest request, Function<Deployment, List<String>> precheck) {
    /** Simulates the requested fault or, if there is none, surveys all faults. */
    public ModuleSimulation simulate(CallChain.Root root) {
        Deployment deployment = Deployment.of(root, project::module);
        ModuleSimulator simulator = new ModuleSimulator(deployment);
        List<String> notes = new ArrayList<>(deployment.assumptions());
        notes.addAll(precheck.apply(deployment));
        DeploymentLookup lookup = new DeploymentLookup(simulator);
        Integer replaced = request.replace() == null ? null : lookup.instance(request.replace());
        String fail = request.fail();
        if (fail == null) {
            Survey survey = Survey.run(simulator, fault -> scenarioOf(fault, replaced, simulator));
            survey.omission().ifPresent(notes::add);
            return ModuleSimulation.of(simulator, survey.results(), null, notes);
        }
        UsageException.unless(
                request.namesProvisioner(), "--fail takes ADDRESS:N or FILE:LINE, such as terraform_data.app:1");
        boolean isAtEnd = fail.endsWith(":end");
        boolean isHttpError = fail.endsWith(":http");
        String place = isAtEnd || isHttpError ? fail.substring(0, fail.lastIndexOf(':')) : fail;
        String name = place.substring(0, place.lastIndexOf(':'));
        int number = Integer.parseInt(place.substring(name.length() + 1));
        Path file = fileNamed(name);
        UsageException.unless(
                file == null ? !isHttpError : !isAtEnd,
                "--fail takes ADDRESS:N:end for a step, and FILE:LINE:http for a request");
        ProvisionerFault fault;
        if (file == null) {
            fault = lookup.step(
                    name,
                    number,
                    isAtEnd ? new FaultPoint.End() : new FaultPoint.Start(),
                    request.times(),
                    request.lasts());
        } else if (isHttpError) {
            fault = lookup.httpError(file, number, request.destroys(), request.times(), request.lasts())
                    .orElseThrow(() -> new UsageException("no request at " + place
                            + " exits 0 on an HTTP error; leave out :http to make a command fail"));
        } else {
            fault = lookup.command(file, number, request.destroys(), request.times(), request.lasts())
                    .orElse(null);
        }
        List<Integer> others = file == null || fault != null ? List.of() : lookup.linesNear(file, number);
        if (!others.isEmpty()) {
            notes.add(
                    0,
                    "The nearest lines of " + name + " with a program are "
                            + others.stream().sorted().map(String::valueOf).collect(Collectors.joining(", ")) + ".");
        }
        return ModuleSimulation.of(
                simulator, List.of(simulator.simulate(scenarioOf(fault, replaced, simulator))), fail, notes);
    }

    private Scenario scenarioOf(
            @Nullable ProvisionerFault fault, @Nullable Integer replaced, ModuleSimulator simulator) {
        Operation first = request.destroys()
                ? Operation.DESTROY
                : replaced != null || fault == null ? Operation.APPLY : simulator.operationOf(fault);
        return new Scenario(fault, first, replaced, Objects.requireNonNullElse(request.then(), first));
    }

    /** Returns the file that the first part of a fault names, or null if that part is a resource's address. */
    private @Nullable Path fileNamed(String name) {
        try {
            Path path = request.workingFolder().resolve(name).toRealPath();
            return Files.isRegularFile(path) ? path : null;
        } catch (IOException | InvalidPathException noFile) {
            UsageException.unless(!name.matches("[^\"]*(/.*|\\.(tf|tofu|json|sh|tftpl))"), "no such file: " + name);
            return null;
        }
    }
}
