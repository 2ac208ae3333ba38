package dev.failpath.terraform.deploy;

import dev.failpath.eval.value.Values;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.flow.ScriptedStep;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.source.Lazy;
import dev.failpath.terraform.config.ActionTrigger;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ProgramBlock;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.config.ResourceStep;
import dev.failpath.terraform.config.StepPhase;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.provision.UpstreamUploads;
import dev.failpath.terraform.scope.InstanceKey;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import dev.failpath.terraform.script.ProgramInstance;
import dev.failpath.terraform.script.TriggerTerms;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The actions that the events of one resource instance run. */
public final class InstanceActions {
    static final InstanceActions NONE = new InstanceActions(Map.of(), Map.of());

    private final Map<StepPhase, List<ResourceStep>> steps;
    private final Map<StepPhase, Supplier<PhaseRunner>> runners;

    private InstanceActions(Map<StepPhase, List<ResourceStep>> steps, Map<StepPhase, Supplier<PhaseRunner>> runners) {
        this.steps = steps;
        this.runners = runners;
    }

    /** A trigger whose {@code condition} is unknown is taken to fire. */
    static InstanceActions of(ModuleInstance module, Resource resource, String key, ScriptAnalyser analyser) {
        List<ActionTrigger> triggers = ActionTrigger.allIn(resource);
        if (triggers.isEmpty()) {
            return NONE;
        }
        ModuleConfig config = module.moduleNode().module();
        InstanceScope scope = module.values().keys().scopeOf(resource.address(), key);
        Map<StepPhase, List<ResourceStep>> steps = new EnumMap<>(StepPhase.class);
        Map<StepPhase, List<Supplier<ScriptedStep>>> scripts = new EnumMap<>(StepPhase.class);
        for (ActionTrigger trigger : triggers) {
            for (Expr reference : knownText(trigger.condition(), scope).equals(Optional.of("false"))
                    ? List.<Expr>of()
                    : trigger.actions()) {
                String address = ActionTrigger.addressOf(reference);
                Block block = module.actionAt(address);
                String actionKey = keyOf(reference, address, module, scope);
                for (StepPhase event : block == null ? List.<StepPhase>of() : trigger.events()) {
                    Block action = Objects.requireNonNull(block);
                    List<ResourceStep> earlier = steps.computeIfAbsent(event, unused -> new ArrayList<>());
                    ActionStep step = new ActionStep(
                            TriggerTerms.of(config, resource, event),
                            earlier.size() + 1,
                            module.prefix() + address + actionKey,
                            reference.span(),
                            action.header(),
                            action.span());
                    earlier.add(step);
                    scripts.computeIfAbsent(event, unused -> new ArrayList<>())
                            .add(() -> scriptOf(step, action, address, actionKey, module));
                }
            }
        }
        Map<StepPhase, Supplier<PhaseRunner>> runners = new EnumMap<>(StepPhase.class);
        scripts.forEach((event, own) -> runners.put(
                event,
                new Lazy<>(() -> new PhaseRunner(
                        analyser, own.stream().map(Supplier::get).toList()))));
        return new InstanceActions(steps, runners);
    }

    /** The key in {@code action.a.b[each.key]}. Without one, the first instance of the action stands for all. */
    private static String keyOf(Expr reference, String address, ModuleInstance module, InstanceScope scope) {
        Set<String> keys = module.values().keys().of(address).keySet();
        if (reference instanceof Expr.Traversal path
                && path.traversers().get(path.traversers().size() - 1) instanceof Expr.Index index) {
            return knownText(index.key(), scope)
                    .flatMap(name -> Stream.of("[" + name + "]", Reference.keySuffix(name))
                            .filter(keys::contains)
                            .findFirst())
                    .orElse(InstanceKey.SYMBOLIC);
        }
        return keys.stream().findFirst().orElse("");
    }

    private static Optional<String> knownText(@Nullable Expr expression, InstanceScope scope) {
        return Optional.ofNullable(ModuleScope.valueOf(expression, scope))
                .filter(value -> Values.isPrimitive(value) && Values.isKnown(value))
                .map(Values::toKnownString);
    }

    /**
     * The script has only what the files give, so no value of a plan or a state can reach a report. Each action gets a
     * machine of its own, since {@code check} reads each by itself. One of another provider has no script, and can only fail as a whole.
     */
    private static ScriptedStep scriptOf(
            ActionStep step, Block action, String address, String key, ModuleInstance module) {
        InstanceScope scope = module.scripts().fromFiles(address, key);
        DependencyGraph.Node node = new DependencyGraph.Node(module.moduleNode(), address);
        ProgramBlock block = new ProgramBlock(
                address,
                action,
                Objects.requireNonNull(
                        module.moduleNode().module().declarations().get(address)),
                false);
        List<MachineAction> actions = !action.labels().get(0).equals("local_command")
                ? List.of()
                : new ProgramInstance(
                                block,
                                scope,
                                new Lazy<>(() -> UpstreamUploads.of(node, scope.module(), new DependencyGraph())))
                        .actions();
        return new ScriptedStep(
                actions, new ScriptedStep.Machine(step.address(), !step.terms().reusesMachine()), false);
    }

    List<ResourceStep> of(StepPhase event) {
        return steps.getOrDefault(event, List.of());
    }

    /** The event must have an action. */
    PhaseRunner runnerOf(StepPhase event) {
        return Objects.requireNonNull(runners.get(event)).get();
    }
}
