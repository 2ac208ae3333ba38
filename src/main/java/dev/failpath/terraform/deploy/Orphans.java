package dev.failpath.terraform.deploy;

import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.plan.ObjectAddress;
import dev.failpath.terraform.plan.ResourceChange;
import dev.failpath.terraform.prior.PriorObject;
import dev.failpath.terraform.prior.StoredInstance;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes the instances for the stored objects that the configuration no longer has. */
final class Orphans {
    private final ModuleInstance root;
    private final ScriptAnalyser analyser;

    /** The instances of an earlier revision that have cleanups, by the addresses that they have now. */
    private final Map<ObjectAddress, Instance> earlier;

    private final Map<Path, List<Resource>> removedBlocks = new HashMap<>();

    Orphans(ModuleInstance root, ScriptAnalyser analyser, Map<ObjectAddress, Instance> earlier) {
        this.root = root;
        this.analyser = analyser;
        this.earlier = earlier;
    }

    /** The object runs the cleanups of its block if that is still there, and otherwise those of a {@code removed} block. */
    Instance of(StoredInstance stored, int vertex) {
        ObjectAddress address = stored.address();
        List<ModuleInstance> modules = modulesOnTheWayTo(address);
        ModuleInstance last = modules.get(modules.size() - 1);
        Optional<Resource> declared = last.prefix().equals(address.module())
                ? last.moduleNode().module().references().get().resourceAt(address.resource())
                : Optional.empty();
        if (declared.isPresent()) {
            return factory(last, declared.get(), vertex).orphan(stored, asPlanned(stored, Removal.DESTROYS));
        }
        Removal removal = Removal.DESTROYS_WITHOUT_CLEANUP;
        for (ModuleInstance module : modules) {
            ModuleNode node = module.moduleNode();
            String relative = address.path().substring(node.prefix().length());
            for (Resource block : removedIn(node.module())) {
                if ((relative + ".").startsWith(block.address() + ".")) {
                    removal = removalOf(block, node, stored);
                    if (!block.provisioners().isEmpty()) {
                        return factory(module, block, vertex).orphan(stored, removal);
                    }
                }
            }
        }
        return withoutCleanup(
                stored,
                vertex,
                asPlanned(stored, removal) == Removal.FORGETS ? Removal.FORGETS : Removal.DESTROYS_WITHOUT_CLEANUP);
    }

    /** If the earlier revision shows cleanups, the instance keeps them, so that a run can say that it skips them. */
    private Instance withoutCleanup(StoredInstance stored, int vertex, Removal removal) {
        Instance bare = Instance.withoutBlock(
                stored.address(), vertex, removal, stored.asPrior(PriorObject.Drift.NONE, true), analyser);
        Instance was = earlier.get(stored.address());
        return was == null
                ? bare
                : new Instance(
                        bare.objectAddress(),
                        bare.address(),
                        vertex,
                        was.provisioners(),
                        bare.lifecycle(),
                        bare.triggers(),
                        bare.arguments(),
                        List.of(),
                        removal,
                        bare.removalInDestroy(),
                        was.steps(),
                        was.scripts(),
                        InstanceActions.NONE,
                        bare.prior());
    }

    private List<ModuleInstance> modulesOnTheWayTo(ObjectAddress address) {
        List<ModuleInstance> modules = new ArrayList<>(List.of(root));
        for (ObjectAddress call : address.calls()) {
            Optional<ModuleInstance> callee = modules.get(modules.size() - 1).callee(call.resource(), call.key());
            if (callee.isEmpty()) {
                break;
            }
            modules.add(callee.get());
        }
        return modules;
    }

    private List<Resource> removedIn(ModuleConfig module) {
        return removedBlocks.computeIfAbsent(
                module.folder(),
                unused ->
                        module.resources().stream().filter(Resource::isRemoved).toList());
    }

    private Removal removalOf(Resource block, ModuleNode node, StoredInstance stored) {
        return asPlanned(stored, Removal.of(block, node.module().engine(), node.caller() != null));
    }

    /** The engines differ in what a {@code removed} block does by default, and the plan of an apply says which it is. */
    private Removal asPlanned(StoredInstance stored, Removal expected) {
        ResourceChange change = stored.change();
        if (change == null || !root.stored().plansKeys()) {
            return expected;
        }
        return change.forgets() ? Removal.FORGETS : expected == Removal.FORGETS ? Removal.DESTROYS : expected;
    }

    private InstanceFactory factory(ModuleInstance module, Resource block, int vertex) {
        return new InstanceFactory(module, block, vertex, analyser, scope -> List.of());
    }
}
