package dev.failpath.terraform.provision;

import dev.failpath.eval.variant.Memo;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Lazy;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.LocalFile;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds what the resources that one resource depends on put on machines: uploads, user data and local files. */
public final class UpstreamUploads {
    private record UploaderSearch() implements DependencyGraph.Search {}

    private record MachineSearch() implements DependencyGraph.Search {}

    private record WriterSearch() implements DependencyGraph.Search {}

    private UpstreamUploads() {}

    /**
     * The uploads upstream of a resource, with the nearest last. {@code scope} is the scope of the resource's own
     * module.
     */
    public static List<MachineFiles.Upload> of(
            DependencyGraph.Node resource, ModuleScope scope, DependencyGraph dependencies) {
        return of(resource, scope, dependencies, new BootReadings());
    }

    /** The same, sharing the work with the other resources of a module. */
    public static List<MachineFiles.Upload> of(
            DependencyGraph.Node resource, ModuleScope scope, ModuleContext context) {
        return of(resource, scope, context.graph(), context.boots());
    }

    private static List<MachineFiles.Upload> of(
            DependencyGraph.Node resource, ModuleScope scope, DependencyGraph dependencies, BootReadings boots) {
        List<MachineFiles.Upload> uploads = new ArrayList<>();
        Supplier<List<MachineFiles.Upload>> all = () -> uploads;
        for (DependencyGraph.Node node :
                upstreamOf(resource, dependencies, new UploaderSearch(), UpstreamUploads::hasUploads)) {
            Resource earlier = node.resource().orElseThrow();
            Supplier<List<ModuleScope>> modules =
                    new Memo<>(scope.assumption(), () -> scope.instancesAt(resource.moduleNode(), node.moduleNode()));
            uploads.addAll(
                    0,
                    earlier.uploadsAtCreate().stream()
                            .map(provisioner -> MachineFiles.Copies.of(
                                    provisioner,
                                    scope.assumption(),
                                    () -> modules.get().stream()
                                            .flatMap(module -> copiesIn(module, earlier, provisioner, all))
                                            .toList()))
                            .toList());
        }
        uploads.add(new BootFiles(
                scope,
                new Lazy<>(() -> Stream.concat(
                                Stream.of(resource).filter(UpstreamUploads::hasBootArgument),
                                upstreamOf(
                                        resource, dependencies, new MachineSearch(), UpstreamUploads::hasBootArgument)
                                        .stream())
                        .toList()),
                boots));
        uploads.add(new OtherModules(
                resource.moduleNode(),
                scope,
                new Lazy<>(() ->
                        upstreamOf(resource, dependencies, new WriterSearch(), UpstreamUploads::isLocalFile).stream()
                                .map(DependencyGraph.Node::moduleNode)
                                .distinct()
                                .toList())));
        return uploads;
    }

    /** The objects upstream that pass the test, nearest first. Most searches find none, and those share their work. */
    private static List<DependencyGraph.Node> upstreamOf(
            DependencyGraph.Node start,
            DependencyGraph dependencies,
            DependencyGraph.Search search,
            Predicate<DependencyGraph.Node> test) {
        return dependencies.nearest(start, true, search, test).isEmpty()
                ? List.of()
                : dependencies.upstreamOf(start).filter(test).toList();
    }

    private static boolean hasBootArgument(DependencyGraph.Node node) {
        return node.resource()
                .filter(node.moduleNode().module().scriptBlocks().boot()::areIn)
                .isPresent();
    }

    private static boolean isLocalFile(DependencyGraph.Node node) {
        return node.resource()
                .filter(resource -> LocalFile.isResource(resource.type()))
                .isPresent();
    }

    private static boolean hasUploads(DependencyGraph.Node node) {
        return node.resource().stream()
                .anyMatch(resource -> !resource.uploadsAtCreate().isEmpty());
    }

    private static Stream<MachineFiles.Copy> copiesIn(
            ModuleScope module,
            Resource resource,
            Provisioner provisioner,
            Supplier<List<MachineFiles.Upload>> upstream) {
        boolean instancesDiffer = Stream.concat(
                        provisioner.arguments().stream().map(Attribute::value),
                        ConnectionTarget.ARGUMENTS.stream()
                                .flatMap(name -> Stream.ofNullable(resource.connectionArgument(provisioner, name))))
                .anyMatch(InstanceScope::dependsOnInstance);
        List<ProvisionerInstance> instances = (instancesDiffer
                        ? InstanceScope.allOf(resource.body(), module)
                        : List.of(InstanceScope.symbolic(module)))
                .stream()
                        .map(instance -> new ProvisionerInstance(
                                resource, provisioner, instance.withSelf(resource, false), upstream))
                        .toList();
        Attribute written = provisioner.argument("content");
        Expr content = written == null ? null : written.value();
        boolean contentsDiffer = content != null && InstanceScope.dependsOnInstance(content);
        Supplier<Optional<Text>> shared = instances.get(0).content();
        return instances.stream()
                .flatMap(each -> each.copy(contentsDiffer ? each.content() : shared, each.target()).stream());
    }
}
