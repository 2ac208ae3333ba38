package dev.failpath.terraform.deploy;

import dev.failpath.eval.value.Value;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.plan.ObjectAddress;
import dev.failpath.terraform.plan.StoredValue;
import dev.failpath.terraform.provision.MachineFiles;
import dev.failpath.terraform.provision.Phase;
import dev.failpath.terraform.provision.ProvisionerSteps;
import dev.failpath.terraform.revision.StoredKeys;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import dev.failpath.terraform.scope.ResourceAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Makes the phases of one instance ready to run.
 *
 * @param module the module instance that holds the {@code resource} or {@code removed} block
 * @param before the attributes that {@code self} has in a cleanup, as far as a starting point knows them
 */
record InstanceScripts(
        ModuleInstance module,
        Resource resource,
        ObjectAddress address,
        StoredValue before,
        ScriptAnalyser analyser,
        Function<ModuleScope, List<MachineFiles.Upload>> uploadedUpstream)
        implements Instance.Scripts {
    /** No reference can spell this name, so it hides nothing. */
    private static final String STORED = "stored ";

    @Override
    public PhaseRunner of(boolean atDestroy) {
        ProvisionerSteps steps = new ProvisionerSteps(resource);
        InstanceScope scope = module.scripts().scopeOf(resource.address(), address.key());
        if (module.stored().start().isNone()) {
            return steps.runnerOf(phaseOf(resource, scope, atDestroy).actions(), analyser);
        }
        Phase fromFiles = phaseOf(resource, module.scripts().fromFiles(resource.address(), address.key()), atDestroy);
        Phase real = atDestroy ? cleanupsOfStoredObject(scope) : phaseOf(resource, scope, false);
        return steps.runnerOf(new Concealment(fromFiles, address).conceal(real), analyser);
    }

    @Override
    public Optional<ProvisionerReference> staleReference() {
        return StoredKeys.neededBy(resource).stream()
                .filter(use -> StoredKeys.lacks(before, use))
                .findFirst();
    }

    private Phase phaseOf(Resource block, InstanceScope scope, boolean atDestroy) {
        return Phase.of(block, scope, atDestroy, () -> uploadedUpstream.apply(scope.module()));
    }

    /** A cleanup runs on the old object, so {@code self.triggers} is what that was made with, and not what is written now. */
    private Phase cleanupsOfStoredObject(InstanceScope scope) {
        Block block = resource.block();
        Map<String, Value> names = new HashMap<>(scope.own());
        List<Attribute> arguments = new ArrayList<>(block.body().attributes());
        for (String name : List.of("triggers", "triggers_replace", "input")) {
            if (before.keys().contains(name)) {
                Value written = ResourceAttributes.known(resource.address(), block.body(), name, () -> scope);
                names.put(
                        STORED + name,
                        StoredValues.over(
                                before.get(name),
                                written != null ? written : Value.unknown("self." + name),
                                block.header()));
                arguments.removeIf(argument -> argument.name().equals(name));
                arguments.add(new Attribute(name, block.header(), new Expr.Variable(STORED + name, block.header())));
            }
        }
        return phaseOf(
                InstanceFactory.withBody(
                        resource, new Body(arguments, block.body().blocks())),
                new InstanceScope(scope.module(), names),
                true);
    }
}
