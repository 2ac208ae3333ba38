package dev.failpath.source;

/**
 * A file that ships with failpath, such as a command table, is not on the class path. This is an {@link Error} because
 * the build is to blame: the handlers that attribute an exception to one of the user's files, and go on with the next,
 * must let it pass.
 */
public final class MissingResourceError extends Error {
    private static final long serialVersionUID = 1L;

    public MissingResourceError(String resource) {
        super("the file " + resource + " is not on the class path; build or install failpath again");
    }
}
