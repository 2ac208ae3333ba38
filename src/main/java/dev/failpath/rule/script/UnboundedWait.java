package dev.failpath.rule.script;

import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.function.Consumer;

public final class UnboundedWait extends Rule {
    public UnboundedWait() {
        super("unbounded-wait", Severity.WARNING, "A wait or retry loop has no limit");
    }

    @Override
    public void visitProvisioner(AnalysedStep step, Consumer<Finding> report) {
        Provisioner provisioner = step.provisioner();
        for (Trace.UnboundedLoop wait : step.trace().unboundedLoops()) {
            ScriptLocation loop = wait.loop();
            report.accept(
                    Finding.of(
                                    this,
                                    loop.span(),
                                    "This loop waits for ever if what it waits for never comes",
                                    "Count the rounds, and give up: `n=$((n + 1)); [ \"$n\" -lt 60 ] || exit 1`. Or run the loop under `timeout`.")
                            .withSeverity(wait.forProcessToEnd() ? Severity.NOTE : Severity.WARNING)
                            .in(provisioner)
                            .withCause(Causes.scriptOrSameWait(step, loop))
                            .withPath(
                                    FailurePaths.from(
                                            provisioner,
                                            loop,
                                            new Note(
                                                    loop.span(),
                                                    "The check keeps failing, and no count or clock ends the loop"),
                                            new Note(
                                                    provisioner.header(),
                                                    "A provisioner has no time limit, so the run hangs, and holds the state's lock, until someone kills it"))));
        }
    }
}
