package dev.failpath.terraform;

import dev.failpath.flow.Flow;
import dev.failpath.flow.Repeat;
import dev.failpath.flow.Step;
import dev.failpath.flow.Trace;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what the provisioners of one resource do, over all its instances. */
final class ResourceAnalysis {
    /** Of the instances whose scripts differ, this many are run for each of create and destroy. */
    private static final int MOST_VARIANTS = 8;

    private final Resource resource;
    private final Flow flow;
    private final List<Gathered> gathered;
    private final Map<Boolean, Set<List<Object>>> variants = Map.of(false, new HashSet<>(), true, new HashSet<>());

    private record Gathered(Provisioner provisioner, List<Trace> traces, List<Repeat> repeats, List<Text> secrets) {}

    private record Planned(Gathered owner, Step step) {}

    ResourceAnalysis(Resource resource, Flow flow) {
        this.resource = resource;
        this.flow = flow;
        this.gathered = resource.provisioners().stream()
                .map(provisioner -> new Gathered(provisioner, new ArrayList<>(), new ArrayList<>(), new ArrayList<>()))
                .toList();
    }

    static List<TargetFiles.Upload> uploadsAtCreate(Resource resource, InstanceScope instance) {
        return resource.provisioners().stream()
                .filter(provisioner -> !provisioner.atDestroy())
                .map(provisioner -> new Launches(resource, provisioner, instance.withSelf(resource, false)).upload())
                .filter(Objects::nonNull)
                .toList();
    }

    /** Runs the resource's instances in one instance of its module. */
    void add(ModuleScope module, Supplier<List<TargetFiles.Upload>> uploadedUpstream) {
        for (InstanceScope instance :
                gathered.isEmpty() ? List.<InstanceScope>of() : InstanceScope.allOf(resource.body(), module)) {
            run(false, instance, new Lazy<>(uploadedUpstream));
            run(
                    true,
                    instance,
                    new Lazy<>(() -> Stream.concat(
                                    uploadedUpstream.get().stream(), uploadsAtCreate(resource, instance).stream())
                            .toList()));
        }
    }

    List<Outcomes> outcomes() {
        return gathered.stream()
                .map(each -> new Outcomes(
                        resource,
                        each.provisioner(),
                        Trace.concat(each.traces()),
                        each.repeats(),
                        each.secrets(),
                        null))
                .toList();
    }

    private void run(boolean atDestroy, InstanceScope instance, Supplier<List<TargetFiles.Upload>> inherited) {
        Set<List<Object>> seen = Objects.requireNonNull(variants.get(atDestroy));
        if (seen.size() >= MOST_VARIANTS) {
            return;
        }
        InstanceScope scope = instance.withSelf(resource, atDestroy);
        List<Planned> local = new ArrayList<>();
        List<Planned> remote = new ArrayList<>();
        List<TargetFiles.Upload> uploads = new ArrayList<>();
        List<Object> identity = new ArrayList<>();
        for (Gathered each : gathered.stream()
                .filter(each -> each.provisioner().atDestroy() == atDestroy)
                .toList()) {
            Launches launches = new Launches(resource, each.provisioner(), scope);
            for (Step step : launches.steps(new TargetFiles.Remote(List.copyOf(uploads), inherited))) {
                (each.provisioner().type().equals(Provisioner.LOCAL_EXEC) ? local : remote)
                        .add(new Planned(each, step));
                identity.add(
                        step instanceof Step.Run run
                                ? List.of(
                                        run.launch().program(),
                                        run.launch().environment(),
                                        run.launch().folder())
                                : step);
            }
            TargetFiles.Upload upload = launches.upload();
            if (upload != null) {
                uploads.add(upload);
                identity.add(Arrays.asList(upload.content(), upload.source()));
            }
            each.secrets().addAll(launches.secrets());
        }
        if (seen.add(identity)) {
            runOnOneTarget(local);
            runOnOneTarget(remote);
        }
    }

    /** A rerun starts at the resource's first provisioner, so the steps on one target are judged together. */
    private void runOnOneTarget(List<Planned> planned) {
        List<Step> steps = planned.stream().map(Planned::step).toList();
        List<Trace> traces = flow.trace(steps);
        for (int i = 0; i < steps.size(); i++) {
            planned.get(i).owner().traces().add(traces.get(i));
        }
        if (Trace.concat(traces).commands().stream()
                .anyMatch(command -> !command.behaviour().changes().isEmpty())) {
            flow.rerun(steps)
                    .forEach(repeat ->
                            planned.get(repeat.step()).owner().repeats().add(repeat));
        }
    }

    private static final class Lazy<T> implements Supplier<T> {
        private final Supplier<T> work;
        private @Nullable T value;

        Lazy(Supplier<T> work) {
            this.work = work;
        }

        @Override
        public T get() {
            if (value == null) {
                value = work.get();
            }
            return value;
        }
    }
}
