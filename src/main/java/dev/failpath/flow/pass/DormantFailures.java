package dev.failpath.flow.pass;

import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.source.Hole;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The failures whose paths differ from the path without a failure only in a few things on the target. Such a path is not
 * run: it goes where the clean path goes, until that names one of those things or tries the failed command again. In
 * {@code mkdir a; apt-get install b; cp c a/}, the failure of {@code mkdir} is dormant during {@code apt-get}.
 */
final class DormantFailures {
    /** Wakes a failure that left something missing which has no name to look for, such as {@code *.sh}. */
    private static final String ANY_NAME = "";

    private final ScriptPass run;
    private final Set<Dormant> all = new LinkedHashSet<>();
    private final Map<String, List<Dormant>> byName = new HashMap<>();
    private final Map<String, List<Dormant>> byCommandLine = new HashMap<>();
    private final Map<Span, List<Dormant>> byPlace = new HashMap<>();

    /** A path as it was when it became dormant, and how it differed from the clean one. */
    private static final class Dormant {
        final PathState path;
        final PathFailure fault;
        final List<MachineObject> differing;
        final @Nullable Text cleanOutput;
        final SuccessPathLog.Position since;

        Dormant(PathState path, PathFailure fault, PathState clean, SuccessPathLog.Position since) {
            this.path = path;
            this.fault = fault;
            this.differing = path.target().differencesFrom(clean.target());
            this.cleanOutput = clean.output();
            this.since = since;
        }
    }

    DormantFailures(ScriptPass run) {
        this.run = run;
    }

    /** False if the path must still be run. */
    boolean admit(PathState path, PathState clean) {
        PathFailure fault = path.fault();
        if (fault == null
                || !fault.mayBeDormant()
                || !path.status().isPlainSuccess()
                || !(Objects.equals(path.output(), clean.output()) || PathFailure.taints(path.output()))
                || !path.process().readsAs(clean.process())) {
            return false;
        }
        run.budget().spend(clean.target().facts().size());
        Dormant dormant = new Dormant(path, fault, clean, run.log().position());
        if (byCommandLine.isEmpty()) {
            run.log().listen();
        }
        all.add(dormant);
        index(byCommandLine, fault.attempt().key, dormant);
        if (fault.isRetriedInPlace()) {
            index(byPlace, fault.attempt().command.span(), dormant);
        }
        Set<String> names = new HashSet<>();
        dormant.differing.forEach(thing -> names.add(nameOf(thing)));
        fault.missing().forEach(thing -> names.add(nameOf(thing)));
        names.forEach(name -> index(byName, name, dormant));
        return true;
    }

    private static <K> void index(Map<K, List<Dormant>> index, K key, Dormant dormant) {
        index.computeIfAbsent(key, unused -> new ArrayList<>()).add(dormant);
    }

    /** A part of the thing's name that every word which means it has too: {@code shop} for {@code /srv/shop.sql}. */
    private static String nameOf(MachineObject thing) {
        return thing.isPattern()
                ? ANY_NAME
                : SuccessPathLog.partsOf(PosixPaths.baseName(thing.name())).stream()
                        .max(Comparator.comparingInt(String::length))
                        .orElse(ANY_NAME);
    }

    /**
     * The paths of the failures that the clean paths' last step concerns, as they were before that step.
     *
     * @param clean the clean paths before the step
     */
    List<PathState> wake(SuccessPathLog.Position start, List<PathState> clean) {
        if (all.isEmpty()) {
            return List.of();
        }
        List<Dormant> concerned = new ArrayList<>();
        for (Call call : run.log().callsSince(start)) {
            take(byCommandLine.get(call.key()), concerned);
            take(byPlace.get(call.span()), concerned);
        }
        if (!byName.isEmpty()) {
            for (String name : run.log().namesSince(start).orElseGet(() -> List.copyOf(byName.keySet()))) {
                take(byName.remove(name), concerned);
            }
            take(byName.remove(ANY_NAME), concerned);
        }
        List<PathState> woken = new ArrayList<>();
        for (Dormant dormant : concerned) {
            noteCommandsRun(dormant, start);
            clean.forEach(path -> woken.add(resumed(dormant, path, start)));
        }
        return woken;
    }

    private void take(@Nullable List<Dormant> indexed, List<Dormant> concerned) {
        if (indexed != null) {
            indexed.stream().filter(all::remove).forEach(concerned::add);
            indexed.clear();
        }
    }

    /** The paths of all the dormant failures, at the point that the clean one has got to. */
    List<PathState> following(PathState clean) {
        List<PathState> paths = new ArrayList<>(all.size());
        all.forEach(dormant -> paths.add(resumed(dormant, clean, run.log().position())));
        return paths;
    }

    void close() {
        all.forEach(dormant -> noteCommandsRun(dormant, run.log().position()));
        if (!byCommandLine.isEmpty()) {
            run.log().stopListening();
        }
    }

    private void noteCommandsRun(Dormant dormant, SuccessPathLog.Position end) {
        dormant.fault.attempt().runWhileDormant.add(run.log().placesBetween(dormant.since, end));
    }

    private PathState resumed(Dormant dormant, PathState clean, SuccessPathLog.Position now) {
        run.budget().spend(40L * (1 + dormant.differing.size()));
        MachineState own = dormant.path.target();
        return clean.with(dormant.fault)
                .with(clean.target()
                        .withFactsOf(own, dormant.differing)
                        .withBlurred(own.blurred() || now.blurs() > dormant.since.blurs()))
                .withOutput(outputOf(dormant, clean));
    }

    /** Of output that the failure has spoiled, all that counts is whether more follows. */
    private static @Nullable Text outputOf(Dormant dormant, PathState clean) {
        Text own = dormant.path.output();
        if (own == null || !PathFailure.taints(own)) {
            return clean.output();
        }
        return own.onlyHole() == null || Objects.equals(clean.output(), dormant.cleanOutput)
                ? own
                : own.plus(Text.of(Hole.varying("output"), own.span()));
    }
}
