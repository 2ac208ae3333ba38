package dev.failpath.harness;

import dev.failpath.source.FileProblem;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.yaml.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Flattens a document into its steps, in the order in which they run. */
final class PipelineReader {
    private static final int MOST_PARTS = 2_000;
    private static final int DEEPEST_TEMPLATE = 8;

    private final PipelineDocument document;
    private final Templates templates;
    private final List<PipelineStep> steps = new ArrayList<>();
    private final Set<Path> files = new HashSet<>();
    private final Map<String, Yaml> stagesByName = new HashMap<>();
    private final Map<RunPosition, Yaml> stages = new LinkedHashMap<>();
    private int parts;

    PipelineReader(PipelineDocument document, Templates templates) {
        this.document = document;
        this.templates = templates;
        files.add(document.file());
    }

    Pipeline read(Function<String, Optional<ModuleConfig>> modules) {
        Yaml body = expanded(document.body(), document.form());
        Yaml pipeline = document.form() == PipelineDocument.Form.PIPELINE ? body : new Yaml.Absent(body.span());
        switch (document.form()) {
            case PIPELINE -> {
                if (isUnresolved(body)) {
                    stages.put(RunPosition.START, body);
                }
                collectStages(body.get("stages"), RunPosition.START, false);
            }
            case STAGE -> stages.put(RunPosition.START, body);
            case GROUP -> addGroup(body, RunPosition.START, settingsOf(pipeline, pipeline, RunPosition.START));
            case STEP -> addStep(body, RunPosition.START, settingsOf(pipeline, pipeline, RunPosition.START));
        }
        stages.forEach((position, stage) -> addStage(stage, position, settingsOf(pipeline, stage, position)));
        RunPosition end = RunPosition.START.then(Integer.MAX_VALUE, false);
        addSteps(
                pipeline.get("rollbackSteps"),
                end,
                false,
                settingsOf(pipeline, new Yaml.Absent(body.span()), end).in(StepSection.MISPLACED));
        return new Pipeline(document, steps, files, modules);
    }

    private void collectStages(Yaml list, RunPosition outer, boolean isParallel) {
        List<Yaml> items = list instanceof Yaml.Scalar ? List.of(list) : list.items();
        for (int i = 0; i < items.size(); i++) {
            Yaml item = items.get(i);
            RunPosition position = outer.then(i, isParallel);
            countPart();
            if (item.get("parallel").isPresent()) {
                collectStages(item.get("parallel"), position, true);
            } else if (item.get("insert").isPresent()) {
                collectStages(item.get("insert", "stages"), position, false);
            } else {
                Yaml stage =
                        item instanceof Yaml.Scalar ? item : expanded(item.get("stage"), PipelineDocument.Form.STAGE);
                stages.put(position, stage);
                stagesByName.put(stage.get("identifier").text(), stage);
            }
        }
    }

    private InheritedSettings settingsOf(Yaml pipeline, Yaml stage, RunPosition position) {
        PipelineVariables variables = new PipelineVariables(
                pipeline,
                stage,
                stagesByName,
                new HarnessValue.StageId(document.head().span(), position));
        List<HarnessValue> own = variables.valuesOf(stage.get("delegateSelectors"));
        Span written = stage.span();
        return new InheritedSettings(
                new Stage(
                        stage.get("identifier").text(),
                        stage.get("type").text(),
                        RunCondition.of(stage, position, variables)),
                StepSection.EXECUTION,
                variables,
                List.of(),
                List.of(),
                FailureStrategies.NONE.under(stage.get("failureStrategies"), variables),
                own.isEmpty() ? variables.valuesOf(pipeline.get("delegateSelectors")) : own,
                !written.file().path().equals(document.file()),
                null);
    }

    private void addStage(Yaml stage, RunPosition position, InheritedSettings inherited) {
        Yaml spec = stage.get("spec");
        Yaml execution = spec.get("execution");
        if (isUnresolved(stage) || spec instanceof Yaml.Scalar || execution instanceof Yaml.Scalar) {
            addUnresolved(stage, position.then(1, false), inherited);
            addUnresolved(stage, position.then(3, false), inherited.in(StepSection.EXECUTION_ROLLBACK));
            return;
        }
        if (stage.get("type").text().equals("Pipeline")) {
            // A chained pipeline fails or succeeds as one step would, and no rollback enters it.
            RunPosition inner = position.then(1, false);
            steps.add(new PipelineStep(
                    stage,
                    StepKind.of(stage),
                    inherited.inside(spec, new Yaml.Absent(spec.span()), inner),
                    stage.spanOf("type")));
            return;
        }
        List<Yaml> provisioners = Stream.of(
                        List.of(spec.get("environment"), spec.get("infrastructure", "infrastructureDefinition")),
                        spec.get("environments", "values").items(),
                        spec.get("environmentGroup", "environments").items())
                .flatMap(List::stream)
                .map(owner -> owner.get("provisioner"))
                .filter(Yaml::isPresent)
                .toList();
        boolean rollsBack =
                !Set.of("FeatureFlag", "IACM").contains(stage.get("type").text());
        addSection(provisioners, "steps", position.then(0, false), inherited.in(StepSection.PROVISIONER));
        addSection(List.of(execution), "steps", position.then(1, false), inherited);
        addSection(
                provisioners, "rollbackSteps", position.then(2, false), inherited.in(StepSection.PROVISIONER_ROLLBACK));
        addSection(
                List.of(execution),
                "rollbackSteps",
                position.then(3, false),
                inherited.in(rollsBack ? StepSection.EXECUTION_ROLLBACK : StepSection.MISPLACED));
        addSection(
                Stream.of(stage, spec, spec.get("environment"), spec.get("infrastructure"))
                        .filter(Yaml.Mapping.class::isInstance)
                        .toList(),
                "rollbackSteps",
                position.then(4, false),
                inherited.in(StepSection.MISPLACED));
    }

