package dev.failpath.source;

/** A file cannot be read. The message completes the sentence "it ...". */
public final class UnreadableException extends Exception {
    private static final long serialVersionUID = 1L;

    private final boolean missing;

    public UnreadableException(String reason) {
        this(reason, false);
    }

    private UnreadableException(String reason, boolean missing) {
        super(reason, null, false, false);
        this.missing = missing;
    }

    public static UnreadableException missing() {
        return new UnreadableException("does not exist", true);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    public boolean isMissing() {
        return missing;
    }
}
