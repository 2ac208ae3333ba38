package dev.failpath.simulate.harness;

import dev.failpath.harness.HarnessValue;
import dev.failpath.simulate.Addresses;
import dev.failpath.source.Phrases;
import dev.failpath.terraform.deploy.Deployment;
import dev.failpath.terraform.deploy.Instance;
import dev.failpath.terraform.deploy.Vertex;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * Narrows a deployment to what a step's {@code targets} take in, as {@code -target} does.
 *
 * @param destroys a destroy also takes in the dependents of a target, and an apply its dependencies
 */
record TargetFilter(List<String> targets, boolean destroys) {
    private static final int MOST_NAMED = 5;

    /** Returns a note on which part of the module is simulated, unless there are no targets. */
    Optional<String> note() {
        return targets.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        areKnown()
                                ? "The step's targets limit the run to these and their "
                                        + (destroys ? "dependents: " : "dependencies: ")
                                        + Phrases.abbreviated(targets, MOST_NAMED) + "."
                                : "The step's targets are not known, so the whole module is simulated.");
    }

    private boolean areKnown() {
        return targets.stream().noneMatch(HarnessValue::isExpression);
    }

    boolean narrow() {
        return !targets.isEmpty() && areKnown();
    }

    /** Keeps only the named instances of a resource that a target names, and all those of a resource that comes with it. */
    Deployment applyTo(Deployment whole) {
        if (!narrow()) {
            return whole;
        }
        List<Vertex> vertices = whole.vertices();
        List<String> blocks = targets.stream().map(Addresses::withoutKeys).toList();
        BitSet named = new BitSet();
        for (int vertex = 0; vertex < vertices.size(); vertex++) {
            String path = vertices.get(vertex).path();
            named.set(
                    vertex,
                    blocks.stream().anyMatch(block -> Addresses.isWithin(path, block) || isInside(block, path)));
        }
        BitSet taken = withRelatives(named, vertices);
        List<Instance> instances = whole.instances().stream()
                .filter(instance -> named.get(instance.vertex()) ? isNamed(instance) : taken.get(instance.vertex()))
                .toList();
        return new Deployment(vertices, instances, whole.modules(), whole.moves(), whole.assumptions(), whole.start());
    }

    private boolean isNamed(Instance instance) {
        return targets.stream()
                .anyMatch(target ->
                        Addresses.isWithin(instance.address(), target) || isInside(target, instance.address()));
    }

    /** A module that is not in the project is one object, so a target inside it takes in all of it. */
    private static boolean isInside(String target, String module) {
        return target.startsWith(module + ".");
    }

    /** Every edge points to a later vertex, so one pass in the right direction finds all relatives. */
    private BitSet withRelatives(BitSet named, List<Vertex> vertices) {
        BitSet taken = (BitSet) named.clone();
        for (int i = 0; i < vertices.size(); i++) {
            int vertex = destroys ? i : vertices.size() - 1 - i;
            for (Vertex.Edge edge : vertices.get(vertex).dependents()) {
                if (taken.get(destroys ? vertex : edge.vertex())) {
                    taken.set(destroys ? edge.vertex() : vertex);
                }
            }
        }
        return taken;
    }
}