    /** Adds the steps under a key of each owner. Several owners are environments, which are provisioned in parallel. */
    private void addSection(List<Yaml> owners, String key, RunPosition position, InheritedSettings inherited) {
        for (int i = 0; i < owners.size(); i++) {
            Yaml owner = owners.get(i);
            addSteps(owner instanceof Yaml.Scalar ? owner : owner.get(key), position.then(i, true), false, inherited);
        }
    }

    private void addSteps(Yaml list, RunPosition outer, boolean isParallel, InheritedSettings inherited) {
        List<Yaml> items = list instanceof Yaml.Scalar ? List.of(list) : list.items();
        for (int i = 0; i < items.size(); i++) {
            Yaml item = items.get(i);
            RunPosition position = outer.then(i, isParallel);
            countPart();
            if (item.get("parallel").isPresent()) {
                addSteps(item.get("parallel"), position, true, inherited);
            } else if (item.get("insert").isPresent()) {
                addSteps(item.get("insert", "steps"), position, false, inherited);
            } else if (item.get("stepGroup").isPresent()) {
                addGroup(item.get("stepGroup"), position, inherited);
            } else {
                addStep(item instanceof Yaml.Scalar ? item : item.get("step"), position, inherited);
            }
        }
    }

    private void addGroup(Yaml written, RunPosition position, InheritedSettings outer) {
        Yaml group = expanded(written, PipelineDocument.Form.GROUP);
        if (isUnresolved(group)) {
            addUnresolved(group, position, outer);
            return;
        }
        InheritedSettings inherited = inTemplateOf(written, outer)
                .inside(group, group.get("delegateSelectors"), position)
                .inGroup(group.get("identifier").text());
        addSteps(group.get("steps"), position.then(0, false), false, inherited);
        addSteps(group.get("rollbackSteps"), position.then(1, false), false, inherited.in(StepSection.MISPLACED));
    }

    private void addStep(Yaml written, RunPosition position, InheritedSettings outer) {
        Yaml step = expanded(written, PipelineDocument.Form.STEP);
        if (isUnresolved(step)) {
            addUnresolved(step, position, outer);
            return;
        }
        InheritedSettings inherited =
                inTemplateOf(written, outer).inside(step, step.get("spec", "delegateSelectors"), position);
        steps.add(new PipelineStep(
                step,
                StepKind.of(step),
                inherited,
                Objects.requireNonNullElse(inherited.usedAt(), step.spanOf("type"))));
        addSteps(step.get("rollbackSteps"), position.then(1, false), false, inherited.in(StepSection.MISPLACED));
    }

    private void addUnresolved(Yaml written, RunPosition position, InheritedSettings outer) {
        InheritedSettings inherited =
                outer.inside(written, new Yaml.Absent(written.span()), position).with(FailureStrategies.UNKNOWN);
        steps.add(new PipelineStep(written, StepKind.UNRESOLVED, inherited, written.spanOf("template")));
    }

    private static InheritedSettings inTemplateOf(Yaml written, InheritedSettings outer) {
        Yaml inputs = written.get("template", "templateInputs");
        return written.get("template").isPresent()
                ? outer.inTemplate(inputs.get("type").isPresent() ? inputs.spanOf("type") : written.spanOf("template"))
                : outer;
    }

    private Yaml expanded(Yaml written, PipelineDocument.Form form) {
        Yaml node = written;
        for (int depth = 0; node.get("template").isPresent(); depth++) {
            PipelineDocument template =
                    templates.find(node.get("template"), form, document).orElse(null);
            if (template == null) {
                break;
            }
            if (depth == DEEPEST_TEMPLATE) {
                throw new SyntaxException(FileProblem.unread(
                        document.head().span(),
                        "has templates that stand for each other deeper than the limit of " + DEEPEST_TEMPLATE
                                + " levels",
                        "Use the inner template directly, or look for one that uses itself."));
            }
            files.add(template.file());
            node = Templates.expand(template, node);
        }
        return node;
    }

    private static boolean isUnresolved(Yaml node) {
        return node instanceof Yaml.Scalar || node.get("template").isPresent();
    }

    /** Counts a stage, group or step against the limit, which also stops a group template that contains itself. */
    private void countPart() {
        if (++parts > MOST_PARTS) {
            throw new SyntaxException(FileProblem.unread(
                    document.head().span(),
                    "has more than the limit of " + MOST_PARTS
                            + " stages, groups and steps, with its templates expanded",
                    "Split it, or look for a template that uses itself."));
        }
    }
}
