package dev.failpath.harness;

import dev.failpath.source.Span;
import dev.failpath.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A step, with all that it inherits. */
public final class PipelineStep {
    private final Yaml written;
    private final StepKind kind;
    private final InheritedSettings around;
    private final Span place;

    PipelineStep(Yaml written, StepKind kind, InheritedSettings around, Span place) {
        this.written = written;
        this.kind = kind;
        this.around = around;
        this.place = place;
    }

    Yaml written() {
        return written;
    }

    /** Its {@code type} key or, for a step from a step or group template, the place where that is used. */
    public Span place() {
        return place;
    }

    /** Its {@code type} key, be that in a template. */
    public Span origin() {
        return written.placeOf("type");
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

    /** An Apply on the way forward, which is what a rollback is there to undo. */
    public boolean isApply() {
        return is(StepKind.Role.APPLY) && section().isForward();
    }

    public Stage stage() {
        return around.stage();
    }

    public StepSection section() {
        return around.lane();
    }

    /** Those of the groups around it, outermost first, and then its own. */
    public List<RunCondition> runConditions() {
        return around.gates();
    }

    public RunPosition position() {
        return runConditions().get(runConditions().size() - 1).position();
    }

    public boolean isBefore(PipelineStep other) {
        return position().isBefore(other.position());
    }

    public boolean runsOn(RunCondition.Status status) {
        return runConditions().stream().anyMatch(gate -> gate.status() == status);
    }

    /** Whether it runs only once something has failed. */
    public boolean isForFailures() {
        return !section().isForward()
                || runsOn(RunCondition.Status.FAILURE)
                || stage().runCondition().status() == RunCondition.Status.FAILURE;
    }

    public FailureStrategies strategies() {
        return around.strategies();
    }

    /** The nearest list that is not empty. */
    public List<HarnessValue> selectors() {
        return around.selectors();
    }

    List<String> groups() {
        return around.groups();
    }

    boolean isFromTemplate() {
        return around.isFromTemplate();
    }

    /** Empty if it is missing. */
    HarnessValue writtenId() {
        Yaml spec = written.get("spec");
        return termOf((type().equals("TerraformCloudRun") ? spec.get("spec") : spec).get("provisionerIdentifier"));
    }

    /** A missing one is unknown, so that one fault gives one finding. */
    public HarnessValue provisionerId() {
        return writtenId().orElse(HarnessValue.UNKNOWN);
    }

    public boolean isSameStackAs(PipelineStep other) {
        return family() == other.family() && provisionerId().isSameAs(other.provisionerId());
    }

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

    /** Whether this Plan, wherever it stands, may be one that the other step can inherit. */
    public boolean mayPlanFor(PipelineStep heir) {
        return is(StepKind.Role.PLAN)
                && mayMatch(heir)
                && !usesCloudCli()
                && termOf(configuration().get("command"))
                        .orElse(HarnessValue.UNKNOWN)
                        .mayBe(heir.is(StepKind.Role.APPLY) ? "Apply" : "Destroy");
    }

    /** How it will run its tool: the timeout, {@code skipRefreshCommand} and the command flags, as far as they are set. */
    public List<String> options() {
        Yaml settings = is(StepKind.Role.ROLLBACK) ? written.get("spec") : configuration();
        List<String> options = new ArrayList<>();
        if (termOf(settings.get("skipRefreshCommand")).text().equals("true")) {
            options.add("without a refresh");
        }
        settings.get("commandFlags")
                .items()
                .forEach(flag -> options.add(
                        "with flags for " + flag.get("commandType").text().toLowerCase(Locale.ROOT)));
        return options;
    }

    /** The engine allows ten hours where none is written. */
    public String timeout() {
        return termOf(written.get("timeout")).orElse("10h").text();
    }

    HarnessValue termOf(Yaml value) {
        return around.variables().termOf(value);
    }

    List<HarnessValue> termsOf(Yaml list) {
        return around.variables().termsOf(list);
    }
}
