package dev.failpath.simulate.terraform;

import dev.failpath.terraform.deploy.Instance;
import dev.failpath.terraform.deploy.Vertex;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * The planned changes that never start, because they wait for a change that fails. Terraform carries out all other
 * changes, so the order in which it happens to take them does not matter.
 */
final class BlockedChanges {
    private final Topology topology;

    /** The instances to create or update, those with a current object to destroy, and those with a deposed one. */
    private final BitSet writes;

    private final BitSet destroys;
    private final BitSet deposed;
    /** The instances whose destroy comes after the creates and updates, as with {@code create_before_destroy}. */
    private final BitSet destroysLast;

    private final BitSet keepsDependencies;
    private final BitSet imported;
    private final BitSet blockedWrites = new BitSet();
    private final BitSet blockedDestroys = new BitSet();
    private final BitSet blockedDeposed = new BitSet();
    private final BitSet blockedVertices = new BitSet();
    private final Deque<Runnable> pending = new ArrayDeque<>();

    /** The changes of a run, by instance index. */
    record Changes(
            BitSet writes,
            BitSet destroys,
            BitSet destroysLast,
            BitSet deposed,
            BitSet keepsDependencies,
            BitSet imported) {
        static Changes onlyWrites(BitSet writes) {
            return new Changes(writes, new BitSet(), new BitSet(), new BitSet(), new BitSet(), new BitSet());
        }
    }

    private BlockedChanges(Topology topology, Changes changes) {
        this.topology = topology;
        this.writes = changes.writes();
        this.destroys = changes.destroys();
        this.deposed = changes.deposed();
        this.destroysLast = changes.destroysLast();
        this.keepsDependencies = changes.keepsDependencies();
        this.imported = changes.imported();
    }

    /** Follows the graph from each failing change to all the planned changes that wait for it. */
    static BlockedChanges of(Topology topology, Changes planned, BitSet failingWrites, BitSet failingDestroys) {
        BlockedChanges changes = new BlockedChanges(topology, planned);
        failingWrites.stream().forEach(changes::afterWrite);
        failingDestroys.stream().forEach(changes::afterDestroy);
        while (!changes.pending.isEmpty()) {
            changes.pending.remove().run();
        }
        return changes;
    }

    boolean stopsWrite(int instance) {
        return blockedWrites.get(instance);
    }

    boolean stopsDestroy(int instance) {
        return blockedDestroys.get(instance);
    }

    /** Whether the objects that were deposed before the run stay. */
    boolean stopsDeposed(int instance) {
        return blockedDeposed.get(instance);
    }

    /**
     * Blocks what waits for a create or update that does not succeed: whatever refers to the instance, and the destroy
     * of each related instance that has {@code create_before_destroy}.
     */
    private void afterWrite(int instance) {
        Instance stopped = topology.instance(instance);
        if (!blockedVertices.get(stopped.vertex())) {
            for (Vertex.Edge edge : dependentsOf(stopped.vertex())) {
                if (edge.vertex() == stopped.vertex()) {
                    afterOwnInstance(instance, edge.key());
                } else if (edge.key().equals(stopped.key()) || !isWritten(stopped.vertex(), edge.key())) {
                    blockVertex(edge.vertex());
                }
            }
        }
        if (!deposed.isEmpty() || destroys.intersects(destroysLast)) {
            BitSet late = topology.relativesOf(instance, true, keepsDependencies, imported);
            late.set(instance);
            blockDeposed(late);
            late.and(destroysLast);
            blockDestroys(late);
        }
    }

    /**
     * Blocks what waits for a destroy that does not succeed: the destroys of the instance's dependencies and, unless it
     * has {@code create_before_destroy}, the creates and updates of related instances.
     */
    private void afterDestroy(int instance) {
        blockDestroysOfDependencies(instance);
        if (!destroysLast.get(instance) && !writes.isEmpty()) {
            BitSet relatives = topology.relativesOf(instance, true, keepsDependencies, imported);
            relatives.set(instance);
            blockWrites(relatives);
        }
    }

    /**
     * Blocks the other instances of the same resource if their provisioners refer to this instance. Example: cluster
     * nodes that join {@code aws_instance.node[0]}.
     */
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

    /**
     * Whether the plan creates or updates the instance with this key. A reference such as {@code a.b[0]} then waits for
     * that instance alone, and otherwise for all instances of the resource.
     */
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
                dependentsOf(vertex).forEach(edge -> blockVertex(edge.vertex()));
            });
        }
    }

    private void blockWrites(BitSet instances) {
        block(instances, writes, blockedWrites, this::afterWrite);
    }

    private void blockDestroys(BitSet instances) {
        block(instances, destroys, blockedDestroys, this::afterDestroy);
    }

    /** A deposed object is destroyed last, whatever its block says by now, so no create or update waits for it. */
    private void blockDeposed(BitSet instances) {
        block(instances, deposed, blockedDeposed, this::blockDestroysOfDependencies);
    }

    private void blockDestroysOfDependencies(int instance) {
        BitSet dependencies = topology.relativesOf(instance, false, keepsDependencies, imported);
        blockDestroys(dependencies);
        blockDeposed(dependencies);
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

    private List<Vertex.Edge> dependentsOf(int vertex) {
        return topology.deployment().vertices().get(vertex).dependents();
    }
}
