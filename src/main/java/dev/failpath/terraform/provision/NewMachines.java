package dev.failpath.terraform.provision;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Conventions;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.command.Prerequisites;
import dev.failpath.command.Prompt;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.host.Race;
import dev.failpath.source.Cause;
import dev.failpath.source.Lazy;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.source.UnknownCause;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds what a module's steps do on, or to, a machine that the same apply has only just made. */
public final class NewMachines {
    private final List<ProvisionerHost> hosts;
    private final Map<Span, List<ProvisionerHost>> byResource = new HashMap<>();
    private final ModuleContext context;
    private final Supplier<Boolean> knowsHostKeys = new Lazy<>(this::anyStepRecordsHostKeys);

    private record MachineSearch() implements DependencyGraph.Search {}

    private record WaiterSearch() implements DependencyGraph.Search {}

    public NewMachines(List<ProvisionerHost> hosts, ModuleContext context) {
        this.hosts = hosts;
        this.context = context;
        hosts.forEach(host -> byResource
                .computeIfAbsent(host.owner(), unused -> new ArrayList<>())
                .add(host));
    }

    /** Returns the address of the machine that the host's connection leads to, if the configuration makes that machine. */
    public Optional<String> machineOf(ProvisionerHost host) {
        if (host.provisioner().type().equals(Provisioner.LOCAL_EXEC)
                || host.provisioner().atDestroy()) {
            return Optional.empty();
        }
        if (host.resource().isMachine() && host.resource().runsOnOwnMachine(host.provisioner())) {
            return Optional.of(host.resource().address());
        }
        List<StepArguments.Evaluated> addresses = context.arguments().ofConnection(host, "host");
        // The address of a module's output or a floating IP most likely belongs to the nearest machine.
        return addresses.stream()
                .flatMap(address -> machineIn(address.text(), host).stream())
                .findFirst()
                .or(() -> addresses.stream()
                        .flatMap(address -> causesOf(address.text()))
                        .filter(cause -> cause.kind() == UnknownCause.Kind.MODULE_OUTPUT
                                || (cause.kind() == UnknownCause.Kind.COMPUTED
                                        && AddressKind.of(cause.name()) == AddressKind.RESOURCE))
                        .findFirst()
                        .flatMap(unused -> upstream(
                                host,
                                new MachineSearch(),
                                node -> node.resource()
                                        .filter(Resource::isMachine)
                                        .isPresent())));
    }

    /** Returns the commands that need a machine's first boot to have ended, or its sshd to answer, before anything has waited. */
    List<Race> racesOf(ProvisionerHost host) {
        List<Race> races = new ArrayList<>();
        Set<Span> retried = host.trace().retriedCommands();
        for (Invocation command : host.provisioner().atDestroy()
                ? List.<Invocation>of()
                : host.trace().commands()) {
            if (waits(command, retried)) {
                break;
            }
            for (ObjectUse use : command.usage().remote()
                    ? List.<ObjectUse>of()
                    : command.behaviour().prerequisites().requires()) {
                boolean isBoot = use.kind().equals(ObjectKind.BOOT);
                (isBoot
                                ? machineOf(host).filter(this::isSetUpAtBoot)
                                : use.kind().equals(ObjectKind.SSHD) && !host.runsOverConnection()
                                        ? machineIn(use.name(), host)
                                        : Optional.<String>empty())
                        .filter(machine -> !hasWaitedBefore(host, isBoot))
                        .ifPresent(machine -> races.add(new Race(
                                command,
                                isBoot
                                        ? "cloud-init may still be setting up `" + machine + "`"
                                        : "the sshd of `" + machine + "` may not answer yet",
                                new Cause.At(host.owner()))));
            }
        }
        return races;
    }

    private boolean isSetUpAtBoot(String machine) {
        return ProviderData.runsCloudInit(machine.substring(0, machine.indexOf('.')))
                || context.nodes().stream()
                        .anyMatch(module -> new DependencyGraph.Node(module, machine)
                                .resource()
                                .filter(module.module().scriptBlocks().boot()::usesCloudInit)
                                .isPresent());
    }

