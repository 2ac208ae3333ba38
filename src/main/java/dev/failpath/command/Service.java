package dev.failpath.command;

import java.util.List;

/**
 * A service that a command talks to, and that may not answer yet when Terraform has just made it.
 *
 * @param madeBy patterns for the resource types and module sources that make the service
 * @param usedBy patterns for the resource types and module sources that work only once the service answers
 */
public record Service(List<String> madeBy, List<String> usedBy) {
    public boolean isMadeBy(String type) {
        return !isUsedBy(type) && madeBy.stream().anyMatch(pattern -> Glob.matches(pattern, type));
    }

    public boolean isUsedBy(String type) {
        return usedBy.stream().anyMatch(pattern -> Glob.matches(pattern, type));
    }
}
