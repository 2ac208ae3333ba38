package dev.failpath.terraform.deploy;

import java.util.BitSet;
import java.util.List;

/**
 * Tells which objects an apply stores with {@code create_before_destroy}. A plan inherits the flag block by block, but an
 * apply does so instance by instance: a dependent of {@code a.b[0]} does not pass it to {@code a.b[1]}.
 */
public final class StoredFlags {
    private final List<Vertex> vertices;

    /** The vertices that have the flag, or a dependent with it. */
    private final BitSet flagged = new BitSet();

    public StoredFlags(List<Vertex> vertices) {
        this.vertices = vertices;
        for (int i = vertices.size() - 1; i >= 0; i--) {
            Vertex vertex = vertices.get(i);
            flagged.set(
                    i,
                    vertex.createsBeforeDestroy()
                            || vertex.dependents().stream().anyMatch(edge -> flagged.get(edge.vertex())));
        }
    }

    public boolean createsFirst(Instance instance) {
        Vertex vertex = vertices.get(instance.vertex());
        return vertex.createsBeforeDestroy()
                || vertex.dependents().stream()
                        .anyMatch(edge -> edge.vertex() != instance.vertex()
                                && flagged.get(edge.vertex())
                                && (edge.key().isEmpty() || edge.key().equals(instance.key())));
    }
}
