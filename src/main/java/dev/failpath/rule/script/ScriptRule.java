package dev.failpath.rule.script;

import dev.failpath.rule.HostVisitor;
import dev.failpath.rule.Rule;
import dev.failpath.rule.Severity;

/** A rule about what a script does. It sees every script host, of whatever kind. */
public abstract class ScriptRule extends Rule implements HostVisitor {
    protected ScriptRule(String id, Severity defaultSeverity, String summary) {
        super(id, defaultSeverity, summary);
    }
}
