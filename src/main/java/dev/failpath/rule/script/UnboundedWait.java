package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.consequence.Consequence;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import java.util.function.Consumer;

public final class UnboundedWait extends ScriptRule {
    public UnboundedWait() {
        super("unbounded-wait", Severity.WARNING, "A loop or a command waits without a limit");
    }

    @Override
    public Consequence consequence() {
        return Consequence.HANGS;
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        if (host.failurePolicy().limitsTime()) {
            return;
        }
        for (Hazard.EndlessWait wait : host.trace().hazards(Hazard.EndlessWait.class)) {
            Invocation command = wait.command();
            boolean mostlyEnds = command.behaviour().has(Behaviour.Trait.MOSTLY_ENDS);
            String name = "`" + command.label() + "`";
            report.accept(Finding.of(
                            this,
                            command.span(),
                            name + " waits without a limit",
                            command.behaviour().advice().waitFix())
                    .noteIf(mostlyEnds)
                    .inHost(host.declaration())
                    .withCause(Causes.sameCommand(host, command, mostlyEnds))
                    .withPath(FailurePaths.from(
                            host,
                            command.location(),
                            new Note(command.span(), "What " + name + " waits for does not come"),
                            host.failurePolicy().afterHang())));
        }
        for (Trace.UnboundedLoop wait : host.trace().unboundedLoops()) {
            ScriptLocation loop = wait.loop();
            report.accept(Finding.of(
                            this,
                            loop.span(),
                            "This loop waits for ever if what it waits for never comes",
                            "Count the rounds, and give up: put `n=0` before the loop, and `n=$((n + 1)); [ \"$n\" -lt 60 ] || exit 1` into it.")
                    .noteIf(wait.forProcessToEnd())
                    .inHost(host.declaration())
                    .withCause(Causes.scriptOrSameLoop(host, loop))
                    .withPath(FailurePaths.from(
                            host,
                            loop,
                            new Note(loop.span(), "The check keeps failing, and no count or clock ends the loop"),
                            host.failurePolicy().afterHang())));
        }
    }
}
