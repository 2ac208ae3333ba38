package dev.failpath.terraform.provision;

import dev.failpath.flow.launch.MachineAction;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Lazy;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.scope.InstanceScope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What one instance of a resource does when it is created, or when it is destroyed.
 *
 * @param actions the actions of each provisioner of the phase, in order
 */
public record Phase(Map<Provisioner, List<MachineAction>> actions) {
    public static Phase of(
            Resource resource,
            InstanceScope instance,
            boolean atDestroy,
            Supplier<List<MachineFiles.Upload>> uploadedUpstream) {
        return of(
                resource,
                resource.provisioners().stream()
                        .filter(each -> each.atDestroy() == atDestroy)
                        .toList(),
                instance,
                uploadedUpstream);
    }

    /** The part of a phase that the given provisioners do. They must be all create-time or all destroy-time. */
    static Phase of(
            Resource resource,
            List<Provisioner> provisioners,
            InstanceScope instance,
            Supplier<List<MachineFiles.Upload>> uploadedUpstream) {
        boolean atDestroy = provisioners.stream().anyMatch(Provisioner::atDestroy);
        // Connections that are written alike share a target, which then need not be evaluated to be known as the same.
        Map<WrittenConnection, Supplier<ConnectionTarget>> targets = new HashMap<>();
        Function<ProvisionerInstance, Supplier<ConnectionTarget>> targetOf =
                provisionerInstance -> targets.computeIfAbsent(
                        WrittenConnection.of(resource, provisionerInstance.provisioner()),
                        unused -> provisionerInstance.target());
        Supplier<List<MachineFiles.Upload>> inherited = !atDestroy
                ? uploadedUpstream
                : new Lazy<>(() -> Stream.concat(
                                uploadedUpstream.get().stream(),
                                resource.uploadsAtCreate().stream()
                                        .map(earlier -> new ProvisionerInstance(
                                                resource,
                                                earlier,
                                                instance.withSelf(resource, false),
                                                uploadedUpstream))
                                        .map(provisionerInstance ->
                                                provisionerInstance.upload(targetOf.apply(provisionerInstance))))
                        .toList());
        InstanceScope scope = instance.withSelf(resource, atDestroy);
        Phase phase = new Phase(new TreeMap<>(Comparator.comparingInt(Provisioner::index)));
        List<MachineFiles.Copies> uploads = new ArrayList<>();
        for (Provisioner provisioner : provisioners) {
            ProvisionerInstance provisionerInstance =
                    new ProvisionerInstance(resource, provisioner, scope, uploadedUpstream);
            Supplier<ConnectionTarget> target = targetOf.apply(provisionerInstance);
            phase.actions.put(
                    provisioner,
                    provisionerInstance.actions(
                            new MachineFiles.Remote(target, List.copyOf(uploads), inherited, scope.assumption())));
            if (provisioner.type().equals(Provisioner.FILE)) {
                uploads.add(provisionerInstance.upload(target));
            }
        }
        return phase;
    }

    /** The source text of each of {@link ConnectionTarget#ARGUMENTS} that a provisioner's connection sets, by name. */
    private record WrittenConnection(Map<String, String> arguments) {
        static WrittenConnection of(Resource resource, Provisioner provisioner) {
            Map<String, String> arguments = new HashMap<>();
            for (String name : ConnectionTarget.ARGUMENTS) {
                Expr value = resource.connectionArgument(provisioner, name);
                if (value != null) {
                    arguments.put(name, value.span().text());
                }
            }
            return new WrittenConnection(arguments);
        }
    }
}
