package dev.failpath.rule.script;

import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import java.util.function.Consumer;

public final class BrokenQuoting extends ScriptRule {
    public BrokenQuoting() {
        super("broken-quoting", Severity.WARNING, "The shell gets other words than the author meant");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {}
}
