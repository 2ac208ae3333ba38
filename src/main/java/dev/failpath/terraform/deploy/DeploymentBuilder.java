package dev.failpath.terraform.deploy;

import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.hcl.Body;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.MovedBlock;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.plan.ObjectAddress;
import dev.failpath.terraform.plan.StateFile;
import dev.failpath.terraform.plan.StoredValue;
import dev.failpath.terraform.prior.Imports;
import dev.failpath.terraform.prior.Moves;
import dev.failpath.terraform.prior.StartingPoint;
import dev.failpath.terraform.prior.StoredInstance;
import dev.failpath.terraform.prior.StoredInstances;
import dev.failpath.terraform.provision.MachineFiles;
import dev.failpath.terraform.provision.UpstreamUploads;
import dev.failpath.terraform.scope.InstanceKey;
import dev.failpath.terraform.scope.ModuleScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Expands a root module into its instances, and pairs them with the objects of a starting point. */
final class DeploymentBuilder {
    private static final int MOST_INSTANCES = 20_000;

    private final DependencyGraph dependencies = new DependencyGraph();
    private final ModuleInstance root;
    private final StoredInstances stored;
    private final ScriptAnalyser analyser;
    private final Orphans orphans;
    private final Set<String> imported;
    private final Map<ModuleNode, List<ModuleInstance>> moduleInstances = new LinkedHashMap<>();
    private final List<Vertex> vertices = new ArrayList<>();
    private final List<Instance> instances = new ArrayList<>();

    /** The addresses of the instances so far, and of the instances of module calls. */
    private final Set<String> addresses = new HashSet<>();

    private final Map<String, DriftCheck> driftChecks = new HashMap<>();
    private final Assumptions assumptions = new Assumptions();
    private int instanceCount;
    private boolean hasProviderResources;

    private DeploymentBuilder(ModuleNode node, StoredInstances stored, Map<ObjectAddress, Instance> earlier) {
        this.root = ModuleInstance.root(node, stored);
        this.stored = stored;
        this.analyser = new ScriptAnalyser(node.module().commands());
        this.orphans = new Orphans(root, analyser, earlier);
        this.imported = Imports.in(root.values().scope());
    }

    static Deployment build(ModuleNode root, StartingPoint start) {
        Moves moves = new Moves(root);
        StartingPoint.Revision revision = start.revision();
        if (revision == null) {
            return new DeploymentBuilder(root, new StoredInstances(start, null, moves), Map.of()).deployment();
        }
        DeploymentBuilder builder = new DeploymentBuilder(
                ModuleNode.of(revision.root(), revision.modules()),
                new StoredInstances(new StartingPoint(null, null, revision), null, moves),
                Map.of());
        Deployment earlier;
        try {
            earlier = builder.deployment();
        } catch (InvalidDeploymentException invalid) {
            throw new InvalidDeploymentException("at the revision of --since: " + invalid.getMessage());
        }
        Map<String, ObjectAddress> moved = new HashMap<>();
        Map<ObjectAddress, Instance> withCleanups = new HashMap<>();
        for (Instance instance : earlier.instances()) {
            ObjectAddress now = moves.destinationOf(instance.objectAddress());
            moved.put(instance.address(), now);
            if (!instance.phase(StepPhase.DESTROY).isEmpty() && !instance.isForgotten()) {
                withCleanups.put(now, instance);
            }
        }
        StateFile state = CleanState.of(earlier, instance -> {
            DriftCheck check = builder.driftChecks.get(instance.address());
            return check == null
                    ? StoredValue.Absent.UNKNOWN
                    : check.configured(address -> Objects.toString(moved.get(address), address));
        });
        return new DeploymentBuilder(root, new StoredInstances(start, state, moves), withCleanups).deployment();
    }

