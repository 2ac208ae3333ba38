package dev.failpath.terraform.deploy;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.Removal;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.plan.ObjectAddress;
import dev.failpath.terraform.prior.PriorObject;
import dev.failpath.terraform.prior.StoredInstance;
import dev.failpath.terraform.provision.MachineFiles;
import dev.failpath.terraform.provision.ProvisionerSteps;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Makes the instances of one {@code resource} or {@code removed} block in one instance of its module. */
record InstanceFactory(
        ModuleInstance module,
        Resource resource,
        int vertex,
        ScriptAnalyser analyser,
        Function<ModuleScope, List<MachineFiles.Upload>> uploadedUpstream) {
    static final Set<String> META_ARGUMENTS =
            Set.of("count", "for_each", "depends_on", "provider", "lifecycle", "provisioner", "connection");

    /** An instance that the configuration has. {@code stored} is what the starting point holds for it. */
    Instance configured(StoredInstance stored, boolean hasImportBlock) {
        String key = stored.address().key();
        Lifecycle lifecycle = Lifecycle.of(resource.body());
        InstanceScope scope = module.planned().keys().scopeOf(resource.address(), key);
        List<Value> triggers = new ArrayList<>();
        List<Value> arguments = new ArrayList<>();
        for (Attribute argument : resource.body().attributes()) {
            if (!META_ARGUMENTS.contains(argument.name())) {
                (ProviderData.triggerArguments().contains(argument.name()) ? triggers : arguments)
                        .addAll(comparedValues(argument, lifecycle, scope));
            }
        }
        resource.body().blocks().stream()
                .filter(block -> !META_ARGUMENTS.contains(block.type()) && !lifecycle.ignores(block.type()))
                .forEach(
                        block -> (replacesOnChange(block) ? triggers : arguments).addAll(comparedValues(block, scope)));
        Instance.Reads triggerReads = Instance.Reads.of(triggers);
        Instance.Reads argumentReads = Instance.Reads.of(arguments);
        DriftCheck check = new DriftCheck(module, resource, key);
        PriorObject prior = stored.asPrior(check.of(stored, triggerReads, argumentReads), false);
        if (hasImportBlock) {
            prior = prior.withImport(
                    check.of(StoredInstance.empty(stored.address()).withImport(), triggerReads, argumentReads));
        }
        return instanceOf(
                stored,
                triggerReads,
                argumentReads,
                lifecycle.replaceTriggeredBy().stream()
                        .flatMap(reference -> replaceTriggers(reference, scope).stream())
                        .toList(),
                Removal.NONE,
                prior);
    }

    /** An instance that the configuration no longer has, and whose cleanups are still in the block. */
    Instance orphan(StoredInstance stored, Removal removal) {
        return instanceOf(
                stored,
                Instance.Reads.NOTHING,
                Instance.Reads.NOTHING,
                List.of(),
                removal,
                stored.asPrior(PriorObject.Drift.NONE, true));
    }

    private Instance instanceOf(
            StoredInstance stored,
            Instance.Reads triggers,
            Instance.Reads arguments,
            List<Instance.ReplaceTrigger> replaceTriggers,
            Removal removal,
            PriorObject prior) {
        Resource evaluated = withEvaluatedLifecycle();
        ModuleNode node = module.moduleNode();
        return new Instance(
                stored.address(),
                stored.address().toString(),
                vertex,
                resource.provisioners(),
                Lifecycle.of(evaluated.body()),
                triggers,
                arguments,
                replaceTriggers,
                removal,
                resource.isRemoved() ? Removal.destroying(node.module().engine(), node.caller() != null) : removal,
                new ProvisionerSteps(evaluated),
                new InstanceScripts(module, evaluated, stored.address(), stored.before(), analyser, uploadedUpstream),
                removal == Removal.NONE
                        ? InstanceActions.of(module, resource, stored.address().key(), analyser)
                        : InstanceActions.NONE,
                prior);
    }

    /** Returns the resource with the value of {@code prevent_destroy = var.protected}, if that is known to be true. */
    private Resource withEvaluatedLifecycle() {
        Lifecycle written = Lifecycle.of(resource.body());
        Value value = ModuleScope.valueOf(
                written.body().value("prevent_destroy"), module.values().scope());
        if (value == null
                || written.preventsDestroy()
                || !Values.isPrimitive(value)
                || !Values.isKnown(value)
                || !Values.toKnownString(value).equals("true")) {
            return resource;
        }
        List<Block> blocks = resource.body().blocks().stream()
                .map(block -> block.type().equals("lifecycle")
                        ? withBody(block, written.withPreventDestroy(true).body())
                        : block)
                .toList();
        return withBody(resource, new Body(resource.body().attributes(), blocks));
    }

    static Resource withBody(Resource resource, Body body) {
        return new Resource(resource.address(), withBody(resource.block(), body), resource.provisioners());
    }

    private static Block withBody(Block block, Body body) {
        return new Block(block.type(), block.labels(), block.header(), body, block.span());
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
                ? ObjectScope.valuesIn(block.body(), scope)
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
                        || ObjectAddress.nameOf(key)
                                .equals(Values.toText(index, path.span()).chars()))
                .map(key -> new Instance.ReplaceTrigger(
                        module.prefix() + address + key,
                        Set.of("", "input", "output").contains(attribute),
                        !attribute.equals("input")))
                .toList();
    }
}
