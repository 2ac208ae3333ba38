package dev.failpath.host;

import dev.failpath.consequence.FailureTerms;
import dev.failpath.source.Note;
import org.jspecify.annotations.Nullable;

/** A failure policy whose answers are all known when the host is made. */
public record StatedFailurePolicy(
        FailureTerms terms,
        String runName,
        Note afterFailure,
        Note afterFalseSuccess,
        Note afterHang,
        FailurePolicy.@Nullable Setting errorsIgnoredBy,
        boolean retries,
        boolean limitsTime)
        implements FailurePolicy {
    @Override
    public FailurePolicy.@Nullable Setting retriesAskedBy() {
        return null;
    }
}
