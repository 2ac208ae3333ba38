package dev.failpath.terraform.provision;

import dev.failpath.eval.variant.Memo;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the {@code file} provisioners of the resources that one resource depends on. */
public final class UpstreamUploads {
    private record UploaderSearch() implements DependencyGraph.Search {}

    private UpstreamUploads() {}

    /**
     * The uploads upstream of a resource, with the nearest last. {@code scope} is the scope of the resource's own
     * module.
     */
    public static List<MachineFiles.Upload> of(
            DependencyGraph.Node resource, ModuleScope scope, DependencyGraph dependencies) {
        List<MachineFiles.Upload> uploads = new ArrayList<>();
        if (dependencies
                .nearest(resource, true, new UploaderSearch(), UpstreamUploads::hasUploads)
                .isEmpty()) {
            return uploads;
        }
        dependencies.upstreamOf(resource).filter(UpstreamUploads::hasUploads).forEach(node -> {
            Resource earlier = node.resource().orElseThrow();
            Supplier<List<ModuleScope>> modules =
                    new Memo<>(scope.assumption(), () -> scope.instancesAt(resource.moduleNode(), node.moduleNode()));
            uploads.addAll(
                    0,
                    earlier.uploadsAtCreate().stream()
                            .map(provisioner -> MachineFiles.Upload.of(
                                    provisioner,
                                    scope.assumption(),
                                    () -> modules.get().stream()
                                            .flatMap(module -> copiesIn(module, earlier, provisioner))
                                            .toList()))
                            .toList());
        });
        return uploads;
    }

    private static boolean hasUploads(DependencyGraph.Node node) {
        return node.resource().stream()
                .anyMatch(resource -> !resource.uploadsAtCreate().isEmpty());
    }

    private static Stream<MachineFiles.Copy> copiesIn(ModuleScope module, Resource resource, Provisioner provisioner) {
        boolean instancesDiffer = Stream.concat(
                        provisioner.arguments().stream().map(Attribute::value),
                        ConnectionTarget.ARGUMENTS.stream()
                                .flatMap(name -> Stream.ofNullable(resource.connectionArgument(provisioner, name))))
                .anyMatch(InstanceScope::dependsOnInstance);
        List<ProvisionerInstance> instances = (instancesDiffer
                        ? InstanceScope.allOf(resource.body(), module)
                        : List.of(InstanceScope.symbolic(module)))
                .stream()
                        .map(instance ->
                                new ProvisionerInstance(resource, provisioner, instance.withSelf(resource, false)))
                        .toList();
        Attribute written = provisioner.argument("content");
        Expr content = written == null ? null : written.value();
        boolean contentsDiffer = content != null && InstanceScope.dependsOnInstance(content);
        Supplier<Optional<Text>> shared = instances.get(0).content();
        return instances.stream()
                .flatMap(each -> each.copy(contentsDiffer ? each.content() : shared, each.target()).stream());
    }
}
