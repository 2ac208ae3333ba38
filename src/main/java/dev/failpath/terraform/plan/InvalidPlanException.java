package dev.failpath.terraform.plan;

/** Thrown for a plan or a state that cannot be used. The message goes after the file's name, and quotes no value. */
public final class InvalidPlanException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    InvalidPlanException(String message) {
        super(message, null, false, false);
    }
}
