package dev.failpath.terraform.deploy;

import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.hcl.Body;
import dev.failpath.source.Lazy;
import dev.failpath.source.Phrases;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.MovedBlock;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.provision.UpstreamUploads;
import dev.failpath.terraform.scope.InstanceKey;
import dev.failpath.terraform.scope.InstanceScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Expands a root module into its instances. */
final class DeploymentBuilder {
    private static final int MOST_INSTANCES = 20_000;
    private static final int MOST_NAMED = 5;
    private static final InstanceKey SINGLE = new InstanceKey("", "", Map.of());

    private final DependencyGraph dependencies = new DependencyGraph();
    private final ScriptAnalyser analyser;
    private final Map<ModuleNode, List<ModuleInstance>> moduleInstances = new LinkedHashMap<>();
    private final List<Vertex> vertices = new ArrayList<>();
    private final List<Instance> instances = new ArrayList<>();
    private final Set<String> symbolic = new LinkedHashSet<>();
    private final Set<String> opaque = new LinkedHashSet<>();
    private final Set<String> absent = new LinkedHashSet<>();
    private int instanceCount;
    private boolean hasProviderResources;

    private DeploymentBuilder(ScriptAnalyser analyser) {
        this.analyser = analyser;
    }

    static Deployment build(ModuleNode root) {
        DeploymentBuilder builder =
                new DeploymentBuilder(new ScriptAnalyser(root.module().commands()));
        builder.addModule(root, List.of(ModuleInstance.root(root)));
        return builder.deployment();
    }

    private Deployment deployment() {
        TopologicalOrder order = TopologicalOrder.of(List.copyOf(moduleInstances.keySet()), dependencies);
        List<DependencyGraph.Node> nodes = order.nodes();
        Map<DependencyGraph.Node, Integer> numbers = new HashMap<>();
        nodes.forEach(node -> numbers.put(node, numbers.size()));
        for (DependencyGraph.Node node : nodes) {
            Body body = node.moduleNode().module().declarations().get(node.address());
            boolean isManaged = node.isManaged() && body != null;
            if (isManaged) {
                addInstances(node, order.dependentsOf(node));
            }
            List<Vertex.Edge> edges = order.dependentsOf(node).stream()
                    .map(dependent ->
                            new Vertex.Edge(Objects.requireNonNull(numbers.get(dependent.node())), dependent.key()))
                    .toList();
            vertices.add(new Vertex(
                    node.path(), isManaged, body != null && Lifecycle.of(body).createBeforeDestroy() != null, edges));
        }
        Map<String, String> moves = new LinkedHashMap<>();
        moduleInstances.values().stream().flatMap(List::stream).forEach(module -> {
            addRemoved(module);
            MovedBlock.allIn(module.moduleNode().module())
                    .forEach(move -> moves.put(module.prefix() + move.from(), module.prefix() + move.to()));
        });
        Map<Path, ModuleConfig> modules = new LinkedHashMap<>();
        moduleInstances
                .keySet()
                .forEach(moduleNode -> modules.putIfAbsent(moduleNode.module().folder(), moduleNode.module()));
        return new Deployment(vertices, instances, List.copyOf(modules.values()), moves, assumptions(order));
    }

    private void addModule(ModuleNode moduleNode, List<ModuleInstance> ownInstances) {
        count(1 + ownInstances.size());
        moduleInstances.put(moduleNode, ownInstances);
        for (String address : moduleNode.module().declarations().keySet()) {
            moduleNode.callee(address).ifPresent(callee -> {
                for (ModuleNode outer = moduleNode; outer != null; outer = outer.caller()) {
                    if (outer.module().folder().equals(callee.module().folder())) {
                        throw new InvalidDeploymentException(
                                moduleNode.prefix() + address + " calls a module that it is itself in");
                    }
                }
                addModule(
                        callee,
                        ownInstances.stream()
                                .flatMap(module -> keysOf(module, address).stream()
                                        .flatMap(key -> module.callee(address, key).stream()))
                                .toList());
            });
        }
    }

