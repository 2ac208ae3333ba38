package dev.failpath.command;

import java.util.List;

/**
 * A service that a command talks to, and that may not answer yet when Terraform has just made it. Both parts are
 * patterns for resource types and module sources.
 *
 * @param madeBy those that make the service
 * @param usedBy those that work only once it answers
 */
public record Service(List<String> madeBy, List<String> usedBy) {
    public boolean isMadeBy(String type) {
        return !isUsedBy(type) && madeBy.stream().anyMatch(pattern -> Glob.matches(pattern, type));
    }

    public boolean isUsedBy(String type) {
        return usedBy.stream().anyMatch(pattern -> Glob.matches(pattern, type));
    }
}
