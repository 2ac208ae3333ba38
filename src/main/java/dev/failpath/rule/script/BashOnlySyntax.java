package dev.failpath.rule.script;

import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.rule.script.fix.ScriptFixes;
import dev.failpath.shell.Bashism;
import dev.failpath.source.Note;
import java.util.function.Consumer;

public final class BashOnlySyntax extends ScriptRule {
    public BashOnlySyntax() {
        super("bashism", Severity.WARNING, "Syntax that only bash has runs under /bin/sh");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        ScriptFixes fixes = new ScriptFixes(host);
        for (Trace.BashismUse use : host.trace().bashisms()) {
            Bashism bashism = use.bashism();
            String portable = bashism.portable().isEmpty() ? "" : " Or use " + bashism.portable() + ".";
            report.accept(Finding.of(
                            this,
                            bashism.span(),
                            bashism.name() + " needs bash, and this script runs under /bin/sh"
                                    + (host.analysis().shIsBash() ? ", which seems to be bash on this host" : ""),
                            switchToBash(host, use.location()) + portable)
                    .withConsequence(
                            bashism.underDash().stopsScript()
                                    ? host.failurePolicy().terms().ofLastingFault()
                                    : host.failurePolicy().terms().ofLostWork())
                    .noteIf(host.analysis().shIsBash())
                    .inHost(host.declaration())
                    .withFix(fixes.runUnderBash(use.location()))
                    .withCause(Causes.script(host, use.location()))
                    .withPath(FailurePaths.from(
                            host,
                            use.location(),
                            new Note(
                                    bashism.span(),
                                    "On Debian and Ubuntu /bin/sh is dash, which "
                                            + bashism.underDash().text()))));
        }
    }

    private static String switchToBash(ScriptHost host, ScriptLocation location) {
        return host.editor()
                .bashAdvice()
                .filter(unused -> location.callers().isEmpty())
                .orElse("Start the file with `#!/bin/bash`, and run it by its path or with `bash`.");
    }
}
