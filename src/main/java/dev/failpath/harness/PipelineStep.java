package dev.failpath.harness;

import dev.failpath.source.Span;
import dev.failpath.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A step of a pipeline, with the settings that it inherits from its stage and groups. */
public final class PipelineStep {
    private final Yaml written;
    private final StepKind kind;
    private final InheritedSettings inherited;
    private final Span span;

    PipelineStep(Yaml written, StepKind kind, InheritedSettings inherited, Span place) {
        this.written = written;
        this.kind = kind;
        this.inherited = inherited;
        this.span = place;
    }

    /** Returns the step as it is written, with its template expanded. */
    public Yaml written() {
        return written;
    }

    /** Returns the stage around the step as it is written. It is absent in a step or group template. */
    public Yaml writtenStage() {
        return inherited.variables().stage();
    }

    /** Whether an expression such as {@code <+stage.variables.token>} names a variable of the type Secret. */
    public boolean namesSecretVariable(String expression) {
        return inherited.variables().namesSecret(expression);
    }

    /**
     * Returns where to report the step: its {@code type} key or, for a step from a step or group template, the use of
     * that template.
     */
    public Span span() {
        return span;
    }

    /** Returns the step's own {@code type} key, even if that is in a template. */
    public Span typeSpan() {
        return written.spanOf("type");
    }

    public String type() {
        return written.get("type").text();
    }

    public String identifier() {
        return written.get("identifier").text();
    }

    public StepKind.Family family() {
        return kind.family();
    }

    public boolean is(StepKind.Role role) {
        return kind.role() == role;
    }

    /** Whether the step is an Apply outside the rollback lists, which is what a rollback is there to undo. */
    public boolean isApply() {
        return is(StepKind.Role.APPLY) && section().isForward();
    }

    public Stage stage() {
        return inherited.stage();
    }

    public StepSection section() {
        return inherited.section();
    }

    /** Returns the conditions of the groups around the step, outermost first, and then the step's own condition. */
    public List<RunCondition> runConditions() {
        return inherited.conditions();
    }

    public RunPosition position() {
        return runConditions().get(runConditions().size() - 1).position();
    }

    public boolean isBefore(PipelineStep other) {
        return position().isBefore(other.position());
    }

    public boolean runsOn(RunCondition.Status status) {
        return runConditions().stream().anyMatch(condition -> condition.status() == status);
    }

    /** Whether the step runs only after something has failed. */
    public boolean runsOnlyAfterFailure() {
        return !section().isForward()
                || runsOn(RunCondition.Status.FAILURE)
                || stage().runCondition().status() == RunCondition.Status.FAILURE;
    }

    public FailureStrategies strategies() {
        return inherited.strategies();
    }

    /** Returns the delegate selectors of the step, or else of the nearest group, stage or pipeline that has any. */
    public List<HarnessValue> delegateSelectors() {
        return inherited.selectors();
    }

    /** Returns the identifiers of the groups around the step, outermost first. */
    public List<String> groups() {
        return inherited.groups();
    }

    boolean isFromTemplate() {
        return inherited.isFromTemplate();
    }

    /** Returns the {@code provisionerIdentifier}, whose text is empty if the key is missing. */
    HarnessValue writtenId() {
        Yaml spec = written.get("spec");
        return valueOf((type().equals("TerraformCloudRun") ? spec.get("spec") : spec).get("provisionerIdentifier"));
    }

    /**
     * Returns the {@code provisionerIdentifier}. A missing identifier counts as unknown, so that the omission gives
     * only one finding.
     */
    public HarnessValue provisionerId() {
        return writtenId().orElse(HarnessValue.UNKNOWN);
    }

    public boolean isSameStackAs(PipelineStep other) {
        return family() == other.family() && provisionerId().isSameAs(other.provisionerId());
    }

    /** Whether the two steps may have the same provisioner identifier. */
    public boolean mayMatch(PipelineStep other) {
        return family() == other.family() && !provisionerId().differsFrom(other.provisionerId());
    }

    boolean usesCloudCli() {
        return written.get("spec", "cloudCliConfiguration").isPresent();
    }

    Yaml configuration() {
        return written.get("spec", usesCloudCli() ? "cloudCliConfiguration" : "configuration");
    }

    public boolean inheritsPlan() {
        return family() == StepKind.Family.CLOUD
                ? written.get("spec", "runType").text().equals("Apply")
                : (is(StepKind.Role.APPLY) || is(StepKind.Role.DESTROY))
                        && configuration().get("type").text().equals("InheritFromPlan");
    }

    /** Whether this step is a Plan that the other step may inherit, wherever the two stand in the pipeline. */
    public boolean mayPlanFor(PipelineStep inheritor) {
        return is(StepKind.Role.PLAN)
                && mayMatch(inheritor)
                && !usesCloudCli()
                && valueOf(configuration().get("command"))
                        .orElse(HarnessValue.UNKNOWN)
                        .mayBe(inheritor.is(StepKind.Role.APPLY) ? "Apply" : "Destroy");
    }

    /** Returns phrases for the step's {@code skipRefreshCommand} and command flags, such as "without a refresh". */
    public List<String> optionPhrases() {
        Yaml settings = is(StepKind.Role.ROLLBACK) ? written.get("spec") : configuration();
        List<String> options = new ArrayList<>();
        if (valueOf(settings.get("skipRefreshCommand")).text().equals("true")) {
            options.add("without a refresh");
        }
        settings.get("commandFlags")
                .items()
                .forEach(flag -> options.add(
                        "with flags for " + flag.get("commandType").text().toLowerCase(Locale.ROOT)));
        return options;
    }

    /** Returns the step's timeout. Harness allows ten hours if none is written. */
    public String timeout() {
        return valueOf(written.get("timeout")).orElse("10h").text();
    }

    HarnessValue valueOf(Yaml value) {
        return inherited.variables().valueOf(value);
    }

    List<HarnessValue> valuesOf(Yaml list) {
        return inherited.variables().valuesOf(list);
    }
}
