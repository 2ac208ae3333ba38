package dev.failpath.harness;

import dev.failpath.source.FileProblem;
import dev.failpath.source.SyntaxException;
import dev.failpath.yaml.Yaml;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A pipeline or a template, as it is written.
 *
 * @param head where its identifier, organisation and project stand
 * @param body the pipeline, or the stage, group or step that a template holds
 */
public record Document(Form form, boolean isTemplate, Yaml head, Yaml body) {
    static final String VERSION_ONE = "is in Harness's v1 pipeline format, and only v0 is read";

    /** What the body is. */
    public enum Form {
        PIPELINE,
        STAGE,
        GROUP,
        STEP
    }

    /** Empty for other YAML. Throws {@link SyntaxException} for the v1 format. */
    static Optional<Document> of(Yaml root) {
        Yaml pipeline = root.get("pipeline");
        Yaml template = root.get("template");
        if (isVersionOne(root)) {
            throw new SyntaxException(
                    FileProblem.unread(root.span(), VERSION_ONE, "Check its rollback by other means."));
        }
        if (pipeline.get("identifier").isPresent() || hasStages(pipeline)) {
            return Optional.of(new Document(Form.PIPELINE, false, pipeline, pipeline));
        }
        // Modules that manage Harness keep the body of a pipeline in a file, and add the head.
        Yaml bare = hasStages(root) ? root : root.get("spec");
        if (hasStages(bare)) {
            return Optional.of(new Document(Form.PIPELINE, false, root, bare));
        }
        Form form =
                switch (template.get("type").text()) {
                    case "Pipeline" -> Form.PIPELINE;
                    case "Stage" -> Form.STAGE;
                    case "StepGroup" -> Form.GROUP;
                    case "Step" -> Form.STEP;
                    default -> null;
                };
        return Optional.ofNullable(form).map(known -> new Document(known, true, template, template.get("spec")));
    }

    private static boolean hasStages(Yaml pipeline) {
        return pipeline.get("stages").items().stream()
                .flatMap(item -> Stream.concat(Stream.of(item), item.get("parallel").items().stream()))
                .anyMatch(item -> item.get("stage", "identifier").isPresent());
    }

    private static boolean isVersionOne(Yaml root) {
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
