package dev.failpath.host;

import dev.failpath.consequence.FailureTerms;
import dev.failpath.source.Note;
import dev.failpath.source.Span;
import org.jspecify.annotations.Nullable;

/** What follows when a host's script fails, succeeds or never ends. Each {@link Note} is the last of a failure path. */
public interface FailurePolicy {
    /** A setting of the host, such as {@code on_failure = continue}. {@code removal} tells the user how to undo it. */
    record Setting(String name, Span span, String removal) {
        public Setting(String name, Span span) {
            this(name, span, "Remove `" + name + "`");
        }
    }

    /** The setting with which the author asks to ignore the script's failure. Null if there is none. */
    @Nullable
    Setting errorsIgnoredBy();

    /** The setting with which the author asks for retries that the host will not make. Null if there is none. */
    @Nullable
    Setting retriesAskedBy();

    /** Whether the host itself runs a failed script again, so that a command needs no retry of its own. */
    default boolean retries() {
        return false;
    }

    /** Whether the host stops a script that runs for too long, so that a wait needs no limit of its own. */
    default boolean limitsTime() {
        return false;
    }

    /** What each kind of failure comes to. */
    FailureTerms terms();

    /** The word for the run that the host is part of, such as "apply" or "destroy". */
    String runName();

    Note afterFailure();

    /** What follows when the script exits with status 0, though some of its work is not done. */
    Note afterFalseSuccess();

    Note afterHang();

    default boolean ignoresErrors() {
        return terms().ignoresErrors();
    }

    default boolean isCleanup() {
        return terms().isCleanup();
    }
}
