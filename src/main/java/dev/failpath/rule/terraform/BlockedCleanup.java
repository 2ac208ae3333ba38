package dev.failpath.rule.terraform;

import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.LostWork;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Cause;
import dev.failpath.source.Note;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ProvisionerHost;
import dev.failpath.terraform.revision.CleanupNeeds;
import dev.failpath.terraform.revision.ValueSource;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

public final class BlockedCleanup extends TerraformRule {
    public BlockedCleanup() {
        super("blocked-cleanup", Severity.WARNING, "A cleanup needs something that is gone by the time it runs");
    }

    @Override
    public Consequence consequence() {
        return Consequence.STUCK;
    }

    @Override
    public void visitAnalysis(ModuleAnalysis analysis, Consumer<Finding> report) {
        CleanupNeeds needs = new CleanupNeeds(analysis);
        needs.expiredTokens().forEach(token -> report.accept(finding(token)));
        needs.missingFiles().forEach(file -> report.accept(finding(file)));
    }

    private Finding finding(CleanupNeeds.ExpiredToken expired) {
        ValueSource.ObjectAttribute token = expired.token();
        Finding finding = Finding.of(
                        this,
                        expired.use(),
                        "The cleanup uses a stored `" + token.object().address() + "." + token.name()
                                + "`, which has expired by then",
                        "Let the cleanup's command fetch a new token, and store only what says where to get it.")
                .withRelated(List.of(new Note(token.at(), "The token is read here")));
        boolean hidesFailure = !expired.cleanup().lostWork(LostWork.Kind.MASKED).isEmpty();
        return blocking(
                finding,
                expired.cleanup(),
                !hidesFailure,
                List.of(
                        new Note(token.at(), "An apply stores the token in the state"),
                        new Note(
                                expired.use(),
                                "At destroy time `self` gives that old token, and the service refuses it")));
    }

    private Finding finding(CleanupNeeds.MissingFile missing) {
        Invocation command = missing.failure().command();
        Finding finding = Finding.of(
                        this,
                        command.span(),
                        "The cleanup needs `" + Secrets.BUILT_IN.forMessage(missing.path())
                                + "`, which only a create step has made",
                        "Make or fetch the file again at the start of the cleanup, or store what it holds in the resource and read that from `self`.")
                .withCause(new Cause.At(missing.maker().span()))
                .withRelated(List.of(
                        new Note(missing.maker().span(), "The file is made here"),
                        new Note(missing.cleanup().provisioner().header(), "The cleanup that needs it")));
        return blocking(
                finding,
                missing.cleanup(),
                missing.failure().alwaysFailsScript(),
                List.of(
                        new Note(missing.maker().span(), "The file is made on the machine that creates the resource"),
                        new Note(
                                command.span(),
                                "The destroy runs on another machine or in a fresh checkout, where the file is missing")));
    }

    /** A cleanup with {@code on_failure = continue} is best effort on purpose. */
    private static Finding blocking(Finding finding, ProvisionerHost cleanup, boolean failsScript, List<Note> causes) {
        boolean isBestEffort = cleanup.provisioner().errorsIgnoredBy() != null;
        boolean isStuck = failsScript && !isBestEffort;
        Note outcome = new Note(
                cleanup.provisioner().header(),
                isStuck
                        ? "The cleanup fails on every attempt, so the resource can be neither destroyed nor replaced"
                        : "The destroy goes on, and the cleanup's work is never done");
        return finding.inHost(cleanup.provisioner())
                .withConsequence(isStuck ? Consequence.STUCK : Consequence.LEAKS)
                .noteIf(isBestEffort)
                .withPath(Stream.concat(causes.stream(), Stream.of(outcome)).toList());
    }
}