    /**
     * Returns the logins whose host key may be unknown: those to a new machine, and those from any machine but the
     * user's own.
     */
    Map<Span, Optional<String>> unknownHostKeysOf(ProvisionerHost host) {
        Map<Span, Optional<String>> logins = new HashMap<>();
        for (Hazard.Unanswered asked : host.trace().hazards(Hazard.Unanswered.class)) {
            Prerequisites needed = asked.command().behaviour().prerequisites();
            if (asked.prompt().kind() == Prompt.Kind.HOST_KEY
                    && !host.provisioner().atDestroy()
                    && !knowsHostKeys.get()) {
                Optional<String> machine = Stream.concat(needed.requires().stream(), needed.expects().stream())
                        .filter(use -> use.kind().equals(ObjectKind.SSHD))
                        .flatMap(use -> machineIn(use.name(), host).stream())
                        .findFirst()
                        .or(() -> machineOf(host));
                if (machine.isPresent() || host.runsOverConnection()) {
                    logins.put(asked.command().span(), machine);
                }
            }
        }
        return logins;
    }

    private boolean anyStepRecordsHostKeys() {

        Stream<String> saved = context.arguments().scopes().stream()
                .flatMap(scope -> new MachineFiles.Local(scope, List::of).list(".").stream());
        Stream<String> named = hosts.stream()
                .flatMap(host -> Stream.concat(
                        context.arguments().of(host, "destination").stream().map(StepArguments.Evaluated::text),
                        host.trace().commands().stream()
                                .flatMap(command -> command.behaviour().objectUses().stream())
                                .map(ObjectUse::name)))
                .map(Text::chars);
        return Stream.concat(saved, named).anyMatch(Conventions::isSshSetting)
                || hosts.stream()
                        .flatMap(host -> host.trace().commands().stream())
                        .flatMap(command -> command.behaviour().prerequisites().provides().stream())
                        .anyMatch(use -> use.kind().equals(ObjectKind.HOST_KEY));
    }

    /** Any earlier connection has waited for sshd. What an upstream step or an unread script does is not followed, so it counts too. */
    private boolean hasWaitedBefore(ProvisionerHost host, boolean forBoot) {
        for (ProvisionerHost earlier : byResource.getOrDefault(host.owner(), List.of())) {
            Trace trace = earlier.trace();
            Set<Span> retried = trace.retriedCommands();
            boolean isBefore =
                    earlier.provisioner().index() < host.provisioner().index()
                            && !earlier.provisioner().atDestroy();
            if (isBefore
                    && (!trace.unread().isEmpty()
                            || trace.commands().stream().anyMatch(command -> waits(command, retried))
                            || (!forBoot && !earlier.provisioner().type().equals(Provisioner.LOCAL_EXEC)))) {
                return true;
            }
        }
        return !host.trace().unread().isEmpty()
                || (!host.resource().isMachine()
                        && upstream(host, new WaiterSearch(), NewMachines::mayWait)
                                .isPresent());
    }

    private static boolean mayWait(DependencyGraph.Node node) {
        return node.type().equals("time_sleep")
                || node.resource().stream()
                        .flatMap(resource -> resource.provisioners().stream())
                        .anyMatch(provisioner -> !provisioner.atDestroy());
    }

    private static boolean waits(Invocation command, Set<Span> retried) {
        return command.behaviour().has(Trait.PAUSES)
                || retried.contains(command.span())
                || !command.behaviour().prerequisites().awaits().isEmpty();
    }

    private Optional<String> upstream(
            ProvisionerHost host, DependencyGraph.Search search, Predicate<DependencyGraph.Node> test) {
        return host.resource().isRemoved()
                ? Optional.empty()
                : context.nodes().stream()
                        .flatMap(node -> context
                                .graph()
                                .nearest(
                                        new DependencyGraph.Node(
                                                node, host.resource().address()),
                                        true,
                                        search,
                                        test)
                                .stream())
                        .map(DependencyGraph.Node::address)
                        .findFirst();
    }

    /** Finds {@code aws_instance.web} in a text that is computed from <code>${aws_instance.web.public_ip}</code>. */
    private static Optional<String> machineIn(Text text, ProvisionerHost host) {
        return causesOf(text)
                .filter(cause -> cause.kind() == UnknownCause.Kind.COMPUTED)
                .map(cause -> List.of(
                        (cause.name().startsWith("self.") ? host.resource().address() : cause.name()).split("\\.")))
                .filter(names -> names.size() > 1 && ProviderData.isMachineType(names.get(0)))
                .map(names -> names.get(0) + "." + names.get(1))
                .findFirst();
    }

    private static Stream<UnknownCause> causesOf(Text text) {
        return text.holes().stream().flatMap(hole -> UnknownCause.firstIn(List.of(hole)).stream());
    }
}