    private Deployment deployment() {
        addModule(root.moduleNode(), List.of(root));
        TopologicalOrder order = TopologicalOrder.of(List.copyOf(moduleInstances.keySet()), dependencies);
        order.modulesWithCutInput().forEach(module -> assumptions.add(Assumptions.Kind.CUT_INPUT, module));
        List<DependencyGraph.Node> nodes = order.nodes();
        Map<DependencyGraph.Node, Integer> numbers = new HashMap<>();
        nodes.forEach(node -> numbers.put(node, numbers.size()));
        for (DependencyGraph.Node node : nodes) {
            Body body = node.moduleNode().module().declarations().get(node.address());
            boolean isManaged = node.isManaged() && body != null;
            if (isManaged) {
                addInstances(node, order.dependentsOf(node));
                addOrphans(stored.under(node.path()));
            }
            List<Vertex.Edge> edges = order.dependentsOf(node).stream()
                    .map(dependent ->
                            new Vertex.Edge(Objects.requireNonNull(numbers.get(dependent.node())), dependent.key()))
                    .toList();
            vertices.add(new Vertex(
                    node.path(), isManaged, body != null && Lifecycle.of(body).createBeforeDestroy() != null, edges));
        }
        for (List<StoredInstance> block : stored.blocks()) {
            if (addOrphans(block)) {
                vertices.add(new Vertex(block.get(0).address().path(), true, false, List.of()));
            }
        }
        Map<String, String> moves = new LinkedHashMap<>(stored.moves());
        moduleInstances.values().stream().flatMap(List::stream).forEach(module -> {
            addRemoved(module);
            MovedBlock.allIn(module.moduleNode().module())
                    .forEach(move -> moves.putIfAbsent(module.prefix() + move.from(), module.prefix() + move.to()));
        });
        Map<Path, ModuleConfig> modules = new LinkedHashMap<>();
        moduleInstances
                .keySet()
                .forEach(moduleNode -> modules.putIfAbsent(moduleNode.module().folder(), moduleNode.module()));
        assumptions.addForObjects(instances, stored);
        return new Deployment(
                vertices,
                instances,
                List.copyOf(modules.values()),
                moves,
                assumptions.sentences(stored.start(), hasProviderResources),
                stored.start());
    }

    private void addModule(ModuleNode moduleNode, List<ModuleInstance> ownInstances) {
        count(1);
        moduleInstances.put(moduleNode, ownInstances);
        for (String address : moduleNode.module().declarations().keySet()) {
            moduleNode.callee(address).ifPresent(callee -> {
                for (ModuleNode outer = moduleNode; outer != null; outer = outer.caller()) {
                    if (outer.module().folder().equals(callee.module().folder())) {
                        throw new InvalidDeploymentException(
                                moduleNode.prefix() + address + " calls a module that it is itself in");
                    }
                }
                List<ModuleInstance> called = new ArrayList<>();
                for (ModuleInstance module : ownInstances) {
                    for (String key : keysOf(module, address)) {
                        addresses.add(module.prefix() + address + key);
                        module.callee(address, key).ifPresent(called::add);
                    }
                }
                addModule(callee, called);
            });
        }
    }

    private void addInstances(DependencyGraph.Node node, List<DependencyGraph.Dependent> dependents) {
        Resource resource = node.resource().orElse(null);
        int before = instances.size();
        for (ModuleInstance module : moduleInstances.getOrDefault(node.moduleNode(), List.of())) {
            Set<String> keys = keysOf(module, node.address());
            if (keys.size() > 1
                    && dependents.stream()
                            .anyMatch(dependent -> dependent.node().equals(node)
                                    && dependent.key().isEmpty())) {
                throw new InvalidDeploymentException("dependency cycle: the instances of " + node.path()
                        + " need each other; in a provisioner, write `self`");
            }
            Map<ModuleScope, List<MachineFiles.Upload>> uploads = new HashMap<>();
            InstanceFactory factory = resource == null
                    ? null
                    : new InstanceFactory(
                            module,
                            resource,
                            vertices.size(),
                            analyser,
                            scope -> uploads.computeIfAbsent(
                                    scope, unused -> UpstreamUploads.of(node, scope, dependencies)));
            for (String key : keys) {
                ObjectAddress address =
                        new ObjectAddress(module.prefix(), node.moduleNode().prefix(), node.address(), key);
                addresses.add(address.toString());
                if (factory != null) {
                    instances.add(factory.configured(storedAt(address), imported.contains(address.toString())));
                    driftChecks.put(address.toString(), new DriftCheck(module, factory.resource(), key));
                    hasProviderResources |=
                            !Resource.isProvisionerContainer(factory.resource().type());
                } else if (stored.isFromRevision()
                        || !stored.keysOf(address.module() + address.resource()).contains(key)) {
                    addOpaque(address);
                }
            }
        }
        if (resource == null && !stored.isFromRevision()) {
            addInsides(node);
        } else if (instances.size() == before
                && resource != null
                && !resource.provisioners().isEmpty()
                && stored.start().plan() == null) {
            assumptions.add(Assumptions.Kind.NO_INSTANCE, node.path());
        }
    }

