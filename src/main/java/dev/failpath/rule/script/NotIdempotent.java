package dev.failpath.rule.script;

import dev.failpath.command.Behaviour;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Severity;
import dev.failpath.source.Note;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

public final class NotIdempotent extends ScriptRule {
    public NotIdempotent() {
        super(
                "not-idempotent",
                Severity.WARNING,
                "Running the step again on the same target fails or repeats an effect");
    }

    @Override
    public void visitHost(ScriptHost host, Consumer<Finding> report) {
        if (!host.rerunPolicy().reusesMachine()) {
            return;
        }
        for (RerunConflict conflict : host.analysis().rerunConflicts()) {
            if (!conflict.fails() || !host.failurePolicy().ignoresErrors()) {
                report.accept(finding(conflict, host));
            }
        }
    }

    private Finding finding(RerunConflict conflict, ScriptHost host) {
        Invocation command = conflict.command();
        String name = "`" + command.label() + "`";
        String fix = conflict.use().verb() == ObjectUse.Verb.COPIES
                ? ""
                : command.behaviour().advice().rerunFix();
        String run = host.failurePolicy().runName();

        String outcome =
                conflict.fails() ? name + " fails, and so does every later " + run : name + " does it once more";
        return Finding.of(this, command.span(), name + " " + conflict.explain(), fix.isEmpty() ? guard(conflict) : fix)
                .inHost(host.declaration())
                .withFix(fixOf(conflict))
                .withCause(Causes.scriptOrProgram(host, command))
                .withPath(FailurePaths.from(
                        host,
                        command.location(),
                        new Note(command.span(), name + " succeeds on the first run"),
                        host.rerunPolicy().cause(),
                        new Note(command.span(), outcome)));
    }

    /**
     * Offers no fix if the script tests the command's status: it may be a lock, which is meant to fail the second time.
     */
    private static Optional<Fix> fixOf(RerunConflict conflict) {
        Invocation command = conflict.command();
        return !conflict.fails() || conflict.isObserved()
                ? Optional.empty()
                : Fix.addingOption(
                                command,
                                Behaviour.Options::rerun,
                                "then succeeds where it fails today, so it no longer stops what follows")
                        .or(() -> Fix.addingOption(
                                command, Behaviour.Options::overwrite, "then overwrites or stops what is there"));
    }

    private static String guard(RerunConflict conflict) {
        return List.of(ObjectUse.Verb.DELETES, ObjectUse.Verb.NEEDS)
                        .contains(conflict.use().verb())
                ? "Run it only if " + conflict.objectName() + " is still there."
                : "Look first, and run it only if " + conflict.objectName() + " is not there yet.";
    }
}
