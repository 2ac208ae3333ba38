package dev.failpath.rule;

import java.util.function.Consumer;
import dev.failpath.host.ScriptHost;
/** A rule that looks at every script host, of whatever kind. */
public interface HostVisitor {
    void visitHost(ScriptHost host, Consumer<Finding> report);
}
