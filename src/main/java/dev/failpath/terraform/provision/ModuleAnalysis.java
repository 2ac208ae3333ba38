package dev.failpath.terraform.provision;

import dev.failpath.command.Behaviour.Trait;
import dev.failpath.eval.variant.Choices;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.host.ScriptAnalysis;
import dev.failpath.source.Crash;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.scope.VariantScopes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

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
        Set<Path> filesRead = new HashSet<>();
        Choices choices = new Choices();
        ModuleContext context = new ModuleContext(
                ModuleNode.allOf(chains, modules),
                new DependencyGraph(),
                new ScriptAnalyser(module.commands()),
                choices,
                new VariantScopes(choices, filesRead::add));
        List<ProvisionerHost> hosts = new ArrayList<>();
        for (Resource resource : module.resources()) {
            if (!resource.provisioners().isEmpty()) {
                hosts.addAll(Crash.attributedTo(
                        resource.block().header().file().path(), () -> ResourceAnalysis.hostsOf(resource, context)));
            }
        }
        return new ModuleAnalysis(module, withModuleFacts(hosts, context), filesRead, context);
    }

    /** Adds what only the module as a whole shows: first contacts, the machines' shell, and a graph search cut short. */
    private static List<ProvisionerHost> withModuleFacts(List<ProvisionerHost> hosts, ModuleContext context) {
        FirstContacts contacts = FirstContacts.among(hosts, context);
        boolean machinesHaveBash = runsRemotely(hosts, Trait.SH_IS_BASH) && !runsRemotely(hosts, Trait.SH_IS_PLAIN);
        List<ProvisionerHost> completed = new ArrayList<>();
        for (ProvisionerHost host : hosts) {
            ScriptAnalysis analysis = host.analysis().withFirstContact(contacts.in(host));
            ProvisionerHost complete =
                    host.with(machinesHaveBash && host.runsOverConnection() ? analysis.withShAsBash() : analysis);
            completed.add(wasSearchCutShort(host, context) ? complete.cutShortBy(DependencyGraph.TOO_MANY) : complete);
        }
        return completed;
    }

    /**
     * Whether a {@code remote-exec} runs a command with this trait on its own machine. For example, {@code dnf} implies
     * that {@code /bin/sh} is bash.
     */
    private static boolean runsRemotely(List<ProvisionerHost> hosts, Trait trait) {
        return hosts.stream()
                .filter(ProvisionerHost::runsOverConnection)
                .flatMap(host -> host.trace().commands().stream())
                .anyMatch(command ->
                        command.behaviour().has(trait) && !command.usage().remote());
    }

    private static boolean wasSearchCutShort(ProvisionerHost host, ModuleContext context) {
        return context.nodes().stream()
                .anyMatch(node -> context.graph()
                        .wasCutShort(
                                new DependencyGraph.Node(node, host.resource().address())));
    }
}
