package dev.failpath.terraform.deploy;

import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.plan.StateFile;
import dev.failpath.terraform.plan.StoredObject;
import dev.failpath.terraform.plan.StoredValue;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Works out the state that a successful apply of a deployment leaves. */
final class CleanState {
    private CleanState() {}

    /** {@code attributes} gives the stored attributes of an instance. */
    static StateFile of(Deployment deployment, Function<Instance, StoredValue> attributes) {
        List<Vertex> vertices = deployment.vertices();
        BitSet[] upstream = Stream.generate(BitSet::new).limit(vertices.size()).toArray(BitSet[]::new);
        StoredFlags flags = new StoredFlags(vertices);
        for (int vertex = 0; vertex < vertices.size(); vertex++) {
            for (Vertex.Edge edge : vertices.get(vertex).dependents()) {
                if (edge.vertex() != vertex) {
                    upstream[edge.vertex()].or(upstream[vertex]);
                    upstream[edge.vertex()].set(vertex, vertices.get(vertex).isManaged());
                }
            }
        }
        Map<Integer, List<String>> dependencies = new HashMap<>();
        return new StateFile(deployment.instances().stream()
                .filter(instance -> instance.removal() == Removal.NONE)
                .map(instance -> new StoredObject(
                        instance.objectAddress(),
                        null,
                        false,
                        dependencies.computeIfAbsent(
                                instance.vertex(),
                                vertex -> upstream[vertex].stream()
                                        .mapToObj(other -> vertices.get(other).path())
                                        .toList()),
                        flags.createsFirst(instance),
                        attributes.apply(instance)))
                .toList());
    }
}
