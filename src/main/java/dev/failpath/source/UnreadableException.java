package dev.failpath.source;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file cannot be read. The message completes the sentence "it ...". */
public final class UnreadableException extends Exception {
    private static final long serialVersionUID = 1L;

    private final boolean missing;
    private final transient @Nullable Path linkTarget;

    public UnreadableException(String reason) {
        this(reason, false, null);
    }

    private UnreadableException(String reason, boolean missing, @Nullable Path linkTarget) {
        super(reason, null, false, false);
        this.missing = missing;
        this.linkTarget = linkTarget;
    }

    public static UnreadableException missing() {
        return new UnreadableException("does not exist", true, null);
    }

    static UnreadableException outside() {
        return new UnreadableException("lies outside the project");
    }

    static UnreadableException dangling(Path link, Path written) {
        return new UnreadableException(
                "is a link to `" + written + "`, which leads to no file",
                false,
                link.resolveSibling(written).normalize());
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    public boolean isMissing() {
        return missing;
    }

    @Nullable
    Path linkTarget() {
        return linkTarget;
    }
}
