package dev.failpath.terraform.deploy;

import java.util.List;

/**
 * A block or a named value in the dependency graph. The deployment lists it after everything that it depends on.
 *
 * @param path the address from the root module, without instance keys
 * @param isManaged the block has objects in the state
 */
public record Vertex(String path, boolean isManaged, boolean createsBeforeDestroy, List<Edge> dependents) {
    /**
     * An edge to a vertex that depends on the instance with this literal key or, if the key is empty, on all instances.
     * A vertex may depend on itself.
     */
    public record Edge(int vertex, String key) {}
}
