package dev.failpath.terraform;

import dev.failpath.flow.Flow;
import dev.failpath.flow.Repeat;
import dev.failpath.flow.Step;
import dev.failpath.flow.Trace;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Gathers what the provisioners of one resource do, over all its instances. */
final class ResourceAnalysis {
    /** Of the instances whose scripts differ, this many are run for each of create and destroy. */
    private static final int MOST_VARIANTS = 8;

    /** The default users of images whose {@code /bin/sh} is bash. */
    private static final Set<String> USERS_WHERE_SH_IS_BASH =
            Set.of("almalinux", "centos", "core", "ec2-user", "fedora", "opc", "rocky");

    private final Resource resource;
    private final Flow flow;
    private final List<Gathered> gathered;
    private final Map<Boolean, Set<List<Object>>> variants = Map.of(false, new HashSet<>(), true, new HashSet<>());

    private record Gathered(
            Provisioner provisioner,
            List<Trace> traces,
            List<Repeat> repeats,
            List<Text> secrets,
            Set<String> logins) {}

    private record Planned(Gathered owner, Step step) {}

    ResourceAnalysis(Resource resource, Flow flow) {
        this.resource = resource;
        this.flow = flow;
        this.gathered = resource.provisioners().stream()
                .map(provisioner -> new Gathered(
                        provisioner, new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new HashSet<>()))
                .toList();
    }

    /** Runs the resource's instances in one instance of its module. */
    void add(ModuleScope module, Supplier<List<TargetFiles.Upload>> uploadedUpstream) {
        for (InstanceScope instance :
                gathered.isEmpty() ? List.<InstanceScope>of() : InstanceScope.allOf(resource.body(), module)) {
            run(false, instance, uploadedUpstream);
            run(true, instance, uploadedUpstream);
        }
    }

    List<AnalysedStep> outcomes(Supplier<Consequences> consequences) {
        return gathered.stream()
                .map(each -> new AnalysedStep(
                        resource,
                        each.provisioner(),
                        Trace.concat(each.traces()),
                        each.repeats(),
                        each.secrets(),
                        null,
                        !each.logins().isEmpty() && USERS_WHERE_SH_IS_BASH.containsAll(each.logins()),
                        consequences))
                .toList();
    }

    private void run(boolean atDestroy, InstanceScope instance, Supplier<List<TargetFiles.Upload>> uploadedUpstream) {
        Set<List<Object>> seen = Objects.requireNonNull(variants.get(atDestroy));
        Phase phase = seen.size() < MOST_VARIANTS ? Phase.of(resource, instance, atDestroy, uploadedUpstream) : null;
        if (phase == null || !seen.add(phase.identity())) {
            return;
        }
        List<Planned> local = new ArrayList<>();
        List<Planned> remote = new ArrayList<>();
        phase.steps().forEach((provisioner, steps) -> {
            Gathered owner = gathered.get(provisioner.index() - 1);
            steps.forEach(step ->
                    (provisioner.type().equals(Provisioner.LOCAL_EXEC) ? local : remote).add(new Planned(owner, step)));
            Launches launches = new Launches(resource, provisioner, instance.withSelf(resource, atDestroy));
            owner.secrets().addAll(launches.secrets());
            if (provisioner.type().equals(Provisioner.REMOTE_EXEC)) {
                owner.logins().add(launches.connection("user"));
            }
        });
        runOnOneTarget(local);
        runOnOneTarget(remote);
    }

    /** A rerun starts at the resource's first provisioner, so the steps on one target are judged together. */
    private void runOnOneTarget(List<Planned> planned) {
        List<Step> steps = planned.stream().map(Planned::step).toList();
        List<Trace> traces = flow.trace(steps);
        for (int i = 0; i < steps.size(); i++) {
            planned.get(i).owner().traces().add(traces.get(i));
        }
        if (planned.stream()
                        .anyMatch(each ->
                                resource.mayRunAgainOnItsTarget(each.owner().provisioner()))
                && Trace.concat(traces).commands().stream()
                        .flatMap(command -> command.behaviour().changes().stream())
                        .anyMatch(change -> change.verb().mayConflict())) {
            flow.rerun(steps)
                    .forEach(repeat ->
                            planned.get(repeat.step()).owner().repeats().add(repeat));
        }
    }
}
