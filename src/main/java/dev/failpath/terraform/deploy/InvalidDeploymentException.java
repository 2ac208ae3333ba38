package dev.failpath.terraform.deploy;

/**
 * Thrown for a deployment that Terraform would not plan, or that is past a limit. The message is one line that names
 * the cause.
 */
public final class InvalidDeploymentException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    InvalidDeploymentException(String message) {
        super(message, null, false, false);
    }
}
