package dev.failpath.harness.script;

import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.FailureTerms;
import dev.failpath.consequence.RerunProblem;
import dev.failpath.consequence.RerunSearch;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Unread;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.HostDeclaration;
import dev.failpath.host.HostDefect;
import dev.failpath.host.Race;
import dev.failpath.host.RerunPolicy;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptEditor;
import dev.failpath.host.ScriptHost;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.yaml.Yaml;
import java.util.List;
import java.util.Map;

/** A ShellScript or a Run step as a script host, under the failure strategy of one pipeline that uses it. */
public final class StepHost implements ScriptHost {
    private final StepScript script;
    private final HostDeclaration declaration;
    private final StepPolicy policy;
    private final StepRuns runs;
    private final FailurePolicy failurePolicy;
    private final ScriptAnalysis analysis;
    private final StepEditor editor;

    StepHost(StepScript script, HostDeclaration declaration, StepPolicy policy, StepRuns runs) {
        this.script = script;
        this.declaration = declaration;
        this.policy = policy;
        this.runs = runs;
        this.failurePolicy =
                policy.failurePolicy(declaration.header(), script.outputs().isPresent());
        this.analysis = analysisOf(runs, policy, script.span());
        this.editor = new StepEditor(
                script,
                script.value() instanceof Yaml.Scalar scalar ? script.textOf(scalar) : Text.of("", script.span()));
    }

    /** Only a retry counts as a rerun. A new execution may get another delegate, and always gets a new workspace. */
    private static ScriptAnalysis analysisOf(StepRuns runs, StepPolicy policy, Span at) {
        boolean isRerun = policy.isRerunByGroup() || policy.retry().isPresent();
        List<RerunProblem> problems = !isRerun
                ? List.of()
                : policy.isRerunByGroup()
                        ? runs.rerunProblems()
                        : runs.retryProblems().stream()
                                .map(StepRuns.RetryProblem::problem)
                                .toList();
        return new ScriptAnalysis(
                        runs.trace(),
                        new ScriptAnalysis.Reruns(problems, Map.of(), Consequence.RECOVERS),
                        List.of(),
                        new ScriptAnalysis.NewTargets(Race.within(runs.trace()), Map.of()),
                        false,
                        Map::of)
                .withUnread(
                        isRerun && runs.isCutShort() ? List.of(Unread.pastLimit(RerunSearch.TOO_MANY, at)) : List.of());
    }

    public StepScript script() {
        return script;
    }

    public StepPolicy policy() {
        return policy;
    }

    public StepRuns runs() {
        return runs;
    }

    /** Whether the YAML around the script is sure to survive the edit. */
    public boolean allows(Edit edit) {
        return editor.allows(edit);
    }

    @Override
    public HostDeclaration declaration() {
        return declaration;
    }

    @Override
    public Span owner() {
        return declaration.header();
    }

    @Override
    public ScriptAnalysis analysis() {
        return analysis;
    }

    @Override
    public FailurePolicy failurePolicy() {
        return failurePolicy;
    }

    @Override
    public RerunPolicy rerunPolicy() {
        return policy.rerunPolicy(declaration.header());
    }

    @Override
    public ScriptEditor editor() {
        return editor;
    }

    @Override
    public boolean runsOverConnection() {
        return false;
    }

    @Override
    public boolean hasOtherWork() {
        return false;
    }

    @Override
    public List<HostDefect> defects() {
        return runs.defects();
    }

    /** Pipelines have many optional steps, such as notifications, and {@code Ignore} is the usual way to say so. */
    @Override
    public boolean isUnreadWorkCritical() {
        return false;
    }

    /** The step's timeout turns a script that never ends into an ordinary failure. */
    @Override
    public Consequence consequenceOf(Failure failure) {
        Consequence consequence = ScriptHost.super.consequenceOf(failure);
        FailureTerms terms = policy.terms();
        return consequence != Consequence.HANGS
                ? consequence
                : terms.ignoresErrors() ? terms.ofLostWork() : Consequence.RECOVERS;
    }
}
