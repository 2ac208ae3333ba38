package dev.failpath.report.simulation;

import dev.failpath.flow.StepOutcome;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.report.FileNames;
import dev.failpath.simulate.terraform.InstanceOutcome;
import dev.failpath.simulate.terraform.RunProblems;
import dev.failpath.simulate.terraform.Simulation;
import dev.failpath.simulate.terraform.TerraformRun;
import dev.failpath.simulate.terraform.Topology;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.deploy.Instance;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Tells what failures do to the objects of a root module. */
public record DeploymentView(Simulation simulation, Path workingFolder) implements SimulationView {
    static final List<InstanceOutcome> FATES = List.of(InstanceOutcome.values());

    @Override
    public List<DeploymentScenarioView> stories() {
        return simulation.trials().stream()
                .map(trial -> new DeploymentScenarioView(trial, this))
                .toList();
    }

    @Override
    public boolean isSurvey() {
        return simulation.asked() == null;
    }

    @Override
    public List<String> names() {
        return simulation.topology().deployment().instances().stream()
                .map(Instance::address)
                .toList();
    }

    @Override
    public List<Topology.Block> nodes() {
        return simulation.topology().blocks();
    }

    @Override
    public List<Mark> marks() {
        return FATES.stream()
                .map(fate -> new Mark(fate.label(), fate.isTrouble()))
                .toList();
    }

    @Override
    public List<String> notes() {
        return simulation.notes();
    }

    @Override
    public String noun() {
        return "resource";
    }

    /** What went wrong in a run, and what it left behind. */
    List<String> eventsOf(RunProblems run) {
        List<String> events = new ArrayList<>();
        Optional.ofNullable(run.refusedBy())
                .ifPresent(instance -> events.add("The plan fails, because " + instance.address()
                        + " would be destroyed and has prevent_destroy."));
        run.mishaps()
                .forEach(step ->
                        events.add(stepName(step.instance(), step.provisioner()) + ": " + whatHappens(step) + "."));
        run.uncleaned()
                .forEach(instance -> events.add(addressOf(instance) + ": the old object "
                        + (simulation.topology().instance(instance).lifecycle().skipDestroy() == null
                                ? "goes"
                                : "is forgotten,")
                        + " without its destroy steps."));
        run.deposed()
                .forEach((instance, count) -> events.add(addressOf(instance) + ": "
                        + (count == 1 ? "the old object stays" : count + " old objects stay") + ", deposed."));
        return events;
    }

    /** The first thing that goes wrong in a run, for a reader who has just been told of {@code known}. */
    Optional<String> firstEventOf(RunProblems run, TerraformRun.Step known) {
        String name = stepName(known.instance(), known.provisioner()) + ": ";
        return eventsOf(run).stream()
                .findFirst()
                .map(event -> event.substring(event.startsWith(name) ? name.length() : 0, event.length() - 1));
    }

    String whatHappens(TerraformRun.Step step) {
        StepOutcome scene = step.scene();
        String subject = scene.command() == null ? "the step" : commandOf(scene.command());
        String event =
                switch (scene.kind()) {
                    case SUCCEEDED -> "the step succeeds";
                    case ABSORBED -> subject + " fails, and a retry gets past it";
                    case HANDLED -> subject + " fails, and the script goes another way";
                    case MASKED -> subject + " fails, but the script exits 0";
                    case FAILED ->
                        subject + (scene.command() == null && !step.isIgnored() ? " fails at its start" : " fails");
                    case EXHAUSTED -> subject + " fails on every attempt, and the script gives up";
                    case HANGS -> subject + " is retried without end, until someone kills the run";
                    case CONFLICT ->
                        "the steps start over, and " + subject + " "
                                + Objects.requireNonNull(scene.conflict()).explain();
                };
        return step.isIgnored() ? event + ", and on_failure = continue drops the error" : event;
    }

    String stepName(int instance, Provisioner provisioner) {
        return simulation.topology().instance(instance).nameOf(provisioner);
    }

    String addressOf(int instance) {
        return simulation.topology().instance(instance).address();
    }

    String placeOf(Span span) {
        return FileNames.relative(workingFolder, span) + ":" + span.line();
    }

    String commandOf(Invocation command) {
        return "`" + command.label() + "` (" + placeOf(command.span()) + ")";
    }

    String engine() {
        return simulation.topology().deployment().engine() == Engine.OPENTOFU ? "tofu" : "terraform";
    }

    /** For a shell, since these commands are there to be pasted. */
    String quotedAddressOf(int instance) {
        String address = addressOf(instance);
        return address.matches("[\\w.-]+") ? address : "'" + address.replace("'", "'\\''") + "'";
    }
}
