package dev.failpath.cli;

import dev.failpath.check.fix.PendingFixes;
import dev.failpath.check.fix.Rewrite;
import dev.failpath.check.ignore.PendingIgnores;
import dev.failpath.project.HostFiles;
import dev.failpath.report.FileNames;
import dev.failpath.report.findings.Diffs;
import dev.failpath.report.findings.Summary;
import dev.failpath.rule.Fix;
import dev.failpath.secret.Secrets;
import dev.failpath.source.AtomicFiles;
import dev.failpath.terraform.config.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Delivers the fixes or the ignore comments of a run, and says what they were. */
record FixOutput(Console console, Path workingFolder, Destination destination) {
    enum Destination {
        FILES,
        DIFF,
        /** The text came from standard input. The caller prints it, with or without a fix. */
        PIPE
    }
    /** Returns false if a file could not be saved. The other files are saved all the same. */
    boolean deliver(List<PendingFixes> repairs) throws IOException {
        List<Fix> fixes = new ArrayList<>();
        int files = 0;
        boolean isWhole = true;
        for (PendingFixes project : repairs) {
            fixes.addAll(project.fixes());
            for (Rewrite rewrite : project.rewrites()) {
                if (deliver(rewrite, project.secrets())) {
                    files++;
                } else {
                    isWhole = false;
                    fixes.removeIf(fix -> fix.edits().get(0).span().file().equals(rewrite.before()));
                }
            }
        }
        console.out().flush();
        repairs.stream()
                .flatMap(each -> each.hardLinked().stream())
                .forEach(file -> console.printError(workingFolder.relativize(file)
                        + " is left as it was: it has several hard links, and replacing it would part them"));
        console.printError((onlyPrints() ? "would apply " : "applied ") + Summary.counted(fixes.size(), "fix") + " in "
                + placeOf(files));
        if (!onlyPrints() && fixes.stream().anyMatch(FixOutput::mayReachTerraform)) {
            console.printError(
                    "read `terraform plan` before you apply: a trigger that holds or hashes an edited text replaces its resource");
        }
        if (!fixes.isEmpty() && repairs.stream().anyMatch(PendingFixes::editsBootScripts)) {
            console.printError("an edited boot script may replace or restart its machine at the next apply");
        }
        return isWhole;
    }

    /** Returns false if a file could not be saved. The other files are saved all the same. */
    boolean deliverIgnores(List<PendingIgnores> projects) throws IOException {
        long comments = 0;
        int files = 0;
        boolean isWhole = true;
        for (PendingIgnores project : projects) {
            for (Rewrite rewrite : project.rewrites()) {
                if (deliver(rewrite, project.secrets())) {
                    files++;
                    comments += project.comments().stream()
                            .filter(edit -> edit.span().file().equals(rewrite.before()))
                            .count();
                } else {
                    isWhole = false;
                }
            }
        }
        console.out().flush();
        // The comments have moved the lines, so the report that follows gives the places.
        projects.stream()
                .flatMap(project -> project.refused().stream())
                .map(refusal ->
                        "no comment for " + refusal.rule() + " in " + FileNames.relative(workingFolder, refusal.place())
                                + ": " + refusal.obstacle().text())
                .distinct()
                .forEach(console::printError);
        console.printError((onlyPrints() ? "would add " : "added ") + Summary.counted(comments, "ignore comment")
                + " in " + placeOf(files));
        return isWhole;
    }

    private boolean deliver(Rewrite rewrite, Secrets secrets) throws IOException {
        if (onlyPrints()) {
            print(rewrite, secrets);
        }
        return destination != Destination.FILES || save(rewrite);
    }

    private String placeOf(int files) {
        return destination == Destination.PIPE ? "the text on standard output" : Summary.counted(files, "file");
    }

    private boolean onlyPrints() {
        return destination == Destination.DIFF;
    }

    /** Terraform may read any script, but no file of Packer or Terragrunt. */
    private static boolean mayReachTerraform(Fix fix) {
        Path file = fix.edits().get(0).span().file().path();
        return Engine.isConfiguration(file) || !HostFiles.declaresHosts(file);
    }

    private void print(Rewrite rewrite, Secrets secrets) throws IOException {
        if (!Diffs.write(rewrite, secrets, workingFolder, console.out())) {
            console.printError(
                    "the diff of " + workingFolder.relativize(rewrite.before().path())
                            + " masks a secret in a line that changes, and so does not apply; run without --diff");
        }
    }

    private boolean save(Rewrite rewrite) {
        try {
            rewrite.save();
            return true;
        } catch (IOException unwritable) {
            console.printError("cannot edit "
                    + workingFolder.relativize(rewrite.before().path()) + ", which is left as it was: "
                    + AtomicFiles.reasonOf(unwritable));

            return false;
        }
    }
}
