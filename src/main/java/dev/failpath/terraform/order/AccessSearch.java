package dev.failpath.terraform.order;

import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.provision.ModuleContext;
import dev.failpath.terraform.scope.ResourceAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Gathers the file accesses of a neighbourhood in one variant. Those of one instance are in the order in which they happen. */
record AccessSearch(
        Neighbourhood modules,
        SampledInstances instances,
        ModuleContext context,
        Function<ModuleConfig, List<ArgumentAccesses>> arguments) {

    /** Whether a resource or a data source of the module writes a file by itself, as {@code local_file} does. */
    static boolean hasWritingBlock(ModuleConfig module) {
        return module.declarations().entrySet().stream()
                .anyMatch(block -> !FileArguments.writtenBy(ResourceAttributes.typeOf(block.getKey()), block.getValue())
                        .isEmpty());
    }

    List<FileAccess> all() {
        List<FileAccess> accesses = new ArrayList<>();
        modules.all().forEach(module -> addArguments(module, accesses));
        List<StepAccesses> own = stepsIn(modules.own());
        Map<Machine, Long> visitors = own.stream()
                .flatMap(steps -> steps.machines().stream())
                .collect(Collectors.groupingBy(machine -> machine, Collectors.counting()));
        for (StepAccesses steps : own) {
            accesses.addAll(steps.on(
                    machine -> machine.equals(Machine.LOCAL) || visitors.getOrDefault(machine, 0L) > 1, context));
        }
        // Other modules are seen on the local machine only: which remote one their outputs lead to is seldom known.
        if (accesses.stream()
                .anyMatch(access -> access.isLocal() && access.kind().makes() && isOwn(access))) {
            stepsIn(modules.others()).forEach(steps -> accesses.addAll(steps.on(Machine.LOCAL::equals, context)));
        }
        return accesses;
    }

    boolean isOwn(FileAccess access) {
        return access.node()
                .moduleNode()
                .module()
                .folder()
                .equals(modules.own().get(0).module().folder());
    }

    private List<StepAccesses> stepsIn(List<ModuleNode> nodes) {
        List<StepAccesses> steps = new ArrayList<>();
        for (ModuleNode node : nodes) {
            for (Resource resource : node.module().resources()) {
                if (!resource.isRemoved() && !resource.provisioners().isEmpty()) {
                    instances
                            .of(new DependencyGraph.Node(node, resource.address()), resource.block())
                            .forEach(instance -> steps.add(new StepAccesses(instance, resource)));
                }
            }
        }
        return steps;
    }

    private void addArguments(ModuleNode module, List<FileAccess> accesses) {
        for (ArgumentAccesses block : arguments.apply(module.module())) {
            instances
                    .of(new DependencyGraph.Node(module, block.address()), block.block())
                    .forEach(instance -> accesses.addAll(block.of(instance)));
        }
    }
}
