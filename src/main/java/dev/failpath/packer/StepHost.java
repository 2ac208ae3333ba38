package dev.failpath.packer;

import dev.failpath.host.HostDeclaration;
import dev.failpath.host.HostDefect;
import dev.failpath.host.RerunPolicy;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.host.ScriptEditor;
import dev.failpath.host.ScriptHost;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Optional;

/** A step of a build as a script host, over all the build's sources and the sides of its unknown conditions. */
record StepHost(
        HostDeclaration declaration,
        Span owner,
        ScriptAnalysis analysis,
        StepPolicy failurePolicy,
        boolean runsOverConnection,
        List<HostDefect> defects,
        boolean isOneOfMany)
        implements ScriptHost {
    @Override
    public RerunPolicy rerunPolicy() {
        return failurePolicy.rerunPolicy();
    }

    @Override
    public ScriptEditor editor() {
        return new StepEditor(failurePolicy.step());
    }

    @Override
    public boolean hasOtherWork() {
        return failurePolicy.step().kind() == Step.Kind.FILE;
    }

    @Override
    public Optional<String> rebootHelp() {
        return Optional.of(
                "Make the reboot the last command of its step, and set `expect_disconnect = true` there. Give the next step a `pause_before`.");
    }
}