    /** Returns what the starting point holds for a configured instance, or else what an {@code import} block brings. */
    private StoredInstance storedAt(ObjectAddress address) {
        StoredInstance known = Objects.requireNonNullElse(stored.at(address.toString()), StoredInstance.empty(address));
        if (known.current() != null) {
            return known;
        }
        for (ObjectAddress call : stored.isFromRevision() ? address.calls() : List.<ObjectAddress>of()) {
            if (stored.at(call.toString()) != null) {
                assumptions.add(Assumptions.Kind.NEW_INSIDES, call.path());
                return known.withAttributes(StoredValue.Absent.UNKNOWN, false);
            }
        }
        // A plan has made its imports already.
        return stored.start().plan() == null && imported.contains(address.toString()) ? known.withImport() : known;
    }

    /** Adds the one instance that stands for a module that is not in the project, unless a plan shows that it is empty. */
    private void addOpaque(ObjectAddress address) {
        if (stored.start().plan() == null) {
            addWithoutBlock(storedAt(address));
            assumptions.add(Assumptions.Kind.OPAQUE, address.path());
        }
    }

    /** Adds the objects that a plan or a state has in a module that is not in the project. */
    private void addInsides(DependencyGraph.Node node) {
        for (StoredInstance object : stored.under(node.path())) {
            boolean stays = stored.plansKeys()
                    ? object.staysInPlan()
                    : object.address().calls().stream()
                            .anyMatch(call -> call.path().equals(node.path()) && addresses.contains(call.toString()));
            if (stays) {
                addresses.add(object.address().toString());
                addWithoutBlock(object);
                assumptions.add(Assumptions.Kind.OPAQUE_STEPS, node.path());
            }
        }
    }

    private void addWithoutBlock(StoredInstance object) {
        instances.add(Instance.withoutBlock(
                object.address(),
                vertices.size(),
                Removal.NONE,
                object.asPrior(DriftCheck.asPlanned(object.change()), false),
                analyser));
    }

    /** Adds the stored objects that have no instance yet to the next vertex, and returns whether there were any. */
    private boolean addOrphans(List<StoredInstance> objects) {
        int before = instances.size();
        for (StoredInstance object : objects) {
            if (addresses.add(object.address().toString())) {
                instances.add(orphans.of(object, vertices.size()));
            }
        }
        return instances.size() > before;
    }

    /**
     * Without a starting point, adds one symbolic instance for each {@code removed} block with provisioners, since only the
     * state knows the real keys and dependencies.
     */
    private void addRemoved(ModuleInstance module) {
        ModuleNode node = module.moduleNode();
        for (Resource resource : node.module().resources()) {
            if (resource.isRemoved() && !resource.provisioners().isEmpty()) {
                if (node.module().declarations().containsKey(resource.address())) {
                    throw new InvalidDeploymentException(
                            module.prefix() + resource.address() + " has a `removed` block, but is still declared");
                }
                if (stored.start().isNone()) {
                    instances.add(new InstanceFactory(module, resource, vertices.size(), analyser, scope -> List.of())
                            .orphan(
                                    StoredInstance.empty(
                                            new ObjectAddress(module.prefix(), node.prefix(), resource.address(), "")),
                                    Removal.of(resource, node.module().engine(), node.caller() != null)));
                    vertices.add(new Vertex(node.prefix() + resource.address(), true, false, List.of()));
                }
            }
        }
    }

    /** The instances of a plan or a state do not count toward the limit, since the file's size bounds them. */
    private Set<String> keysOf(ModuleInstance module, String address) {
        Set<String> keys = module.keysOf(address);
        Set<String> known = stored.isFromRevision() ? Set.of() : stored.keysOf(module.prefix() + address);
        count((int) keys.stream().filter(key -> !known.contains(key)).count());
        String path = module.moduleNode().prefix() + address;
        if (keys.contains(InstanceKey.SYMBOLIC)) {
            assumptions.add(Assumptions.Kind.SYMBOLIC, path);
        } else if (stored.start().plan() == null
                && module.values().keys().of(address).containsKey(InstanceKey.SYMBOLIC)) {
            assumptions.add(Assumptions.Kind.STORED_KEYS, path);
        }
        return keys;
    }

    private void count(int more) {
        instanceCount += more;
        if (instanceCount > MOST_INSTANCES) {
            throw new InvalidDeploymentException(
                    "the module makes more than the limit of " + MOST_INSTANCES + " objects and module instances");
        }
    }
}
