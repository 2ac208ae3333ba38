package dev.failpath.rule.script;

import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import java.util.function.Consumer;

public final class InteractiveCommand extends ScriptRule {
    public InteractiveCommand() {
        super("interactive-command", Severity.WARNING, "A command waits for an answer that nobody gives");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {}
}
