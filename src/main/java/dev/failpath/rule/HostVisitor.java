package dev.failpath.rule;

import dev.failpath.host.ScriptHost;
import java.util.function.Consumer;

/** A rule that looks at every script host, of whatever kind. */
public interface HostVisitor {
    void visitHost(ScriptHost host, Consumer<Finding> report);
}
