package dev.failpath.terragrunt;

import dev.failpath.consequence.FailureTerms;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.RerunPolicy;
import dev.failpath.host.StatedFailurePolicy;
import dev.failpath.source.Note;
import java.util.Optional;
import java.util.Set;

/** What Terragrunt does when a hook fails during one command, such as {@code apply}, and when the hook runs again. */
record HookPolicy(Hook hook, String command, ErrorRules errors) {
    /** Nothing excuses or repeats an error hook alone, since the run has failed before it starts. */
    private Optional<ErrorRules.Rule> ignoring() {
        return errors.ignoringHooks().filter(rule -> hook.kind() != Hook.Kind.ERROR);
    }

    boolean ignoresErrors() {
        return ignoring().isPresent();
    }

    /** The {@code ignore} block is reported by itself, so the policy names no setting. */
    FailurePolicy onFailure() {
        return new StatedFailurePolicy(
                new FailureTerms(command.equals("destroy"), ignoresErrors(), FailureTerms.Rerun.CHEAP),
                runName(),
                afterFailure(),
                note(
                        switch (hook.kind()) {
                            case BEFORE -> "Terragrunt takes the hook for a success, and goes on with the " + runName();
                            case AFTER -> "Terragrunt takes the hook for a success, and exits with status 0";
                            case ERROR ->
                                "Terragrunt reports only the first error, and not that the hook's work is undone";
                        }),
                note("A hook has no time limit, so the run hangs until someone kills it"),
                null,
                hook.kind() != Hook.Kind.ERROR && errors.retryingHooks().isPresent(),
                false);
    }

    Note afterFailure() {
        return ignoring()
                .map(rule -> new Note(
                        rule.at(),
                        "This ignores the error, and Terragrunt exits with status 0"
                                + (hook.kind() == Hook.Kind.BEFORE ? " without running Terraform" : "")))
                .orElse(note(
                        switch (hook.kind()) {
                            case BEFORE -> "The hook fails, so Terragrunt skips Terraform and fails";
                            case AFTER -> "The hook fails, and so does Terragrunt, though Terraform has already run";
                            case ERROR -> "The hook fails, and its work stays undone";
                        }));
    }

    RerunPolicy onRerun() {
        String when = hook.kind() == Hook.Kind.ERROR
                ? "The hook runs again on each failure that it matches"
                : "The hook runs again on every " + runName()
                        + (command.equals("apply") ? ", even one with no changes" : "");
        return new RerunPolicy(
                !runsOnce(command),
                note(when + (errors.retries().isEmpty() ? "" : ", and on each attempt of a `retry`")),
                null);
    }

    /** A hook for the download of {@code source} runs only when that is fetched into a new folder. */
    static boolean runsOnce(String command) {
        return command.equals("init-from-module");
    }

    private String runName() {
        return Set.of("apply", "plan", "destroy", "init").contains(command) ? command : "run";
    }

    private Note note(String text) {
        return new Note(hook.block().header(), text);
    }
}
