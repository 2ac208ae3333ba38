package dev.failpath.rule.harness;

import dev.failpath.harness.Pipeline;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import java.util.List;
import java.util.function.Consumer;

/** A rule about Harness pipelines. */
public abstract class PipelineRule extends Rule {
    protected PipelineRule(String id, Severity defaultSeverity, String summary) {
        super(id, defaultSeverity, summary);
    }

    /** Visits one pipeline or template. {@code project} holds all the pipelines and templates of its project. */
    public abstract void visitPipeline(Pipeline pipeline, List<Pipeline> project, Consumer<Finding> report);
}
