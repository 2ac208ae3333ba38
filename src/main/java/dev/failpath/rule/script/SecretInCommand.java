package dev.failpath.rule.script;

import dev.failpath.consequence.Consequence;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.host.HostKind;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import java.util.function.Consumer;

public final class SecretInCommand extends ScriptRule {
    public SecretInCommand() {
        super(
                "secret-in-command",
                Severity.WARNING,
                "A secret is spliced into a local-exec command, or printed by set -x");
    }

    @Override
    public Consequence consequence() {
        return Consequence.LEAKS;
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        for (Hazard.TracedSecret secret : host.trace().hazards(Hazard.TracedSecret.class)) {
            Span at = secret.location().span();
            report.accept(Finding.of(
                            this,
                            at,
                            "`set -x` prints the value of `" + secret.variable() + "`",
                            "Turn tracing off, or put `set +x` before the commands that use the variable.")
                    .inHost(host.declaration())
                    .withCause(Causes.script(host, secret.location()))
                    .withPath(FailurePaths.from(
                            host,
                            secret.location(),
                            new Note(at, "The shell prints the command with the value filled in"),
                            new Note(
                                    host.declaration().header(),
                                    host.declaration().hostKind() == HostKind.PROVISIONER
                                            ? "If the step fails, its error quotes that output, whatever `sensitive` and `quiet` say"
                                            : "That output goes into a log, where others can read it"))));
        }
        for (ScriptAnalysis.PrintedSecret secret : host.analysis().printedSecrets()) {
            report.accept(Finding.of(
                            this, secret.span(), "This sensitive value is printed if the command fails", secret.help())
                    .inHost(host.declaration())
                    .withCause(new Cause.At(host.declaration().header()))
                    .withPath(secret.path()));
        }
    }
}