    private void addInstances(DependencyGraph.Node node, List<DependencyGraph.Dependent> dependents) {
        Resource resource = node.resource().orElse(null);
        int before = instances.size();
        for (ModuleInstance module : moduleInstances.getOrDefault(node.moduleNode(), List.of())) {
            List<InstanceKey> keys = keysOf(module, node.address());
            if (keys.size() > 1
                    && dependents.stream()
                            .anyMatch(dependent -> dependent.node().equals(node)
                                    && dependent.key().isEmpty())) {
                throw new InvalidDeploymentException("dependency cycle: the instances of " + node.path()
                        + " need each other; in a provisioner, write `self`");
            }
            InstanceFactory factory = new InstanceFactory(
                    module,
                    vertices.size(),
                    analyser,
                    new Lazy<>(() -> UpstreamUploads.of(
                            node, module.scriptScopeOf(SINGLE).module(), dependencies)));
            for (InstanceKey key : keys) {
                instances.add(resource == null ? factory.opaque(node.address(), key) : factory.of(resource, key));
                hasProviderResources |= resource != null && !Resource.isProvisionerContainer(resource.type());
                if (resource == null) {
                    opaque.add(node.path());
                }
            }
        }
        if (instances.size() == before
                && resource != null
                && !resource.provisioners().isEmpty()) {
            absent.add(node.path());
        }
    }

    /**
     * Adds one symbolic instance for each {@code removed} block with provisioners. Only the state knows the real keys
     * and dependencies.
     */
    private void addRemoved(ModuleInstance module) {
        for (Resource resource : module.moduleNode().module().resources()) {
            if (resource.isRemoved() && !resource.provisioners().isEmpty()) {
                if (module.moduleNode().module().declarations().containsKey(resource.address())) {
                    throw new InvalidDeploymentException(
                            module.prefix() + resource.address() + " has a `removed` block, but is still declared");
                }
                InstanceKey key = new InstanceKey(
                        "",
                        "",
                        InstanceScope.symbolic(module.scopeOf(SINGLE).module()).own());
                instances.add(new InstanceFactory(module, vertices.size(), analyser, List::of).of(resource, key));
                vertices.add(new Vertex(module.moduleNode().prefix() + resource.address(), true, false, List.of()));
            }
        }
    }

    private List<InstanceKey> keysOf(ModuleInstance module, String address) {
        List<InstanceKey> keys = module.keysOf(address);
        count(keys.size());
        if (keys.size() == 1 && keys.get(0).isSymbolic()) {
            symbolic.add(module.moduleNode().prefix() + address);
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

    private List<String> assumptions(TopologicalOrder order) {
        List<String> all = new ArrayList<>();
        if (!absent.isEmpty()) {
            all.add(
                    "With these variables, some resources with provisioners have no instance; --var and --var-file set others: "
                            + Phrases.abbreviated(absent, MOST_NAMED) + ".");
        }
        if (!symbolic.isEmpty()) {
            all.add("One instance, [*], stands for all where count or for_each is unknown, or above "
                    + InstanceKey.MOST_INSTANCES + ": " + Phrases.abbreviated(symbolic, MOST_NAMED) + ".");
        }
        if (!opaque.isEmpty()) {
            all.add("A module that is not in the project counts as one object, whose insides are unknown: "
                    + Phrases.abbreviated(opaque, MOST_NAMED) + ".");
        }
        if (!order.modulesWithCutInput().isEmpty()) {
            all.add(
                    "Where an input of such a module depends on its own outputs, it is taken not to wait for that input: "
                            + Phrases.abbreviated(order.modulesWithCutInput(), MOST_NAMED) + ".");
        }
        if (hasProviderResources) {
            all.add(
                    "Only a provider knows which arguments force a replacement. Here a changed argument updates a resource in place, except for triggers, triggers_replace and keepers.");
        }
        return all;
    }
}
