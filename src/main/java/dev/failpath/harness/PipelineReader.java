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

    private final Document document;
    private final Templates templates;
    private final List<PipelineStep> steps = new ArrayList<>();
    private final Set<Path> files = new HashSet<>();
    private final Map<String, Yaml> stagesByName = new HashMap<>();
    private final Map<RunPosition, Yaml> stages = new LinkedHashMap<>();
    private int parts;

    PipelineReader(Document document, Templates templates) {
        this.document = document;
        this.templates = templates;
        files.add(document.file());
    }

    Pipeline read(Function<String, Optional<ModuleConfig>> modules) {
        Yaml body = expanded(document.body(), document.form());
        Yaml pipeline = document.form() == Document.Form.PIPELINE ? body : new Yaml.Absent(body.span());
        switch (document.form()) {
            case PIPELINE -> {
                if (isUnresolved(body)) {
                    stages.put(RunPosition.START, body);
                }
                collectStages(body.get("stages"), RunPosition.START, false);
            }
            case STAGE -> stages.put(RunPosition.START, body);
            case GROUP -> group(body, RunPosition.START, around(pipeline, pipeline, RunPosition.START));
            case STEP -> step(body, RunPosition.START, around(pipeline, pipeline, RunPosition.START));
        }
        stages.forEach((position, stage) -> stage(stage, position, around(pipeline, stage, position)));
        RunPosition end = RunPosition.START.then(Integer.MAX_VALUE, false);
        list(
                pipeline.get("rollbackSteps"),
                end,
                false,
                around(pipeline, new Yaml.Absent(body.span()), end).in(StepSection.STRAY));
        return new Pipeline(document, steps, files, modules);
    }

    private void collectStages(Yaml list, RunPosition outer, boolean isParallel) {
        List<Yaml> items = list instanceof Yaml.Scalar ? List.of(list) : list.items();
        for (int i = 0; i < items.size(); i++) {
            Yaml item = items.get(i);
            RunPosition position = outer.then(i, isParallel);
            count();
            if (item.get("parallel").isPresent()) {
                collectStages(item.get("parallel"), position, true);
            } else if (item.get("insert").isPresent()) {
                collectStages(item.get("insert", "stages"), position, false);
            } else {
                Yaml stage = item instanceof Yaml.Scalar ? item : expanded(item.get("stage"), Document.Form.STAGE);
                stages.put(position, stage);
                stagesByName.put(stage.get("identifier").text(), stage);
            }
        }
    }

    private InheritedSettings around(Yaml pipeline, Yaml stage, RunPosition position) {
        PipelineVariables variables = new PipelineVariables(
                pipeline, stage, stagesByName, List.of(document.head().span(), position));
        List<HarnessValue> own = variables.termsOf(stage.get("delegateSelectors"));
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
                FailureStrategies.NONE.under(stage.get("failureStrategies")),
                own.isEmpty() ? variables.termsOf(pipeline.get("delegateSelectors")) : own,
                !written.file().path().equals(document.file()),
                null);
    }

    private void stage(Yaml stage, RunPosition position, InheritedSettings around) {
        Yaml spec = stage.get("spec");
        Yaml execution = spec.get("execution");
        if (isUnresolved(stage) || spec instanceof Yaml.Scalar || execution instanceof Yaml.Scalar) {
            opaque(stage, position.then(1, false), around);
            opaque(stage, position.then(3, false), around.in(StepSection.EXECUTION_ROLLBACK));
            return;
        }
        if (stage.get("type").text().equals("Pipeline")) {
            // A chained pipeline fails or succeeds as one step would, and no rollback enters it.
            RunPosition inner = position.then(1, false);
            steps.add(new PipelineStep(
                    stage,
                    StepKind.of(stage),
                    around.inside(spec, new Yaml.Absent(spec.span()), inner),
                    stage.placeOf("type")));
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
        section(provisioners, "steps", position.then(0, false), around.in(StepSection.PROVISIONER));
        section(List.of(execution), "steps", position.then(1, false), around);
        section(provisioners, "rollbackSteps", position.then(2, false), around.in(StepSection.PROVISIONER_ROLLBACK));
        section(
                List.of(execution),
                "rollbackSteps",
                position.then(3, false),
                around.in(rollsBack ? StepSection.EXECUTION_ROLLBACK : StepSection.STRAY));
        section(
                Stream.of(stage, spec, spec.get("environment"), spec.get("infrastructure"))
                        .filter(Yaml.Mapping.class::isInstance)
                        .toList(),
                "rollbackSteps",
                position.then(4, false),
                around.in(StepSection.STRAY));
    }

    /** Several environments are provisioned side by side. */
    private void section(List<Yaml> owners, String key, RunPosition position, InheritedSettings around) {
        for (int i = 0; i < owners.size(); i++) {
            Yaml owner = owners.get(i);
            list(owner instanceof Yaml.Scalar ? owner : owner.get(key), position.then(i, true), false, around);
        }
    }

    private void list(Yaml list, RunPosition outer, boolean isParallel, InheritedSettings around) {
        List<Yaml> items = list instanceof Yaml.Scalar ? List.of(list) : list.items();
        for (int i = 0; i < items.size(); i++) {
            Yaml item = items.get(i);
            RunPosition position = outer.then(i, isParallel);
            count();
            if (item.get("parallel").isPresent()) {
                list(item.get("parallel"), position, true, around);
            } else if (item.get("insert").isPresent()) {
                list(item.get("insert", "steps"), position, false, around);
            } else if (item.get("stepGroup").isPresent()) {
                group(item.get("stepGroup"), position, around);
            } else {
                step(item instanceof Yaml.Scalar ? item : item.get("step"), position, around);
            }
        }
    }

    private void group(Yaml written, RunPosition position, InheritedSettings outer) {
        Yaml group = expanded(written, Document.Form.GROUP);
        if (isUnresolved(group)) {
            opaque(group, position, outer);
            return;
        }
        InheritedSettings around = inTemplateOf(written, outer)
                .inside(group, group.get("delegateSelectors"), position)
                .inGroup(group.get("identifier").text());
        list(group.get("steps"), position.then(0, false), false, around);
        list(group.get("rollbackSteps"), position.then(1, false), false, around.in(StepSection.STRAY));
    }

    private void step(Yaml written, RunPosition position, InheritedSettings outer) {
        Yaml step = expanded(written, Document.Form.STEP);
        if (isUnresolved(step)) {
            opaque(step, position, outer);
            return;
        }
        InheritedSettings around =
                inTemplateOf(written, outer).inside(step, step.get("spec", "delegateSelectors"), position);
        steps.add(new PipelineStep(
                step, StepKind.of(step), around, Objects.requireNonNullElse(around.usedAt(), step.placeOf("type"))));
        list(step.get("rollbackSteps"), position.then(1, false), false, around.in(StepSection.STRAY));
    }

    private void opaque(Yaml written, RunPosition position, InheritedSettings outer) {
        InheritedSettings around =
                outer.inside(written, new Yaml.Absent(written.span()), position).with(FailureStrategies.UNKNOWN);
        steps.add(new PipelineStep(written, StepKind.OPAQUE, around, written.placeOf("template")));
    }

    private static InheritedSettings inTemplateOf(Yaml written, InheritedSettings outer) {
        Yaml inputs = written.get("template", "templateInputs");
        return written.get("template").isPresent()
                ? outer.inTemplate(
                        inputs.get("type").isPresent() ? inputs.placeOf("type") : written.placeOf("template"))
                : outer;
    }

    private Yaml expanded(Yaml written, Document.Form form) {
        Yaml node = written;
        for (int depth = 0; node.get("template").isPresent(); depth++) {
            Document template =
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

    /** This also stops a group template that holds itself. */
    private void count() {
        if (++parts > MOST_PARTS) {
            throw new SyntaxException(FileProblem.unread(
                    document.head().span(),
                    "has more than the limit of " + MOST_PARTS
                            + " stages, groups and steps, with its templates expanded",
                    "Split it, or look for a template that uses itself."));
        }
    }
}
