package dev.failpath.project.options;

/** The run cannot start as it was asked for. The message is one line that names the cause. */
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String message) {
        super(message, null, false, false);
    }

    public static void unless(boolean holds, String message) {
        if (!holds) {
            throw new UsageException(message);
        }
    }
}
