package dev.failpath.rule.script;

import dev.failpath.consequence.Consequence;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.source.Cause;
import java.util.function.Consumer;

public final class SecretInCommand extends ScriptRule {
    public SecretInCommand() {
        super("secret-in-command", Severity.WARNING, "A sensitive value is spliced into a local-exec command");
    }

    @Override
    public Consequence consequence() {
        return Consequence.LEAKS;
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        for (ScriptAnalysis.PrintedSecret secret : host.analysis().printedSecrets()) {
            report.accept(Finding.of(
                            this, secret.span(), "This sensitive value is printed if the command fails", secret.help())
                    .inHost(host.declaration())
                    .withCause(new Cause.At(host.declaration().header()))
                    .withPath(secret.path()));
        }
    }
}
