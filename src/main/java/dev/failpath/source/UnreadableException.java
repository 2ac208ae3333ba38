package dev.failpath.source;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file cannot be read. The message completes the sentence "it ...". */
public final class UnreadableException extends Exception {
    private static final long serialVersionUID = 1L;

    private enum Kind {
        MISSING,
        REFUSED,
        OTHER
    }

    private final Kind kind;
    private final transient @Nullable Path linkTarget;

    public UnreadableException(String reason) {
        this(reason, Kind.OTHER, null);
    }

    private UnreadableException(String reason, Kind kind, @Nullable Path linkTarget) {
        super(reason, null, false, false);
        this.kind = kind;
        this.linkTarget = linkTarget;
    }

    public static UnreadableException missing() {
        return new UnreadableException("does not exist", Kind.MISSING, null);
    }

    static UnreadableException refused(String reason) {
        return new UnreadableException(reason, Kind.REFUSED, null);
    }

    static UnreadableException outside() {
        return new UnreadableException("lies outside the project");
    }

    static UnreadableException dangling(Path link, Path written) {
        return new UnreadableException(
                "is a link to `" + written + "`, which leads to no file",
                Kind.OTHER,
                link.resolveSibling(written).normalize());
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    public boolean isMissing() {
        return kind == Kind.MISSING;
    }

    /** The file is in the project, and is too large or may not be read. */
    public boolean isRefused() {
        return kind == Kind.REFUSED;
    }

    @Nullable
    Path linkTarget() {
        return linkTarget;
    }
}
