package dev.failpath.rule.script;

import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import java.util.function.Consumer;

public final class NotReady extends ScriptRule {
    public NotReady() {
        super("not-ready", Severity.WARNING, "A new machine or service is used before anything has waited for it");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {}
}
