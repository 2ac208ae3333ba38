package dev.failpath.terraform.provision;

import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.hcl.Expr;
import dev.failpath.host.ScriptRuns;
import dev.failpath.source.Lazy;
import dev.failpath.source.Limit;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.graph.GraphConsequences;
import dev.failpath.terraform.scope.EnablingConditions;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Interprets the provisioners of one resource in every variant, and gathers the results for each provisioner. */
final class ResourceAnalysis {

    private final Resource resource;
    private final ModuleContext context;
    private final List<ProvisionerResults> results;

    /** The provisioners of one phase that run on one machine. No other provisioner affects them, so they vary alone. */
    private record MachineSequence(List<Provisioner> provisioners, ScriptRuns runs) {}

    private ResourceAnalysis(Resource resource, ModuleContext context) {
        this.resource = resource;
        this.context = context;
        this.results =
                resource.provisioners().stream().map(ProvisionerResults::new).toList();
    }

    /** Returns one host for each provisioner, in order. */
    static List<ProvisionerHost> hostsOf(Resource resource, ModuleContext context) {
        ResourceAnalysis analysis = new ResourceAnalysis(resource, context);
        List<MachineSequence> sequences = analysis.sequences();
        context.nodes().forEach(node -> analysis.exploreAt(node, sequences));
        return analysis.hosts(sequences);
    }

    private List<MachineSequence> sequences() {
        List<MachineSequence> sequences = new ArrayList<>();
        for (boolean atDestroy : List.of(false, true)) {
            for (boolean isLocal : List.of(true, false)) {
                List<Provisioner> provisioners = resource.provisioners().stream()
                        .filter(each ->
                                each.atDestroy() == atDestroy && each.type().equals(Provisioner.LOCAL_EXEC) == isLocal)
                        .toList();
                if (!provisioners.isEmpty()) {
                    sequences.add(
                            new MachineSequence(provisioners, new ScriptRuns(context.analyser(), provisioners.size())));
                }
            }
        }
        return sequences;
    }

    /** Runs the resource's variants at one place of its module in the tree of calls. */
    private void exploreAt(ModuleNode node, List<MachineSequence> sequences) {
        ModuleScope module = context.scopes().of(node.chain());
        Supplier<List<MachineFiles.Upload>> uploadedUpstream = new Lazy<>(
                () -> UpstreamUploads.of(new DependencyGraph.Node(node, resource.address()), module, context));
        InstanceScope instance = InstanceScope.chosen(resource.body(), module);
        for (MachineSequence sequence : sequences) {
            sequence.runs().explore(context.choices(), () -> {
                EnablingConditions.require(resource.body(), instance.module(), context.choices());
                runVariant(sequence, instance, uploadedUpstream);
            });
        }
    }

    private void runVariant(
            MachineSequence sequence, InstanceScope instance, Supplier<List<MachineFiles.Upload>> uploadedUpstream) {
        Map<Provisioner, List<MachineAction>> actions = Phase.of(
                        resource, sequence.provisioners(), instance, uploadedUpstream)
                .actions();
        boolean isNew = sequence.runs().run(new ProvisionerSteps(resource).stepsOf(actions));
        actions.forEach((provisioner, own) -> {
            if (provisioner.type().equals(Provisioner.REMOTE_EXEC)) {
                // The default of a variable says nothing of the image that a caller chooses.
                resultsOf(provisioner)
                        .logins()
                        .add(
                                resource.connectionArgument(provisioner, "user") instanceof Expr.StringLiteral user
                                        ? user.text().chars()
                                        : "");
            }
            if (isNew) {
                resultsOf(provisioner)
                        .addSecrets(
                                new ProvisionerInstance(
                                                resource,
                                                provisioner,
                                                instance.withSelf(resource, provisioner.atDestroy()))
                                        .secrets(context.nodes().get(0).module().commands()),
                                variableSyntaxOf(own));
            }
        });
    }

    /** Returns how the language of a command reads an environment variable, as {@code $env:NAME}; empty for a shell. */
    private String variableSyntaxOf(List<MachineAction> actions) {
        return !actions.isEmpty()
                        && actions.get(0) instanceof MachineAction.Run run
                        && run.launch().program() instanceof Launch.Command command
                ? context.nodes()
                        .get(0)
                        .module()
                        .commands()
                        .describe(command.words().subList(0, 1), null)
                        .advice()
                        .variableSyntax()
                : "";
    }

    private List<ProvisionerHost> hosts(List<MachineSequence> sequences) {
        Supplier<GraphConsequences> consequences = consequences();
        List<ProvisionerHost> hosts = new ArrayList<>();
        for (MachineSequence sequence : sequences) {
            List<Provisioner> affected = sequence.runs().limits().isEmpty() ? List.of() : affectedByLimit(sequence);
            for (int step = 0; step < sequence.provisioners().size(); step++) {
                Provisioner provisioner = sequence.provisioners().get(step);
                ProvisionerHost host = new ProvisionerHost(
                        resource,
                        provisioner,
                        resultsOf(provisioner).analysis(sequence.runs(), step),
                        null,
                        consequences);
                for (Limit limit :
                        affected.contains(provisioner) ? sequence.runs().limits() : Set.<Limit>of()) {
                    host = host.cutShortBy(limit);
                }
                hosts.add(host);
            }
        }
        hosts.sort(Comparator.comparingInt(host -> host.provisioner().index()));
        return EarlierSteps.addedTo(hosts, resource);
    }

    private Supplier<GraphConsequences> consequences() {
        Supplier<GraphConsequences> search = () -> GraphConsequences.of(resource, context.nodes(), context.graph());
        if (!resource.hasDestroyProvisioner()) {
            return new Lazy<>(search);
        }
        // For a cleanup the graph is searched now, because the rules must know if the search was cut short.
        GraphConsequences found = search.get();
        return () -> found;
    }

    /** The provisioners that get the note about a limit: those whose scripts vary or, if none does, the first with a script. */
    private List<Provisioner> affectedByLimit(MachineSequence sequence) {
        List<Provisioner> scripted = sequence.provisioners().stream()
                .filter(provisioner -> !provisioner.scriptArguments().isEmpty())
                .toList();
        List<Provisioner> varying = scripted.stream()
                .filter(provisioner ->
                        sequence.runs().varies(sequence.provisioners().indexOf(provisioner)))
                .toList();
        return varying.isEmpty() ? scripted.stream().limit(1).toList() : varying;
    }

    private ProvisionerResults resultsOf(Provisioner provisioner) {
        return results.get(provisioner.index() - 1);
    }
}
