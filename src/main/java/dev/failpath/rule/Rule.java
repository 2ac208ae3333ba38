package dev.failpath.rule;

import dev.failpath.harness.Pipeline;
import dev.failpath.ignore.IgnoreComment;
import dev.failpath.source.FileProblem;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.provision.AnalysedStep;
import dev.failpath.terraform.revision.ModuleRevision;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A visitor that reports one kind of defect. Its page is {@code rules/<id>.md}. */
public abstract class Rule {
    private final String id;
    private final Severity defaultSeverity;
    private final String summary;

    public Rule(String id, Severity severity, String summary) {
        this.id = id;
        this.defaultSeverity = severity;
        this.summary = summary;
    }

    public final String id() {
        return id;
    }

    public final Severity defaultSeverity() {
        return defaultSeverity;
    }

    public final String summary() {
        return summary;
    }

    /** A matter of taste is reported only on request. */
    public boolean isOnByDefault() {
        return true;
    }

    /** Whether the fault is a file's, and not that of a command in it, so that its places are accepted as one. */
    public boolean isAboutWholeFile() {
        return false;
    }

    /** The finding that is shown for several places with one cause, which are in the order in which they run. */
    public Finding leadOf(List<Finding> places) {
        return worstOf(places);
    }

    /** The first of those with the highest level. */
    public static Finding worstOf(List<Finding> places) {
        return places.stream().max(Comparator.comparing(Finding::severity)).orElseThrow();
    }

    /** The fix for a finding of {@link #visitModule} in a provisioner, where that depends on what its script does. */
    public Optional<Fix> fixFor(Finding finding, AnalysedStep step) {
        return Optional.empty();
    }

    /** Whether it can find anything only with {@code --since}. */
    public boolean needsRevision() {
        return false;
    }

    /** An ignore comment, and those of its rules that it did nothing for. */
    public void visitIdleComment(IgnoreComment comment, List<String> idle, Consumer<Finding> report) {}

    /** A file that gave no syntax tree. */
    public void visitProblem(FileProblem problem, Consumer<Finding> report) {}

    /** A module as it is written. One with no provisioner, connection or {@code removed} block is not parsed for this. */
    public void visitModule(ModuleConfig module, Consumer<Finding> report) {}

    /** A provisioner, with what its scripts do and how they fail. */
    public void visitProvisioner(AnalysedStep step, Consumer<Finding> report) {}

    /** With {@code --since}: a module that has changed, beside what it was. */
    public void visitRevision(ModuleRevision revision, Consumer<Finding> report) {}

    /** A Harness pipeline or template, and all those of its project. */
    public void visitPipeline(Pipeline pipeline, List<Pipeline> project, Consumer<Finding> report) {}
}
