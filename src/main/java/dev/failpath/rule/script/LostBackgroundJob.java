package dev.failpath.rule.script;

import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import java.util.function.Consumer;

public final class LostBackgroundJob extends ScriptRule {
    public LostBackgroundJob() {
        super("lost-background-job", Severity.WARNING, "A job is killed when the step ends, or holds the step open");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {}
}
