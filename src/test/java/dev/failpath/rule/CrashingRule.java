package dev.failpath.rule;

import dev.failpath.host.ScriptHost;
import dev.failpath.rule.script.ScriptRule;
import java.util.function.Consumer;

/** Stands for a fault in failpath, which only a resource of this name sets off. */
public final class CrashingRule extends ScriptRule {
    public CrashingRule() {
        super("crashing", Severity.ERROR, "");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        if (host.declaration().address().endsWith(".crash")) {
            throw new IllegalStateException("hunter2");
        }
    }
}
