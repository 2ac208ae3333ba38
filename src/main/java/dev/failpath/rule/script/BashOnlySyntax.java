package dev.failpath.rule.script;

import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;
import dev.failpath.shell.Bashism;
import dev.failpath.source.Note;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.function.Consumer;

public final class BashOnlySyntax extends Rule {
    public BashOnlySyntax() {
        super("bashism", Severity.WARNING, "Syntax that only bash has runs under /bin/sh");
    }

    @Override
    public void visitProvisioner(AnalysedStep step, Consumer<Finding> report) {
        Provisioner provisioner = step.provisioner();
        ScriptFixes fixes = new ScriptFixes(step);
        for (Trace.BashismUse misread : step.trace().bashisms()) {
            Bashism bashism = misread.bashism();
            String portable = bashism.portable().isEmpty() ? "" : " Or use " + bashism.portable() + ".";
            report.accept(Finding.of(
                            this,
                            bashism.span(),
                            bashism.name() + " needs bash, and this script runs under /bin/sh"
                                    + (step.shIsBash() ? ", which seems to be bash on this host" : ""),
                            switchToBash(provisioner, misread.location()) + portable)
                    .withSeverity(step.shIsBash() ? Severity.NOTE : Severity.WARNING)
                    .in(provisioner)
                    .fixedBy(fixes.runUnderBash(misread.location()))
                    .withCause(Causes.script(step, misread.location()))
                    .withPath(FailurePaths.from(
                            provisioner,
                            misread.location(),
                            new Note(
                                    bashism.span(),
                                    "On Debian and Ubuntu /bin/sh is dash, which " + bashism.underDash()))));
        }
    }

    private static String switchToBash(Provisioner provisioner, ScriptLocation place) {
        if (!place.callers().isEmpty()
                || (provisioner.argument("command") == null && provisioner.argument("inline") == null)) {
            return "Start the file with `#!/bin/bash`, and run it by its path or with `bash`.";
        }
        return provisioner.type().equals(Provisioner.LOCAL_EXEC)
                ? "Run it under bash, with `interpreter = [\"bash\", \"-c\"]`."
                : "Run it under bash: make `#!/bin/bash` the very first line of `inline`.";
    }
}
