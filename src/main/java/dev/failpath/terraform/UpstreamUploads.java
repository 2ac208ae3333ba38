package dev.failpath.terraform;

import dev.failpath.eval.Memo;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the {@code file} provisioners of the resources that one resource depends on. */
final class UpstreamUploads {
    private UpstreamUploads() {}

    /** The nearest last. {@code scope} is that of the resource's own module. */
    static List<TargetFiles.Upload> of(Dependencies.Node resource, ModuleScope scope, Dependencies dependencies) {
        List<TargetFiles.Upload> uploads = new ArrayList<>();
        if (dependencies
                .nearest(resource, true, TargetFiles.Upload.class, UpstreamUploads::uploads)
                .isEmpty()) {
            return uploads;
        }
        dependencies.upstreamOf(resource).filter(UpstreamUploads::uploads).forEach(node -> {
            Resource earlier = node.resource().orElseThrow();
            Supplier<List<ModuleScope>> modules =
                    new Memo<>(scope.assumption(), () -> scope.instancesAt(resource.site(), node.site()));
            uploads.addAll(
                    0,
                    earlier.uploadsAtCreate().stream()
                            .map(provisioner -> TargetFiles.Upload.of(
                                    provisioner,
                                    scope.assumption(),
                                    () -> modules.get().stream()
                                            .flatMap(module -> copiesIn(module, earlier, provisioner))
                                            .toList()))
                            .toList());
        });
        return uploads;
    }

    private static boolean uploads(Dependencies.Node node) {
        return node.resource().stream()
                .anyMatch(resource -> !resource.uploadsAtCreate().isEmpty());
    }

    private static Stream<TargetFiles.Copy> copiesIn(ModuleScope module, Resource resource, Provisioner provisioner) {
        boolean instancesDiffer = Stream.concat(
                        provisioner.arguments().stream().map(Attribute::value),
                        Host.ARGUMENTS.stream()
                                .flatMap(name -> Stream.ofNullable(resource.connectionArgument(provisioner, name))))
                .anyMatch(InstanceScope::isReadBy);
        List<Launches> instances = (instancesDiffer
                        ? InstanceScope.allOf(resource.body(), module)
                        : List.of(InstanceScope.symbolic(module)))
                .stream()
                        .map(instance -> new Launches(resource, provisioner, instance.withSelf(resource, false)))
                        .toList();
        Attribute written = provisioner.argument("content");
        Expr content = written == null ? null : written.value();
        boolean contentsDiffer = content != null && InstanceScope.isReadBy(content);
        Supplier<Optional<Text>> shared = instances.get(0).content();
        return instances.stream()
                .flatMap(each -> each.copy(contentsDiffer ? each.content() : shared, each.host()).stream());
    }
}
