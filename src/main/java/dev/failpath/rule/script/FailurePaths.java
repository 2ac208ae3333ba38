package dev.failpath.rule.script;

import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.graph.GraphConsequences;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.ArrayList;
import java.util.List;

/** The steps that the failure paths of several rules share. */
public final class FailurePaths {
    private FailurePaths() {}

    /** From the provisioner to a place that was written outside it, and then the given steps. */
    static List<Note> from(Provisioner provisioner, ScriptLocation command, Note... steps) {
        List<Note> path = new ArrayList<>();
        Span header = provisioner.header();
        boolean inside = header.file().equals(command.span().file())
                && provisioner.arguments().stream()
                        .map(argument -> argument.span())
                        .anyMatch(span -> span.start() <= command.span().start()
                                && command.span().start() < span.end());
        if (!inside) {
            path.add(new Note(header, "`" + provisioner.address() + "` runs this provisioner"));
        }
        command.callers().forEach(call -> path.add(new Note(call, "It runs this script")));
        path.addAll(List.of(steps));
        return path;
    }

    /** What a failed step does to its resource and to those around it. */
    static Note stepFails(AnalysedStep step) {
        Provisioner provisioner = step.provisioner();
        if (provisioner.continuesOnFailure() || provisioner.atDestroy()) {
            return stepFails(provisioner);
        }
        GraphConsequences consequences = step.consequences().get();
        String next = Lifecycle.of(step.resource().body()).preventsDestroy()
                ? ". With `prevent_destroy`, every later plan fails"
                : step.resource().hasDestroyProvisioner()
                        ? ". The next apply replaces it without its destroy steps"
                        : "";
        return new Note(
                provisioner.header(),
                "The apply fails" + (consequences.dependents().get().isEmpty() ? " and " : ", ") + name(provisioner)
                        + " is tainted" + dependents(consequences, ", and it skips ") + next);
    }

    public static Note stepFails(Provisioner provisioner) {
        if (provisioner.continuesOnFailure()) {
            return new Note(provisioner.header(), "`on_failure = continue` hides the error, and the work stays undone");
        }
        return new Note(
                provisioner.header(),
                provisioner.atDestroy()
                        ? "The destroy stops, and " + name(provisioner) + " stays with all that it depends on"
                        : "The apply fails, " + name(provisioner) + " is tainted, and what depends on it is skipped");
    }

    static Note stepSucceeds(AnalysedStep step) {
        Provisioner provisioner = step.provisioner();
        if (provisioner.atDestroy()) {
            return new Note(
                    provisioner.header(),
                    "Terraform destroys " + name(provisioner) + ", and what the step should have cleaned up stays");
        }
        GraphConsequences consequences = step.consequences().get();
        boolean isLast = step.resource().provisioners().stream()
                .noneMatch(other -> other.index() > provisioner.index() && !other.atDestroy());
        return new Note(
                provisioner.header(),
                (isLast ? "" : "Unless a later step fails, ") + "Terraform records " + name(provisioner) + " as created"
                        + dependents(consequences, ", goes on to ")
                        + (consequences.replacedOnEveryApply()
                                ? ", and reports success"
                                : ", and no later apply runs the step again"));
    }

    private static String dependents(GraphConsequences consequences, String lead) {
        List<String> all = consequences.dependents().get();
        String and = all.size() < GraphConsequences.MOST_DEPENDENTS ? " and " : " and at least ";
        return all.isEmpty()
                ? ""
                : lead + "`" + all.get(0) + "`" + (all.size() > 1 ? and + (all.size() - 1) + " more" : "");
    }

    private static String name(Provisioner provisioner) {
        return "`" + provisioner.address() + "`";
    }
}
