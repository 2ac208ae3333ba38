package dev.failpath.shell;

/**
 * A redirection. The operator of a heredoc is {@code <<}, and its body is the target.
 *
 * @param descriptor the written descriptor, or the operator's default
 */
public record Redirect(int descriptor, String operator, Word target) {}
