package dev.failpath.rule.script;

import dev.failpath.consequence.Consequence;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.function.Consumer;

public final class LostBackgroundJob extends ScriptRule {
    public LostBackgroundJob() {
        super("lost-background-job", Severity.WARNING, "A job is killed when the step ends, or holds the step open");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        for (Hazard.LostJob job : host.trace().hazards(Hazard.LostJob.class)) {
            Span at = job.location().span();
            String name = "`" + job.command().label() + "`";
            boolean holds = job.end() == Hazard.JobEnd.HOLDS_OUTPUT;
            Finding finding =
                    switch (job.end()) {
                        case HUNG_UP ->
                            Finding.of(
                                    this,
                                    at,
                                    name + " runs in the background, and is killed when the step ends",
                                    "To let it live on, write `nohup COMMAND >job.log 2>&1 &`, with `sleep 1` after it. To have it finished, remove the `&`.");
                        case HUNG_UP_EARLY ->
                            Finding.of(
                                    this,
                                    at,
                                    "The step usually ends before " + name + " is shielded from that, and kills it",
                                    "Put `sleep 1` after it.");
                        case HOLDS_OUTPUT ->
                            Finding.of(
                                    this,
                                    at,
                                    name + " runs in the background, and keeps the step open for as long as it runs",
                                    "Send its output elsewhere, with `>job.log 2>&1` before the `&`.");
                    };
            // Where the script goes on to other work, the job may be meant to last only as long as that.
            report.accept(finding.withConsequence(
                            holds
                                    ? Consequence.HANGS
                                    : host.failurePolicy().terms().ofLostWork())
                    .noteIf(!holds && job.workFollows())
                    .inHost(host.declaration())
                    .withCause(Causes.script(host, job.location()))
                    .withPath(FailurePaths.from(
                            host,
                            job.location(),
                            new Note(
                                    at,
                                    holds
                                            ? "The script ends, but the step reads its output until the job has closed that too"
                                            : "The script ends, its terminal closes, and the job gets a hangup signal"),
                            holds
                                    ? host.failurePolicy().afterHang()
                                    : host.failurePolicy().afterFalseSuccess())));
        }
    }
}
