package dev.failpath.terraform;

import dev.failpath.eval.Assumption;
import dev.failpath.flow.Flow;
import dev.failpath.flow.Launch;
import dev.failpath.flow.Repeat;
import dev.failpath.flow.Step;
import dev.failpath.flow.Trace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Puts every provisioner of one module to the script interpreter. */
public final class ModuleAnalysis {
    /** Of the instances of a resource whose scripts differ, this many are run. */
    private static final int MOST_VARIANTS = 8;

    private final Flow flow = new Flow();
    private final Set<Path> filesRead = new HashSet<>();
    private final List<Outcomes> outcomes = new ArrayList<>();

    /** One provisioner of one instance. */
    private record Planned(Outcomes outcomes, Launches.Plan plan, List<Step> steps) {}

    public ModuleAnalysis(ModuleConfig module, List<Placement> placements) {
        List<ModuleScope> scopes = new ArrayList<>();
        for (Placement placement : placements) {
            scopes.addAll(ModuleScope.of(placement, Assumption.CONDITIONS_HOLD, filesRead::add));
            scopes.addAll(ModuleScope.of(placement, Assumption.CONDITIONS_FAIL, filesRead::add));
        }
        for (Resource resource : module.resources()) {
            if (!resource.provisioners().isEmpty()) {
                analyse(resource, scopes);
            }
        }
    }

    public List<Outcomes> outcomes() {
        return outcomes;
    }

    /** The scripts and templates that the provisioners use. */
    public Set<Path> filesRead() {
        return filesRead;
    }

    private void analyse(Resource resource, List<ModuleScope> scopes) {
        List<Outcomes> all = resource.provisioners().stream()
                .map(provisioner -> new Outcomes(
                        resource,
                        provisioner,
                        new ArrayList<>(),
                        new ArrayList<>(),
                        new ArrayList<>(),
                        new ArrayList<>()))
                .toList();
        outcomes.addAll(all);
        for (boolean atDestroy : List.of(false, true)) {
            List<Outcomes> phase = all.stream()
                    .filter(each -> each.provisioner().atDestroy() == atDestroy)
                    .toList();
            Set<List<Object>> variants = new HashSet<>();
            for (ModuleScope scope : phase.isEmpty() ? List.<ModuleScope>of() : scopes) {
                for (InstanceScope instance : InstanceScope.allOf(resource.body(), scope)) {
                    if (variants.size() < MOST_VARIANTS) {
                        run(phase, instance.withSelf(resource, atDestroy), variants);
                    }
                }
            }
        }
    }

    private void run(List<Outcomes> phase, InstanceScope instance, Set<List<Object>> variants) {
        List<Planned> planned = new ArrayList<>();
        List<TargetFiles.Upload> uploads = new ArrayList<>();
        List<Object> identity = new ArrayList<>();
        for (Outcomes each : phase) {
            Launches launches = new Launches(each.resource(), each.provisioner(), instance);
            Launches.Plan plan = launches.plan(List.copyOf(uploads));
            List<Step> steps = new ArrayList<>();
            for (Launch launch : plan.launches()) {
                steps.add(new Step.Run(launch));
                identity.add(List.of(launch.program(), launch.environment(), launch.folder()));
            }
            TargetFiles.Upload upload = launches.upload();
            if (upload != null) {
                uploads.add(upload);
                steps.add(new Step.Upload(upload.destination()));
                identity.add(upload);
            }
            if (!plan.unread().isEmpty()) {
                steps.add(new Step.Opaque());
                identity.add(plan.unread());
            }
            planned.add(new Planned(each, plan, steps));
        }
        if (variants.add(identity)) {
            planned.forEach(this::trace);
            for (boolean local : List.of(true, false)) {
                rerun(planned.stream()
                        .filter(each -> each.outcomes().provisioner().type().equals(Provisioner.LOCAL_EXEC) == local)
                        .toList());
            }
        }
    }

    private void trace(Planned planned) {
        Outcomes into = planned.outcomes();
        into.unread().addAll(planned.plan().unread());
        for (Launch launch : planned.plan().launches()) {
            Trace trace = flow.trace(launch);
            into.commands().addAll(trace.commands());
            into.failures().addAll(trace.failures());
            into.unread().addAll(trace.unread());
        }
    }

    /** A rerun starts at the resource's first provisioner, so the steps on one target are judged together. */
    private void rerun(List<Planned> onOneTarget) {
        List<Step> steps = new ArrayList<>();
        List<Outcomes> owners = new ArrayList<>();
        for (Planned planned : onOneTarget) {
            steps.addAll(planned.steps());
            planned.steps().forEach(step -> owners.add(planned.outcomes()));
        }
        boolean changesThings = owners.stream()
                .flatMap(owner -> owner.commands().stream())
                .anyMatch(command -> !command.behaviour().changes().isEmpty());
        for (Repeat repeat : changesThings ? flow.rerun(steps) : List.<Repeat>of()) {
            owners.get(repeat.step()).repeats().add(repeat);
        }
    }
}
