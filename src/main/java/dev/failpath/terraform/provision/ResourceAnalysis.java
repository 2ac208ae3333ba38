package dev.failpath.terraform.provision;

import dev.failpath.eval.variant.Choices;
import dev.failpath.eval.variant.Exploration;
import dev.failpath.flow.ScriptAnalyser;
import dev.failpath.flow.launch.MachineAction;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.flow.trace.Trace;
import dev.failpath.host.AnalysedVariants;
import dev.failpath.host.InlineScripts;
import dev.failpath.host.VariantTraces;
import dev.failpath.source.Lazy;
import dev.failpath.source.Limit;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.graph.GraphConsequences;
import dev.failpath.terraform.scope.EnablingConditions;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Gathers what the provisioners of one resource do, over all its variants. */
final class ResourceAnalysis {
    private static final int MOST_CHARACTERS = 5_000_000;
    private static final Limit TOO_LONG = new Limit(
            "its variants together are longer than the limit of " + MOST_CHARACTERS + " characters",
            "Pass what differs between instances to one script, in a file that it reads.",
            Limit.Kind.VALUE);

    /** The default users of images whose {@code /bin/sh} is bash. */
    private static final Set<String> USERS_WHERE_SH_IS_BASH =
            Set.of("almalinux", "centos", "core", "ec2-user", "fedora", "opc", "rocky");

    private final Resource resource;
    private final ScriptAnalyser flow;
    private final Choices choices;
    private final List<Gathered> gathered;
    private final List<Series> series = new ArrayList<>();

    private record Gathered(
            Provisioner provisioner,
            List<Trace> traces,
            List<RerunConflict> repeats,
            List<Text> secrets,
            Set<String> logins) {}

    /** The provisioners of one time that run on one target. No other can affect them, so their variants are their own. */
    private record Series(List<Provisioner> provisioners, AnalysedVariants followed, Set<Limit> limits) {}

    ResourceAnalysis(Resource resource, ScriptAnalyser flow, Choices choices) {
        this.resource = resource;
        this.flow = flow;
        this.choices = choices;
        this.gathered = resource.provisioners().stream()
                .map(provisioner -> new Gathered(
                        provisioner, new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new HashSet<>()))
                .toList();
        for (boolean atDestroy : List.of(false, true)) {
            for (boolean isLocal : List.of(true, false)) {
                List<Provisioner> provisioners = resource.provisioners().stream()
                        .filter(each ->
                                each.atDestroy() == atDestroy && each.type().equals(Provisioner.LOCAL_EXEC) == isLocal)
                        .toList();
                if (!provisioners.isEmpty()) {
                    series.add(new Series(provisioners, new AnalysedVariants(), new LinkedHashSet<>()));
                }
            }
        }
    }

    /** Runs the resource's variants in one placement of its module. */
    void add(ModuleScope module, Supplier<List<MachineFiles.Upload>> uploadedUpstream) {
        InstanceScope instance = InstanceScope.chosen(resource.body(), module);
        for (Series each : series) {
            each.limits().addAll(explore(each, instance, uploadedUpstream));
        }
    }

    List<AnalysedStep> outcomes(Supplier<GraphConsequences> consequences) {
        List<AnalysedStep> steps = new ArrayList<>();
        for (Gathered each : gathered) {
            Trace trace = VariantTraces.join(each.traces());
            steps.add(new AnalysedStep(
                    resource,
                    each.provisioner(),
                    trace,
                    each.repeats(),
                    each.secrets(),
                    null,
                    !each.logins().isEmpty() && USERS_WHERE_SH_IS_BASH.containsAll(each.logins()),
                    new Lazy<>(() -> InlineScripts.firstOfEach(trace)),
                    consequences));
        }
        for (Series each : series) {
            for (Limit limit : each.limits()) {
                for (Provisioner provisioner : cutShortIn(each)) {
                    steps.set(
                            provisioner.index() - 1,
                            steps.get(provisioner.index() - 1).past(limit));
                }
            }
        }
        return steps;
    }

    /** Those whose scripts were seen to vary or, if none was, the first with a script. */
    private List<Provisioner> cutShortIn(Series own) {
        List<Provisioner> scripted = own.provisioners().stream()
                .filter(provisioner -> !provisioner.scriptArguments().isEmpty())
                .toList();
        List<Provisioner> varying = scripted.stream()
                .filter(provisioner -> {
                    List<Trace> traces = gatheredFor(provisioner).traces();
                    return traces.stream()
                            .anyMatch(trace ->
                                    !trace.commands().equals(traces.get(0).commands()));
                })
                .toList();
        return varying.isEmpty() ? scripted.stream().limit(1).toList() : varying;
    }

    /** Gives the limits that left variants out. */
    private List<Limit> explore(
            Series own, InstanceScope instance, Supplier<List<MachineFiles.Upload>> uploadedUpstream) {
        Exploration variants = new Exploration(choices);
        while (variants.next()) {
            if (own.followed().characters() > MOST_CHARACTERS) {
                return List.of(TOO_LONG);
            }
            EnablingConditions.turnOn(resource.body(), instance.module(), choices);
            run(own, instance, uploadedUpstream);
        }
        return variants.limits();
    }

    private void run(Series own, InstanceScope instance, Supplier<List<MachineFiles.Upload>> uploadedUpstream) {
        List<Gathered> owners = new ArrayList<>();
        List<MachineAction> steps = new ArrayList<>();
        List<ProvisionerInstance> launches = new ArrayList<>();
        Phase.of(resource, own.provisioners(), instance, uploadedUpstream)
                .steps()
                .forEach((provisioner, its) -> {
                    steps.addAll(its);
                    owners.addAll(Collections.nCopies(its.size(), gatheredFor(provisioner)));
                    ProvisionerInstance launch = new ProvisionerInstance(
                            resource, provisioner, instance.withSelf(resource, provisioner.atDestroy()));
                    launches.add(launch);
                    if (provisioner.type().equals(Provisioner.REMOTE_EXEC)) {
                        gatheredFor(provisioner).logins().add(launch.connection("user"));
                    }
                });
        own.followed().ifNew(steps, recorded -> {
            launches.forEach(each -> gatheredFor(each.provisioner()).secrets().addAll(each.secrets()));
            runOnOneTarget(recorded, owners);
        });
    }

    private Gathered gatheredFor(Provisioner provisioner) {
        return gathered.get(provisioner.index() - 1);
    }

    /** A rerun starts at the resource's first provisioner, so the steps on one target are judged together. */
    private void runOnOneTarget(List<MachineAction> steps, List<Gathered> owners) {
        List<Trace> traces = flow.trace(steps);
        for (int i = 0; i < steps.size(); i++) {
            owners.get(i).traces().add(traces.get(i));
        }
        if (owners.stream().anyMatch(owner -> resource.mayRunAgainOnItsTarget(owner.provisioner()))
                && Trace.concat(traces).commands().stream()
                        .flatMap(command -> command.behaviour().changes().stream())
                        .anyMatch(change -> change.verb().mayConflict())) {
            flow.rerun(steps)
                    .forEach(repeat -> owners.get(repeat.action()).repeats().add(repeat));
        }
    }
}
