package dev.failpath.harness;

import dev.failpath.yaml.Yaml;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A pipeline or a template as it is written, before any template in it is expanded.
 *
 * @param head the mapping that holds the identifier, the organisation and the project
 * @param body the pipeline, or the stage, group or step that a template holds
 * @param isUnrendered the text is a template for Terraform that was read as it stands, so {@code ${x}} is no shell syntax
 */
public record PipelineDocument(Form form, boolean isTemplate, Yaml head, Yaml body, boolean isUnrendered) {
    private PipelineDocument(Form form, boolean isTemplate, Yaml head, Yaml body) {
        this(form, isTemplate, head, body, false);
    }

    /** The kind of thing that a document's body describes. */
    public enum Form {
        PIPELINE,
        STAGE,
        GROUP,
        STEP
    }

    /** Returns the pipeline or template in a YAML document, or empty if the YAML is something else. */
    static Optional<PipelineDocument> of(Yaml root) {
        Yaml pipeline = root.get("pipeline");
        Yaml template = root.get("template");

        if (pipeline.get("identifier").isPresent() || hasStages(pipeline)) {
            return Optional.of(new PipelineDocument(Form.PIPELINE, false, pipeline, pipeline));
        }
        // Terraform modules that manage Harness keep only the body of a pipeline in a file, and add the head
        // themselves.
        Yaml bare = hasStages(root) ? root : root.get("spec");
        if (hasStages(bare)) {
            return Optional.of(new PipelineDocument(Form.PIPELINE, false, root, bare));
        }
        Form form =
                switch (template.get("type").text()) {
                    case "Pipeline" -> Form.PIPELINE;
                    case "Stage" -> Form.STAGE;
                    case "StepGroup" -> Form.GROUP;
                    case "Step" -> Form.STEP;
                    default -> null;
                };
        return Optional.ofNullable(form)
                .map(known -> new PipelineDocument(known, true, template, template.get("spec")));
    }

    private static boolean hasStages(Yaml pipeline) {
        return pipeline.get("stages").items().stream()
                .flatMap(item -> Stream.concat(Stream.of(item), item.get("parallel").items().stream()))
                .anyMatch(item -> item.get("stage", "identifier").isPresent());
    }

    /** Whether the YAML is a pipeline in Harness's v1 format, which failpath does not read. */
    static boolean isVersionOne(Yaml root) {
        Yaml pipeline = root.get("pipeline");
        if (root.get("kind").text().equals("pipeline")) {
            return root.get("spec", "stages").isPresent();
        }
        return !hasStages(pipeline)
                && !pipeline.get("identifier").isPresent()
                && ((root.get("version").text().equals("1")
                                && pipeline.get("stages").isPresent())
                        || pipeline.get("stages").items().stream()
                                .anyMatch(stage -> !stage.get("stage").isPresent()
                                        && stage.get("steps").items().stream()
                                                .anyMatch(
                                                        step -> step.get("run").isPresent()
                                                                || step.get("template", "uses")
                                                                        .isPresent())));
    }

    PipelineDocument asUnrendered() {
        return new PipelineDocument(form, isTemplate, head, body, true);
    }

    public Path file() {
        return head.span().file().path();
    }

    public String identifier() {
        return head.get("identifier").text();
    }

    public String organisation() {
        return head.get("orgIdentifier").text();
    }

    public String project() {
        return head.get("projectIdentifier").text();
    }
}
