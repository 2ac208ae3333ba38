package dev.failpath.simulate.terraform;

import dev.failpath.terraform.deploy.Instance;
import dev.failpath.terraform.deploy.Vertex;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * The changes that never start, because they wait for one that fails. All others go on, so the order in which Terraform
 * happens to take them does not matter.
 */
final class BlockedChanges {
    private final Topology topology;

    /** The instances with something to create or update, and those with a current or a deposed object to destroy. */
    private final BitSet writes;

    private final BitSet destroys;
    private final BitSet blockedWrites = new BitSet();
    private final BitSet blockedDestroys = new BitSet();
    private final BitSet blockedVertices = new BitSet();
    private final Deque<Runnable> pending = new ArrayDeque<>();

    BlockedChanges(Topology topology, BitSet writes, BitSet destroys, BitSet failingWrites, BitSet failingDestroys) {
        this.topology = topology;
        this.writes = writes;
        this.destroys = destroys;
        failingWrites.stream().forEach(this::afterWrite);
        failingDestroys.stream().forEach(this::afterDestroy);
        while (!pending.isEmpty()) {
            pending.remove().run();
        }
    }

    boolean stopsWrite(int instance) {
        return blockedWrites.get(instance);
    }

    boolean stopsDestroy(int instance) {
        return blockedDestroys.get(instance);
    }

    /** References wait for a create or an update. So does the destroy of each relative that creates first. */
    private void afterWrite(int instance) {
        Instance stopped = topology.instance(instance);
        if (!blockedVertices.get(stopped.vertex())) {
            for (Vertex.Edge edge : waitersOf(stopped.vertex())) {
                if (edge.vertex() == stopped.vertex()) {
                    afterOwnInstance(instance, edge.key());
                } else if (edge.key().equals(stopped.key()) || !isWritten(stopped.vertex(), edge.key())) {
                    blockVertex(edge.vertex());
                }
            }
        }
        if (destroys.intersects(topology.createsFirst())) {
            BitSet late = topology.relativesOf(instance, true);
            late.set(instance);
            late.and(topology.createsFirst());
            blockDestroys(late);
        }
    }

    /** A destroy comes before those of its dependencies and, unless it creates first, before its relatives' writes. */
    private void afterDestroy(int instance) {
        blockDestroys(topology.relativesOf(instance, false));
        if (!topology.createsFirst().get(instance) && !writes.isEmpty()) {
            BitSet relatives = topology.relativesOf(instance, true);
            relatives.set(instance);
            blockWrites(relatives);
        }
    }

    /** The provisioners of every instance name this one, as those of nodes that join the first. */
    private void afterOwnInstance(int instance, String key) {
        Instance stopped = topology.instance(instance);
        if (key.equals(stopped.key())) {
            BitSet others = new BitSet();
            topology.instancesOf(stopped.vertex()).stream()
                    .filter(other -> other != instance
                            && topology.instance(other).module().equals(stopped.module()))
                    .forEach(others::set);
            blockWrites(others);
        }
    }

    /** A reference to one instance waits for that alone if it changes, and otherwise for all of them. */
    private boolean isWritten(int vertex, String key) {
        return !key.isEmpty()
                && topology.instancesOf(vertex).stream()
                        .anyMatch(other -> writes.get(other)
                                && topology.instance(other).key().equals(key));
    }

    private void blockVertex(int vertex) {
        if (!blockedVertices.get(vertex)) {
            blockedVertices.set(vertex);
            pending.add(() -> {
                blockWrites(topology.instancesOf(vertex));
                waitersOf(vertex).forEach(edge -> blockVertex(edge.vertex()));
            });
        }
    }

    private void blockWrites(BitSet instances) {
        block(instances, writes, blockedWrites, this::afterWrite);
    }

    private void blockDestroys(BitSet instances) {
        block(instances, destroys, blockedDestroys, this::afterDestroy);
    }

    private void block(BitSet instances, BitSet planned, BitSet blocked, IntConsumer then) {
        BitSet fresh = (BitSet) instances.clone();
        fresh.and(planned);
        fresh.andNot(blocked);
        blocked.or(fresh);
        for (int next = fresh.nextSetBit(0); next >= 0; next = fresh.nextSetBit(next + 1)) {
            int instance = next;
            pending.add(() -> then.accept(instance));
        }
    }

    private List<Vertex.Edge> waitersOf(int vertex) {
        return topology.deployment().vertices().get(vertex).dependents();
    }
}
