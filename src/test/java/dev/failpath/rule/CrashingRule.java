package dev.failpath.rule;

import dev.failpath.terraform.provision.AnalysedStep;
import java.util.function.Consumer;

/** Stands for a fault in failpath, which only a resource of this name sets off. */
public final class CrashingRule extends Rule {
    public CrashingRule() {
        super("crashing", Severity.ERROR, "");
    }

    @Override
    public void visitProvisioner(AnalysedStep step, Consumer<Finding> report) {
        if (step.resource().address().endsWith(".crash")) {
            throw new IllegalStateException("hunter2");
        }
    }
}
