package dev.failpath.command;

/**
 * A command table is not on the class path. This is an {@link Error} because the build is at fault: the handlers that
 * blame an exception on one of the user's files, and go on with the next, must let it pass.
 */
public final class MissingTableError extends Error {
    private static final long serialVersionUID = 1L;

    MissingTableError(String resource) {
        super("the command table " + resource + " is not on the class path; build or install failpath again");
    }
}
