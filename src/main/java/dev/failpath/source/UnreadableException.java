package dev.failpath.source;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Thrown for a file that cannot be read. The message completes the sentence "it ...". */
public final class UnreadableException extends Exception {
    private static final long serialVersionUID = 1L;

    private final boolean missing;
    private final @Nullable String remedy;
    private final transient @Nullable Path linkTarget;

    public UnreadableException(String reason) {
        this(reason, false, null, null);
    }

    private UnreadableException(String reason, boolean missing, @Nullable String remedy, @Nullable Path linkTarget) {
        super(reason, null, false, false);
        this.missing = missing;
        this.remedy = remedy;
        this.linkTarget = linkTarget;
    }

    public static UnreadableException missing() {
        return new UnreadableException("does not exist", true, null, null);
    }

    static UnreadableException refused(String reason, String remedy) {
        return new UnreadableException(reason, false, remedy, null);
    }

    static UnreadableException outside() {
        return new UnreadableException("lies outside the project");
    }

    static UnreadableException dangling(Path link, Path written) {
        return new UnreadableException(
                "is a link to `" + written + "`, which leads to no file",
                false,
                null,
                link.resolveSibling(written).normalize());
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    public boolean isMissing() {
        return missing;
    }

    /**
     * What the user can do about a file of the project that is too large or may not be read. Null for any other cause.
     */
    public @Nullable String remedy() {
        return remedy;
    }

    @Nullable
    Path linkTarget() {
        return linkTarget;
    }
}
