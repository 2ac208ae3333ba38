package dev.failpath.report.simulation;

import dev.failpath.harness.Pipeline;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.RunCondition;
import dev.failpath.harness.StepKind;
import dev.failpath.harness.StepSection;
import dev.failpath.simulate.harness.PipelineScenario;
import dev.failpath.simulate.harness.PipelineSimulator;
import dev.failpath.simulate.terraform.Topology;
import dev.failpath.source.Phrases;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells what failures do to the steps of a pipeline. */
public final class PipelineView implements SimulationView {
    /** Ends a sentence that rests on nothing newer. */
    static final String OLD_SOURCE = " [2023]";

    private static final int MOST_NAMED = 5;

    private final PipelineSimulator simulator;
    private final List<PipelineScenario> trials;
    private final @Nullable String asked;
    private final List<String> cautions;
    private final Path workingFolder;
    private final Map<PipelineStep, String> addresses;

    /** With nothing asked, the trials are a survey. */
    public PipelineView(
            PipelineSimulator simulator,
            List<PipelineScenario> trials,
            @Nullable String asked,
            List<String> cautions,
            Path workingFolder) {
        this.cautions = cautions;
        this.simulator = simulator;
        this.trials = trials;
        this.asked = asked;
        this.workingFolder = workingFolder;
        this.addresses = simulator.pipeline().addresses();
    }

    @Override
    public List<? extends ScenarioView> stories() {
        return trials.stream()
                .map(trial -> new PipelineScenarioView(trial, asked != null ? asked : addressOf(trial.step()), this))
                .toList();
    }

    @Override
    public boolean isSurvey() {
        return asked == null;
    }

    @Override
    public List<String> names() {
        return List.copyOf(addresses.values());
    }

    /** Each step points at those that come right after it. A rollback list hangs on its stage, and leads nowhere. */
    @Override
    public List<Topology.Block> nodes() {
        List<PipelineStep> steps = pipeline().steps();
        List<Topology.Block> blocks = new ArrayList<>();
        for (PipelineStep step : steps) {
            List<Integer> next = new ArrayList<>();
            for (int i = blocks.size() + 1; i < steps.size(); i++) {
                PipelineStep later = steps.get(i);
                if (leadsTo(step, later) && next.stream().noneMatch(between -> leadsTo(steps.get(between), later))) {
                    next.add(i);
                }
            }
            blocks.add(new Topology.Block(addressOf(step), List.of(blocks.size()), next));
        }
        return blocks;
    }

    private static boolean leadsTo(PipelineStep step, PipelineStep later) {
        return step.isBefore(later)
                && step.section() != StepSection.STRAY
                && later.section() != StepSection.STRAY
                && (step.section().isForward() || step.stage().equals(later.stage()));
    }

    @Override
    public List<Mark> marks() {
        return Stream.of(PipelineScenarioView.Outcome.values())
                .map(PipelineScenarioView.Outcome::mark)
                .toList();
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(cautions);
        if (simulator.isFirstDeployment()) {
            notes.add("This is the first deployment; --after names earlier ones.");
        }
        note(
                "A template or an input that is not in the project counts as one step that changes nothing",
                step -> step.is(StepKind.Role.OPAQUE),
                notes);
        note(
                "A condition that is not known is taken to hold",
                step -> step.stage().runCondition().isUncertain()
                        || step.runConditions().stream().anyMatch(RunCondition::isUncertain),
                notes);
        note(
                "An identifier that is an expression is taken to match where its author most likely means it to",
                step -> step.family() != StepKind.Family.NONE
                        && !step.provisionerId().isLiteral(),
                notes);
        note(
                "A loop is shown once, and fails in its first round",
                step -> step.stage().runCondition().loops()
                        || step.runConditions().stream().anyMatch(RunCondition::loops),
                notes);
        note(
                "Harness's documentation says that a Custom stage has no rollback; its source of 2023 runs it, as here",
                step -> !step.section().isForward() && step.stage().type().equals("Custom"),
                notes);
        note(
                "Whether a step with no `when` runs in a group for failures is not confirmed; it is taken to",
                step -> step.runsOn(RunCondition.Status.FAILURE)
                        && step.runConditions()
                                        .get(step.runConditions().size() - 1)
                                        .status()
                                == RunCondition.Status.DEFAULT,
                notes);
        for (PipelineScenario trial : trials) {
            if (trial.inside() != null) {
                notes.add(
                        "The module is taken to be new in this run, and is simulated whole, without the step's targets and varFiles; --var and --var-file set variables.");
                notes.addAll(trial.inside().notes());
            }
        }
        notes.add("Nothing here was observed on a Harness account. What is marked" + OLD_SOURCE
                + " is known only from the engine's source of that year.");
        return notes;
    }

    private void note(String assumption, Predicate<PipelineStep> concerns, List<String> notes) {
        List<PipelineStep> steps = pipeline().steps(concerns);
        if (!steps.isEmpty()) {
            notes.add(assumption + ": "
                    + Phrases.some(steps.stream().map(this::addressOf).toList(), MOST_NAMED) + ".");
        }
    }

    @Override
    public String noun() {
        return "step";
    }

    Pipeline pipeline() {
        return simulator.pipeline();
    }

    Path workingFolder() {
        return workingFolder;
    }

    String addressOf(PipelineStep step) {
        return Objects.requireNonNull(addresses.get(step));
    }
}
