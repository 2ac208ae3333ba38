package dev.failpath.terraform.provision;

import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.RerunProblem;
import dev.failpath.consequence.RerunSearch;
import dev.failpath.eval.variant.Exploration;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.Trace;
import dev.failpath.hcl.Expr;
import dev.failpath.host.AnalysedVariants;
import dev.failpath.host.Race;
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
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Interprets the provisioners of one resource in every variant, and gathers the results for each provisioner. */
final class ResourceAnalysis {
    private static final int MOST_CHARACTERS = 5_000_000;
    private static final Limit TOO_LONG = new Limit(
            "its variants together are longer than the limit of " + MOST_CHARACTERS + " characters",
            "Pass what differs between instances to one script, in a file that it reads.",
            Limit.Kind.VALUE);

    private final Resource resource;
    private final ModuleContext context;
    private final List<ProvisionerResults> results;

    /** The provisioners of one phase that run on one machine. No other provisioner affects them, so they vary alone. */
    private record MachineSequence(List<Provisioner> provisioners, AnalysedVariants analysed, Set<Limit> limits) {}

    private ResourceAnalysis(Resource resource, ModuleContext context) {
        this.resource = resource;
        this.context = context;
        this.results =
                resource.provisioners().stream().map(ProvisionerResults::new).toList();
    }

    /** Returns one host for each provisioner, in order. */
    static List<ProvisionerHost> hostsOf(Resource resource, ModuleContext context) {
        ResourceAnalysis analysis = new ResourceAnalysis(resource, context);
        List<MachineSequence> sequences = sequencesOf(resource);
        context.nodes().forEach(node -> analysis.exploreAt(node, sequences));
        return analysis.hosts(sequences);
    }

    private static List<MachineSequence> sequencesOf(Resource resource) {
        List<MachineSequence> sequences = new ArrayList<>();
        for (boolean atDestroy : List.of(false, true)) {
            for (boolean isLocal : List.of(true, false)) {
                List<Provisioner> provisioners = resource.provisioners().stream()
                        .filter(each ->
                                each.atDestroy() == atDestroy && each.type().equals(Provisioner.LOCAL_EXEC) == isLocal)
                        .toList();
                if (!provisioners.isEmpty()) {
                    sequences.add(new MachineSequence(provisioners, new AnalysedVariants(), new LinkedHashSet<>()));
                }
            }
        }
        return sequences;
    }

    /** Runs the resource's variants at one place of its module in the tree of calls. */
    private void exploreAt(ModuleNode node, List<MachineSequence> sequences) {
        ModuleScope module = context.scopes().of(node.chain());
        Supplier<List<MachineFiles.Upload>> uploadedUpstream = new Lazy<>(
                () -> UpstreamUploads.of(new DependencyGraph.Node(node, resource.address()), module, context.graph()));
        InstanceScope instance = InstanceScope.chosen(resource.body(), module);
        for (MachineSequence sequence : sequences) {
            sequence.limits().addAll(explore(sequence, instance, uploadedUpstream));
        }
    }

    /** Runs each variant of the sequence, and returns the limits that left variants out. */
    private List<Limit> explore(
            MachineSequence sequence, InstanceScope instance, Supplier<List<MachineFiles.Upload>> uploadedUpstream) {
        Exploration variants = new Exploration(context.choices());
        while (variants.next()) {
            if (sequence.analysed().characters() > MOST_CHARACTERS) {
                return List.of(TOO_LONG);
            }
            EnablingConditions.require(resource.body(), instance.module(), context.choices());
            runVariant(sequence, instance, uploadedUpstream);
        }
        return variants.limits();
    }

    private void runVariant(
            MachineSequence sequence, InstanceScope instance, Supplier<List<MachineFiles.Upload>> uploadedUpstream) {
        List<Integer> counts = new ArrayList<>();
        List<MachineAction> actions = new ArrayList<>();
        List<ProvisionerInstance> instances = new ArrayList<>();
        Phase.of(resource, sequence.provisioners(), instance, uploadedUpstream)
                .actions()
                .forEach((provisioner, own) -> {
                    actions.addAll(own);
                    counts.add(own.size());
                    ProvisionerInstance running = new ProvisionerInstance(
                            resource, provisioner, instance.withSelf(resource, provisioner.atDestroy()));
                    instances.add(running);
                    if (provisioner.type().equals(Provisioner.REMOTE_EXEC)) {
                        // The default of a variable says nothing of the image that a caller chooses.
                        resultsOf(provisioner)
                                .logins()
                                .add(
                                        resource.connectionArgument(provisioner, "user")
                                                        instanceof Expr.StringLiteral user
                                                ? user.text().chars()
                                                : "");
                    }
                });
        sequence.analysed().ifNew(actions, recorded -> {
            Map<Provisioner, List<MachineAction>> steps = new TreeMap<>(Comparator.comparingInt(Provisioner::index));
            Iterator<MachineAction> next = recorded.iterator();
            for (int i = 0; i < counts.size(); i++) {
                steps.put(
                        sequence.provisioners().get(i),
                        Stream.generate(next::next).limit(counts.get(i)).toList());
            }
            instances.forEach(each -> resultsOf(each.provisioner())
                    .addSecrets(
                            each.secrets(context.nodes().get(0).module().commands()),
                            variableSyntaxOf(steps.getOrDefault(each.provisioner(), List.of()))));
            runTogether(new ProvisionerSteps(resource).runnerOf(steps, context.analyser()), sequence);
        });
    }

    /** A rerun starts at the resource's first provisioner, so all the actions on one machine are interpreted together. */
    private void runTogether(PhaseRunner runner, MachineSequence sequence) {
        List<ProvisionerResults> owners =
                sequence.provisioners().stream().map(this::resultsOf).toList();
        RerunSearch reruns = RerunSearch.run(runner);
        List<RerunProblem> problems = reruns.problems();
        problems.forEach(
                problem -> owners.get(problem.conflict().step()).rerunProblems().add(problem));
        if (reruns.isCutShort()) {
            sequence.limits().add(RerunSearch.TOO_MANY);
        }
        for (int step = 0; step < owners.size(); step++) {
            Trace trace = runner.traces().get(step);
            owners.get(step).traces().add(trace);
            Set<Invocation> racing = problems.isEmpty()
                    ? Set.of()
                    : Race.within(trace).stream().map(Race::command).collect(Collectors.toSet());
            for (Failure failure : problems.isEmpty() ? List.<Failure>of() : trace.failures()) {
                if ((failure.command().behaviour().mayFailByChance() || racing.contains(failure.command()))
                        && failure.onNewMachine().alwaysFailsScript()) {
                    owners.get(step)
                            .harm()
                            .merge(
                                    failure.command().span(),
                                    reruns.harmAfter(StepFault.of(step, failure)),
                                    Consequence::or);
                }
            }
        }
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
        results.forEach(each ->
                hosts.add(new ProvisionerHost(resource, each.provisioner(), each.analysis(), null, consequences)));
        for (MachineSequence sequence : sequences) {
            for (Limit limit : sequence.limits()) {
                for (Provisioner provisioner : affectedByLimit(sequence)) {
                    hosts.set(
                            provisioner.index() - 1,
                            hosts.get(provisioner.index() - 1).cutShortBy(limit));
                }
            }
        }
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
                .filter(provisioner -> resultsOf(provisioner).varies())
                .toList();
        return varying.isEmpty() ? scripted.stream().limit(1).toList() : varying;
    }

    private ProvisionerResults resultsOf(Provisioner provisioner) {
        return results.get(provisioner.index() - 1);
    }
}
