package dev.failpath.terraform.provision;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.eval.variant.Choices;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.hcl.Expr;
import dev.failpath.host.Race;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.source.Crash;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.VariantScopes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The provisioners of one module as script hosts, with their scripts interpreted.
 *
 * @param filesRead the scripts and templates that the provisioners use
 */
public record ModuleAnalysis(
        ModuleConfig module, List<ProvisionerHost> hosts, Set<Path> filesRead, ModuleContext context) {
    /**
     * Interprets every provisioner of the module, under each chain of calls that leads to it.
     *
     * @param modules loads the module in a folder of the project
     */
    public static ModuleAnalysis of(ModuleConfig module, List<CallChain> chains, Function<Path, ModuleConfig> modules) {
        return of(module, chains, modules, new ScriptAnalyser(module.commands()));
    }

    /** Analyses the same module under other chains. A script that they leave the same need not be interpreted again. */
    public ModuleAnalysis under(List<CallChain> chains, Function<Path, ModuleConfig> modules) {
        return of(module, chains, modules, context.analyser());
    }

    private static ModuleAnalysis of(
            ModuleConfig module,
            List<CallChain> chains,
            Function<Path, ModuleConfig> modules,
            ScriptAnalyser analyser) {
        Set<Path> filesRead = new HashSet<>();
        Choices choices = new Choices();
        List<ModuleNode> nodes = ModuleNode.allOf(chains, modules);
        ModuleContext context = new ModuleContext(
                nodes,
                new DependencyGraph(),
                analyser,
                choices,
                new VariantScopes(choices, filesRead::add),
                new StepArguments(nodes),
                new BootReadings());
        List<ProvisionerHost> hosts = new ArrayList<>();
        for (Resource resource : module.resources()) {
            if (!resource.provisioners().isEmpty()) {
                hosts.addAll(Crash.attributedTo(
                        resource.block().header().file().path(), () -> ResourceAnalysis.hostsOf(resource, context)));
            }
        }
        return new ModuleAnalysis(module, withModuleFacts(hosts, context), filesRead, context);
    }

    /**
     * Adds what only the module as a whole shows: new machines and services, the machines' shell, and a graph search
     * cut short.
     */
    private static List<ProvisionerHost> withModuleFacts(List<ProvisionerHost> hosts, ModuleContext context) {
        FirstContacts contacts = FirstContacts.among(hosts, context);
        NewMachines machines = new NewMachines(hosts, context);
        Map<String, List<ProvisionerHost>> byMachine = hosts.stream()
                .filter(ProvisionerHost::runsOverConnection)
                .collect(Collectors.groupingBy(ModuleAnalysis::machineKeyOf));
        Set<String> withBash = byMachine.entrySet().stream()
                .filter(machine ->
                        runs(machine.getValue(), Trait.SH_IS_BASH) && !runs(machine.getValue(), Trait.SH_IS_PLAIN))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        List<ProvisionerHost> completed = new ArrayList<>();
        for (ProvisionerHost host : hosts) {
            List<Race> races = Stream.of(
                            machines.racesOf(host).stream(),
                            Race.within(host.trace()).stream(),
                            Stream.ofNullable(contacts.in(host)))
                    .flatMap(each -> each)
                    .toList();
            ScriptAnalysis analysis =
                    host.analysis().with(new ScriptAnalysis.NewTargets(races, machines.unknownHostKeysOf(host)));
            ProvisionerHost complete = host.with(
                    host.runsOverConnection() && withBash.contains(machineKeyOf(host))
                            ? analysis.withShAsBash()
                            : analysis);
            completed.add(wasSearchCutShort(host, context) ? complete.cutShortBy(DependencyGraph.TOO_MANY) : complete);
        }
        return completed;
    }

    /**
     * Whether one of the steps runs a command with this trait on its own machine. For example, {@code dnf} implies that
     * {@code /bin/sh} is bash.
     */
    private static boolean runs(List<ProvisionerHost> hosts, Trait trait) {
        return hosts.stream()
                .flatMap(host -> host.trace().commands().stream())
                .anyMatch(command ->
                        command.behaviour().has(trait) && !command.usage().remote());
    }

    /** Steps whose {@code host} is written alike run on one machine, unless it names the resource or its instance. */
    private static String machineKeyOf(ProvisionerHost host) {
        Expr address = host.resource().connectionArgument(host.provisioner(), "host");
        return address == null || InstanceScope.dependsOnInstance(address)
                ? host.resource().address()
                : address.span().text();
    }

    private static boolean wasSearchCutShort(ProvisionerHost host, ModuleContext context) {
        return context.nodes().stream()
                .anyMatch(node -> context.graph()
                        .wasCutShort(
                                new DependencyGraph.Node(node, host.resource().address())));
    }
}
