package dev.failpath.packer;

import dev.failpath.consequence.FailureTerms;
import dev.failpath.hcl.Attribute;
import dev.failpath.host.FailurePolicy;
import dev.failpath.host.RerunPolicy;
import dev.failpath.source.Note;
import dev.failpath.source.Text;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What Packer does when a step fails, succeeds or never ends. */
record StepPolicy(Step step, Arguments arguments) implements FailurePolicy {
    /** The status that Packer gives a script whose connection has dropped. */
    static final String DISCONNECTED = "2300218";

    private static final Pattern ZERO = Pattern.compile("[0.]*+[a-z]*+");

    /** A status that failures have, and that {@code valid_exit_codes} accepts, is an ignored error too. Most failures have status 1. */
    @Override
    public @Nullable Setting errorsIgnoredBy() {
        // The build has failed by the time of a cleanup, so there is no success to prevent.
        return step.isCleanup() ? null : ignoring();
    }

    private @Nullable Setting ignoring() {
        Attribute argument = arguments.isTrue("continue_on_error")
                ? arguments.attribute("continue_on_error")
                : validExitCodes().containsAll(List.of("0", "1")) ? arguments.attribute("valid_exit_codes") : null;
        return argument == null ? null : new Setting(argument.name(), argument.span());
    }

    List<String> validExitCodes() {
        return arguments.texts("valid_exit_codes").stream().map(Text::chars).toList();
    }

    @Override
    public @Nullable Setting retriesAskedBy() {
        return null;
    }

    @Override
    public boolean retries() {
        return mayBeSet("max_retries");
    }

    /** Whether a failed step is known to run again on the same machine. */
    boolean isSureToRetry() {
        return retries() && arguments.chars("max_retries").matches("\\d+");
    }

    /** Packer applies only one of {@code pause_before} and {@code timeout}, and the pause wins. */
    @Override
    public boolean limitsTime() {
        return mayBeSet("timeout") && !pauses();
    }

    private boolean pauses() {
        return mayBeSet("pause_before") && arguments.chars("pause_before").indexOf(Text.HOLE) < 0;
    }

    private boolean mayBeSet(String amount) {
        return !ZERO.matcher(arguments.chars(amount)).matches();
    }

    boolean expectsDisconnect() {
        return arguments.mayBeTrue("expect_disconnect") || validExitCodes().contains(DISCONNECTED);
    }

    @Override
    public FailureTerms terms() {
        return new FailureTerms(step.isCleanup(), ignoring() != null, FailureTerms.Rerun.CHEAP);
    }

    /** Every build has a new machine, so there only an attempt can meet what another has left. */
    @Override
    public String runName() {
        return isSureToRetry() && !step.isLocal() && ignoring() == null ? "attempt" : "build";
    }

    RerunPolicy rerunPolicy() {
        Attribute retries = isSureToRetry() ? arguments.attribute("max_retries") : null;
        return new RerunPolicy(
                retries != null || step.isLocal(),
                retries != null
                        ? new Note(
                                retries.span(),
                                "A later command fails, and `max_retries` starts the step again from its first script, on the same machine")
                        : new Note(
                                step.header(), "The next build runs the step again, on the machine that runs Packer"),
                null);
    }

    @Override
    public Note afterFailure() {
        Setting ignoring = ignoring();
        return new Note(
                step.header(),
                ignoring != null
                        ? "`" + ignoring.name() + "` hides the error, and the work stays undone"
                        : step.isCleanup()
                                ? "The cleanup stops there, and the build has failed already"
                                : step.isPostProcessor()
                                        ? "The build fails, after all its provisioners have run"
                                        : (retries() ? "If every attempt fails, the" : "The")
                                                + " build fails, and Packer skips the later steps and makes no image");
    }

    @Override
    public Note afterFalseSuccess() {
        return new Note(
                step.header(),
                step.isCleanup()
                        ? "Packer reports no error of the cleanup, and what it should have done stays undone"
                        : step.isLocal()
                                ? "Unless a later step fails, Packer reports a successful build"
                                : "Unless a later step fails, Packer makes the image without that work, and every machine that starts from it lacks it");
    }

    @Override
    public Note afterHang() {
        Attribute pause = mayBeSet("timeout") && pauses() ? arguments.attribute("pause_before") : null;
        return pause != null
                ? new Note(
                        pause.span(), "`pause_before` turns `timeout` off, so the build hangs until someone kills it")
                : new Note(
                        step.header(),
                        limitsTime()
                                ? "The step waits until `timeout` cancels it, and the build fails"
                                : "The step has no `timeout`, so the build hangs until someone kills it");
    }
}
