package dev.failpath.simulate.terraform;

import dev.failpath.simulate.GraphNode;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.deploy.Deployment;
import dev.failpath.terraform.deploy.Instance;
import dev.failpath.terraform.deploy.StoredFlags;
import dev.failpath.terraform.deploy.Vertex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The dependency graph of a deployment, indexed for the questions that runs ask. An instance is known by its index in
 * the deployment.
 */
public final class Topology {
    private final Deployment deployment;
    private final Map<String, Integer> numbers = new HashMap<>();

    /** For each vertex: its own instances, the instances that it depends on, and the instances that depend on it. */
    private final BitSet[] own;

    private final BitSet[] upstream;
    private final BitSet[] downstream;
    private final BitSet createsFirst = new BitSet();
    private final Map<String, BitSet> inOtherInstancesOfModule = new HashMap<>();

    /** The instances that the configuration no longer has. Only their stored dependencies count. */
    private final BitSet orphans = new BitSet();

    private final StoredDependencies stored;

    Topology(Deployment deployment) {
        this.deployment = deployment;
        List<Vertex> vertices = deployment.vertices();
        own = emptySets(vertices.size());
        upstream = emptySets(vertices.size());
        downstream = emptySets(vertices.size());
        for (Instance instance : deployment.instances()) {
            own[instance.vertex()].set(numbers.size());
            orphans.set(numbers.size(), instance.removal() != Removal.NONE);
            numbers.put(instance.address(), numbers.size());
        }
        for (int vertex = 0; vertex < vertices.size(); vertex++) {
            for (int dependent : dependentsOf(vertex)) {
                upstream[dependent].or(upstream[vertex]);
                upstream[dependent].or(own[vertex]);
            }
        }
        for (int vertex = vertices.size() - 1; vertex >= 0; vertex--) {
            for (int dependent : dependentsOf(vertex)) {
                downstream[vertex].or(downstream[dependent]);
                downstream[vertex].or(own[dependent]);
            }
            // Every dependency of a resource with create_before_destroy inherits that setting.
            if (vertices.get(vertex).createsBeforeDestroy()) {
                createsFirst.or(own[vertex]);
                createsFirst.or(upstream[vertex]);
            }
        }
        stored = new StoredDependencies(deployment);
        takeStoredFlags();
    }

    /** Where neither plan nor state has the flag of an orphan, it has inherited that of whatever depended on it. */
    private void takeStoredFlags() {
        BitSet unknown = (BitSet) orphans.clone();
        for (int i = 0; i < size(); i++) {
            Boolean flag = instance(i).prior().createsFirst();
            if (flag != null) {
                createsFirst.set(i, flag);
                unknown.clear(i);
            }
        }
        StoredFlags flags = new StoredFlags(deployment.vertices());
        BitSet known = (BitSet) createsFirst.clone();
        known.andNot(unknown);
        unknown.stream().forEach(orphan -> {
            BitSet dependents = (BitSet) stored.dependentsOf(orphan).clone();
            dependents.and(known);
            // The configuration shows which instances a dependent names. If it is replaced, only the flag avoids a
            // cycle.
            createsFirst.set(
                    orphan,
                    flags.createsFirst(instance(orphan))
                            || dependents.stream()
                                    .anyMatch(other ->
                                            !downstream[instance(orphan).vertex()].get(other)
                                                    || instance(other).prior().createsFirst() != null));
        });
    }

    public Deployment deployment() {
        return deployment;
    }

    public Instance instance(int number) {
        return deployment.instances().get(number);
    }

    public int size() {
        return deployment.instances().size();
    }

    @Nullable
    Integer numberOf(String address) {
        return numbers.get(address);
    }

    BitSet instancesOf(int vertex) {
        return own[vertex];
    }

    BitSet createsFirst() {
        return createsFirst;
    }

    /**
     * Returns the instances that an instance depends on and, if asked, those that depend on it. As in Terraform's order
     * of destroys, resources in two instances of one module are not related.
     *
     * @param keepsDependencies the objects whose stored dependencies still count, besides the configured ones
     * @param imported the objects that this run imports, which have no dependencies in the state until it is over
     */
    BitSet relativesOf(int instance, boolean dependentsToo, BitSet keepsDependencies, BitSet imported) {
        Instance self = instance(instance);
        BitSet relatives = new BitSet();
        if (dependentsToo) {
            relatives.or(downstream[self.vertex()]);
            relatives.andNot(orphans);
            relatives.andNot(imported);
            BitSet formerDependents = (BitSet) stored.dependentsOf(instance).clone();
            formerDependents.and(keepsDependencies);
            relatives.or(formerDependents);
        }
        if (!orphans.get(instance) && !imported.get(instance)) {
            relatives.or(upstream[self.vertex()]);
        }
        if (keepsDependencies.get(instance)) {
            relatives.or(stored.dependenciesOf(instance));
        }
        relatives.andNot(
                inOtherInstancesOfModule.computeIfAbsent(self.module(), unused -> inOtherModuleInstances(self)));
        return relatives;
    }

    private BitSet inOtherModuleInstances(Instance self) {
        BitSet others = new BitSet();
        for (int i = 0; i < size(); i++) {
            others.set(
                    i,
                    !instance(i).module().equals(self.module())
                            && instance(i)
                                    .objectAddress()
                                    .modulePath()
                                    .equals(self.objectAddress().modulePath()));
        }
        return others;
    }

    /** Returns a node for each resource that has instances, without the edges that other edges imply. */
    public List<GraphNode> nodes() {
        int[] drawn = IntStream.range(0, own.length)
                .filter(vertex -> !own[vertex].isEmpty())
                .toArray();
        List<GraphNode> nodes = new ArrayList<>();
        for (int vertex : drawn) {
            List<Integer> next = new ArrayList<>();
            BitSet left = (BitSet) downstream[vertex].clone();
            // Instances are in topological order, so the first dependent that is left is a direct one.
            for (int first = left.nextSetBit(0); first >= 0; first = left.nextSetBit(0)) {
                int dependent = instance(first).vertex();
                next.add(Arrays.binarySearch(drawn, dependent));
                left.andNot(own[dependent]);
                left.andNot(downstream[dependent]);
            }
            nodes.add(new GraphNode(
                    deployment.vertices().get(vertex).path(),
                    own[vertex].stream().boxed().toList(),
                    next));
        }
        return nodes;
    }

    private int[] dependentsOf(int vertex) {
        return deployment.vertices().get(vertex).dependents().stream()
                .mapToInt(Vertex.Edge::vertex)
                .filter(dependent -> dependent != vertex)
                .toArray();
    }

    private static BitSet[] emptySets(int count) {
        return Stream.generate(BitSet::new).limit(count).toArray(BitSet[]::new);
    }
}
