package dev.failpath.simulate.terraform;

import dev.failpath.terraform.deploy.Deployment;
import dev.failpath.terraform.deploy.Instance;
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

/** What depends on what, in the forms that runs ask for. Instances are known by their place in the deployment. */
public final class Topology {
    private final Deployment deployment;
    private final Map<String, Integer> numbers = new HashMap<>();

    /** For each vertex: its own instances, and those of all the vertices above and below it. */
    private final BitSet[] own;

    private final BitSet[] upstream;
    private final BitSet[] downstream;
    private final BitSet createsFirst = new BitSet();
    private final Map<String, BitSet> inOtherInstancesOfModule = new HashMap<>();

    /** A resource in a picture of the graph, with the blocks that depend on it and on nothing in between. */
    public record Block(String path, List<Integer> instances, List<Integer> next) {}

    Topology(Deployment deployment) {
        this.deployment = deployment;
        List<Vertex> vertices = deployment.vertices();
        own = emptySets(vertices.size());
        upstream = emptySets(vertices.size());
        downstream = emptySets(vertices.size());
        for (Instance instance : deployment.instances()) {
            own[instance.vertex()].set(numbers.size());
            numbers.put(instance.address(), numbers.size());
        }
        for (int vertex = 0; vertex < vertices.size(); vertex++) {
            for (int waiter : waitersOf(vertex)) {
                upstream[waiter].or(upstream[vertex]);
                upstream[waiter].or(own[vertex]);
            }
        }
        for (int vertex = vertices.size() - 1; vertex >= 0; vertex--) {
            for (int waiter : waitersOf(vertex)) {
                downstream[vertex].or(downstream[waiter]);
                downstream[vertex].or(own[waiter]);
            }
            // All that such a resource depends on inherits the setting.
            if (vertices.get(vertex).createsBeforeDestroy()) {
                createsFirst.or(own[vertex]);
                createsFirst.or(upstream[vertex]);
            }
        }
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
     * The instances that this one depends on and, if asked, those that depend on it. As in Terraform's order of
     * destroys, two instances of one module do not count for each other.
     */
    BitSet relativesOf(int instance, boolean dependentsToo) {
        Instance self = instance(instance);
        BitSet relatives = (BitSet) upstream[self.vertex()].clone();
        if (dependentsToo) {
            relatives.or(downstream[self.vertex()]);
        }
        relatives.andNot(inOtherInstancesOfModule.computeIfAbsent(self.module(), unused -> twinsOf(self)));
        return relatives;
    }

    private BitSet twinsOf(Instance self) {
        BitSet twins = new BitSet();
        for (int i = 0; i < size(); i++) {
            twins.set(
                    i,
                    !instance(i).module().equals(self.module())
                            && modulePath(instance(i)).equals(modulePath(self)));
        }
        return twins;
    }

    private String modulePath(Instance instance) {
        String path = deployment.vertices().get(instance.vertex()).path();
        return path.substring(
                0,
                path.length()
                        - (instance.address().length()
                                - instance.module().length()
                                - instance.key().length()));
    }

    /** The resources that have instances, without the edges that others imply. */
    public List<Block> blocks() {
        int[] drawn = IntStream.range(0, own.length)
                .filter(vertex -> !own[vertex].isEmpty())
                .toArray();
        List<Block> blocks = new ArrayList<>();
        for (int vertex : drawn) {
            List<Integer> next = new ArrayList<>();
            BitSet left = (BitSet) downstream[vertex].clone();
            // Instances are in the order of the graph, so the first one left has no other between it and this one.
            for (int first = left.nextSetBit(0); first >= 0; first = left.nextSetBit(0)) {
                int waiter = instance(first).vertex();
                next.add(Arrays.binarySearch(drawn, waiter));
                left.andNot(own[waiter]);
                left.andNot(downstream[waiter]);
            }
            blocks.add(new Block(
                    deployment.vertices().get(vertex).path(),
                    own[vertex].stream().boxed().toList(),
                    next));
        }
        return blocks;
    }

    private int[] waitersOf(int vertex) {
        return deployment.vertices().get(vertex).dependents().stream()
                .mapToInt(Vertex.Edge::vertex)
                .filter(waiter -> waiter != vertex)
                .toArray();
    }

    private static BitSet[] emptySets(int count) {
        return Stream.generate(BitSet::new).limit(count).toArray(BitSet[]::new);
    }
}
