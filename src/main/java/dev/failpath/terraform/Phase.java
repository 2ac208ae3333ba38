package dev.failpath.terraform;

import dev.failpath.flow.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What one instance of a resource does when it is created, or when it is destroyed.
 *
 * @param steps for each provisioner of that time, in order
 * @param identity equal for instances that do the same
 */
record Phase(Map<Provisioner, List<Step>> steps, List<Object> identity) {
    static Phase of(
            Resource resource,
            InstanceScope instance,
            boolean atDestroy,
            Supplier<List<TargetFiles.Upload>> uploadedUpstream) {
        Supplier<List<TargetFiles.Upload>> inherited = new Lazy<>(() -> Stream.concat(
                        uploadedUpstream.get().stream(),
                        atDestroy ? uploadsAtCreate(resource, instance).stream() : Stream.empty())
                .toList());
        InstanceScope scope = instance.withSelf(resource, atDestroy);
        Phase phase = new Phase(new TreeMap<>((one, other) -> one.index() - other.index()), new ArrayList<>());
        List<TargetFiles.Upload> uploads = new ArrayList<>();
        for (Provisioner provisioner : resource.provisioners().stream()
                .filter(each -> each.atDestroy() == atDestroy)
                .toList()) {
            Launches launches = new Launches(resource, provisioner, scope);
            List<Step> steps = launches.steps(new TargetFiles.Remote(List.copyOf(uploads), inherited));
            phase.steps.put(provisioner, steps);
            steps.forEach(step -> phase.identity.add(
                    step instanceof Step.Run run
                            ? List.of(
                                    run.launch().program(),
                                    run.launch().environment(),
                                    run.launch().folder())
                            : step));
            TargetFiles.Upload upload = launches.upload();
            if (upload != null) {
                uploads.add(upload);
                phase.identity.add(Arrays.asList(upload.content().get(), upload.source()));
            }
        }
        return phase;
    }

    /** What the resources that this one depends on upload, the nearest last. */
    static List<TargetFiles.Upload> uploadsBefore(
            Dependencies.Node resource, ModuleScope scope, Dependencies dependencies) {
        List<TargetFiles.Upload> uploads = new ArrayList<>();
        if (dependencies
                .nearest(resource, true, TargetFiles.Upload.class, Phase::uploads)
                .isEmpty()) {
            return uploads;
        }
        for (Dependencies.Node node :
                dependencies.upstreamOf(resource).filter(Phase::uploads).toList()) {
            Resource earlier = node.resource().orElseThrow();
            ModuleScope there = node.site().equals(resource.site())
                    ? scope
                    : scope.sibling(node.site().placement());
            InstanceScope.allOf(earlier.body(), there)
                    .forEach(each -> uploads.addAll(0, uploadsAtCreate(earlier, each)));
        }
        return uploads;
    }

    private static boolean uploads(Dependencies.Node node) {
        return node.resource().stream()
                .flatMap(resource -> resource.provisioners().stream())
                .anyMatch(provisioner -> provisioner.type().equals(Provisioner.FILE));
    }

    private static List<TargetFiles.Upload> uploadsAtCreate(Resource resource, InstanceScope instance) {
        return resource.provisioners().stream()
                .filter(provisioner -> !provisioner.atDestroy())
                .map(provisioner -> new Launches(resource, provisioner, instance.withSelf(resource, false)).upload())
                .filter(Objects::nonNull)
                .toList();
    }
}
