package dev.failpath.rule;

import dev.failpath.flow.Place;
import dev.failpath.source.Span;
import dev.failpath.terraform.Provisioner;
import java.util.ArrayList;
import java.util.List;

/** The steps that the failure paths of several rules share. */
final class FailurePaths {
    private FailurePaths() {}

    /** From the provisioner to a place that was written outside it, and then the given steps. */
    static List<Note> from(Provisioner provisioner, Place command, Note... steps) {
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

    static Note stepFails(Provisioner provisioner) {
        String resource = "`" + provisioner.address() + "`";
        if (provisioner.continuesOnFailure()) {
            return new Note(provisioner.header(), "`on_failure = continue` hides the error, and the work stays undone");
        }
        return new Note(
                provisioner.header(),
                provisioner.atDestroy()
                        ? "The destroy stops, and " + resource + " stays with all that it depends on"
                        : "The apply fails, " + resource + " is tainted, and what depends on it is skipped");
    }

    static Note stepSucceeds(Provisioner provisioner) {
        String resource = "`" + provisioner.address() + "`";
        return new Note(
                provisioner.header(),
                provisioner.atDestroy()
                        ? "Terraform destroys " + resource + ", and the cleanup never runs again"
                        : "Terraform records " + resource + " as created, and no later apply runs the step again");
    }
}
