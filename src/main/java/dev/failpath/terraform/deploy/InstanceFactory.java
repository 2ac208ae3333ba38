package dev.failpath.terraform.deploy;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.provision.MachineFiles;
import dev.failpath.terraform.provision.Phase;
import dev.failpath.terraform.provision.ProvisionerSteps;
import dev.failpath.terraform.scope.InstanceKey;
import dev.failpath.terraform.scope.InstanceScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Makes the instances of one block in one instance of its module. */
record InstanceFactory(
        ModuleInstance module,
        int vertex,
        ScriptAnalyser analyser,
        Supplier<List<MachineFiles.Upload>> uploadedUpstream) {

    private static final Set<String> META_ARGUMENTS =
            Set.of("count", "for_each", "depends_on", "provider", "lifecycle", "provisioner", "connection");
    private static final Instance.Reads NOTHING = Instance.Reads.of(List.of());

    Instance of(Resource resource, InstanceKey key) {
        Lifecycle lifecycle = Lifecycle.of(resource.body());
        InstanceScope scope = module.scopeOf(key);
        List<Value> triggers = new ArrayList<>();
        List<Value> arguments = new ArrayList<>();
        for (Attribute argument :
                resource.isRemoved() ? List.<Attribute>of() : resource.body().attributes()) {
            if (!META_ARGUMENTS.contains(argument.name())) {
                (ProviderData.triggerArguments().contains(argument.name()) ? triggers : arguments)
                        .addAll(comparedValues(argument, lifecycle, scope));
            }
        }
        resource.body().blocks().stream()
                .filter(block -> !META_ARGUMENTS.contains(block.type()) && !lifecycle.ignores(block.type()))
                .forEach(
                        block -> (replacesOnChange(block) ? triggers : arguments).addAll(comparedValues(block, scope)));
        return new Instance(
                module.prefix() + resource.address() + key.suffix(),
                vertex,
                module.prefix(),
                key.suffix(),
                resource.provisioners(),
                lifecycle,
                Instance.Reads.of(triggers),
                Instance.Reads.of(arguments),
                lifecycle.replaceTriggeredBy().stream()
                        .flatMap(reference -> replaceTriggers(reference, scope).stream())
                        .toList(),
                Removal.of(
                        resource,
                        module.moduleNode().module().engine(),
                        module.moduleNode().caller() != null),
                new ProvisionerSteps(resource),
                atDestroy -> new ProvisionerSteps(resource)
                        .runnerOf(
                                Phase.of(resource, module.scriptScopeOf(key), atDestroy, uploadedUpstream)
                                        .actions(),
                                analyser));
    }

    /** The one instance that stands for a module that is not in the project, of which nothing else is known. */
    Instance opaque(String address, InstanceKey key) {
        return new Instance(
                module.prefix() + address + key.suffix(),
                vertex,
                module.prefix(),
                key.suffix(),
                List.of(),
                Lifecycle.of(new Body(List.of(), List.of())),
                NOTHING,
                NOTHING,
                List.of(),
                Removal.NONE,
                null,
                atDestroy -> new PhaseRunner(analyser, List.of()));
    }

    private static boolean replacesOnChange(Block block) {
        return block.type().equals("store") && block.body().isSet("replace", true);
    }

    /**
     * The values of a nested block that a plan compares. A {@code store} block with a {@code version} takes a new input
     * only when the version changes.
     */
    private static List<Value> comparedValues(Block block, Scope scope) {
        Expr version = block.type().equals("store") ? block.body().value("version") : null;
        return version == null
                ? ModuleInstance.valuesIn(block.body(), scope)
                : List.of(Evaluator.evaluate(version, scope));
    }

    private static List<Value> comparedValues(Attribute argument, Lifecycle lifecycle, Scope scope) {
        if (lifecycle.ignores(argument.name())) {
            return List.of();
        }
        Value value = Evaluator.evaluate(argument.value(), scope);
        return value instanceof Value.Obj map
                ? map.members().entrySet().stream()
                        .filter(member -> !lifecycle.ignores(argument.name(), member.getKey()))
                        .map(Map.Entry::getValue)
                        .toList()
                : List.of(value);
    }

    private List<Instance.ReplaceTrigger> replaceTriggers(Expr reference, Scope scope) {
        if (!(reference instanceof Expr.Traversal path)
                || Reference.in(path).get(0).names().size() < 2) {
            return List.of();
        }
        String address = String.join(".", Reference.in(path).get(0).names().subList(0, 2));
        if (!module.moduleNode().module().declarations().containsKey(address)) {
            return List.of();
        }
        Value index = path.traversers().size() > 1 && path.traversers().get(1) instanceof Expr.Index traverser
                ? Evaluator.evaluate(traverser.key(), scope)
                : null;
        int attributeAt = index == null ? 1 : 2;
        String attribute = path.traversers().size() > attributeAt
                        && path.traversers().get(attributeAt) instanceof Expr.Member member
                ? member.name()
                : "";
        return module.keysOf(address).stream()
                .filter(key -> index == null
                        || !Values.isKnown(index)
                        || key.name().equals(Values.toText(index, path.span()).chars()))
                .map(key -> new Instance.ReplaceTrigger(
                        module.prefix() + address + key.suffix(),
                        Set.of("", "input", "output").contains(attribute),
                        !attribute.equals("input")))
                .toList();
    }
}
