package dev.failpath.terraform.deploy;

import java.util.List;

/**
 * A block or a named value in the dependency graph. Its place in the deployment's list is after all that it needs.
 *
 * @param path its address from the root, without instance keys
 * @param isManaged it has objects in the state
 */
public record Vertex(String path, boolean isManaged, boolean createsBeforeDestroy, List<Edge> dependents) {
    /** The vertex waits for the instance with this literal key or, if that is empty, for all. It may be the same one. */
    public record Edge(int vertex, String key) {}
}
