package dev.failpath.flow.pass;

import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.CommandKey;
import dev.failpath.flow.state.FailureTaint;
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
 * The failure paths that are set aside because they differ from the success path only in a few objects on the machine.
 * Such a path is not interpreted. It goes wherever the success path goes, until a command there names one of those
 * objects or tries the failed command again.
 *
 * <p>In {@code mkdir a; apt-get install b; cp c a/}, the failure of {@code mkdir} is dormant during {@code apt-get},
 * and wakes for {@code cp}.
 */
final class DormantFailures {
    /**
     * The index key of a failure whose missing object has no name to look for, such as {@code *.sh}. Any command wakes
     * it.
     */
    private static final String ANY_NAME = "";

    private final ScriptPass pass;
    private final Set<Dormant> all = new LinkedHashSet<>();
    private final Map<String, List<Dormant>> byName = new HashMap<>();
    private final Map<CommandKey, List<Dormant>> byCommandLine = new HashMap<>();
    private final Map<Span, List<Dormant>> bySpan = new HashMap<>();

    /** A failure path as it was when it became dormant, and how it differed from the success path. */
    private static final class Dormant {
        final PathState path;
        final PathFailure failure;
        final List<MachineObject> differing;
        final @Nullable Text successOutput;
        final SuccessPathLog.Position since;

        Dormant(PathState path, PathFailure failure, PathState success, SuccessPathLog.Position since) {
            this.path = path;
            this.failure = failure;
            this.differing = path.machine().differencesFrom(success.machine());
            this.successOutput = success.output();
            this.since = since;
        }
    }

    DormantFailures(ScriptPass pass) {
        this.pass = pass;
    }

    /** Makes the path dormant if it can be. Returns false if the path must still be interpreted. */
    boolean admit(PathState path, PathState success) {
        PathFailure failure = path.failure();
        if (failure == null
                || !failure.mayBeDormant()
                || !path.status().isPlainSuccess()
                || !(Objects.equals(path.output(), success.output()) || FailureTaint.isIn(path.output()))
                || !path.process().hasSameStateAs(success.process())) {
            return false;
        }
        pass.budget().spend(success.machine().facts().size());
        Dormant dormant = new Dormant(path, failure, success, pass.log().position());
        if (byCommandLine.isEmpty()) {
            pass.log().startRecording();
        }
        all.add(dormant);
        index(byCommandLine, failure.injected().key, dormant);
        if (failure.isRetriedInPlace()) {
            index(bySpan, failure.injected().command.span(), dormant);
        }
        Set<String> names = new HashSet<>();
        dormant.differing.forEach(object -> names.add(nameOf(object)));
        failure.missing().forEach(object -> names.add(nameOf(object)));
        names.forEach(name -> index(byName, name, dormant));
        return true;
    }

    private static <K> void index(Map<K, List<Dormant>> index, K key, Dormant dormant) {
        index.computeIfAbsent(key, unused -> new ArrayList<>()).add(dormant);
    }

    /**
     * Returns a part of the object's name that any word which names the object must hold: {@code shop} for {@code
     * /srv/shop.sql}.
     */
    private static String nameOf(MachineObject object) {
        return object.isPattern()
                ? ANY_NAME
                : SuccessPathLog.partsOf(PosixPaths.baseName(object.name())).stream()
                        .max(Comparator.comparingInt(String::length))
                        .orElse(ANY_NAME);
    }

    /**
     * Wakes the failures that the last command concerns, and returns their paths as they were before that command.
     *
     * @param success the success paths before the command
     */
    List<PathState> wake(SuccessPathLog.Position start, List<PathState> success) {
        if (all.isEmpty()) {
            return List.of();
        }
        List<Dormant> concerned = new ArrayList<>();
        for (Call call : pass.log().callsSince(start)) {
            take(byCommandLine.get(call.key()), concerned);
            take(bySpan.get(call.span()), concerned);
        }
        if (!byName.isEmpty()) {
            for (String name : pass.log().namesSince(start).orElseGet(() -> List.copyOf(byName.keySet()))) {
                take(byName.remove(name), concerned);
            }
            take(byName.remove(ANY_NAME), concerned);
        }
        List<PathState> woken = new ArrayList<>();
        for (Dormant dormant : concerned) {
            noteCommandsRun(dormant, start);
            success.forEach(path -> woken.add(resumed(dormant, path, start)));
        }
        return woken;
    }

    private void take(@Nullable List<Dormant> indexed, List<Dormant> concerned) {
        if (indexed != null) {
            indexed.stream().filter(all::remove).forEach(concerned::add);
            indexed.clear();
        }
    }

    /** Returns the paths of all dormant failures, brought forward to the point that the success path has reached. */
    List<PathState> following(PathState success) {
        List<PathState> paths = new ArrayList<>(all.size());
        all.forEach(dormant -> paths.add(resumed(dormant, success, pass.log().position())));
        return paths;
    }

    void close() {
        all.forEach(dormant -> noteCommandsRun(dormant, pass.log().position()));
        if (!byCommandLine.isEmpty()) {
            pass.log().stopRecording();
        }
    }

    private void noteCommandsRun(Dormant dormant, SuccessPathLog.Position end) {
        dormant.failure.injected().runWhileDormant.add(pass.log().spansBetween(dormant.since, end));
    }

    private PathState resumed(Dormant dormant, PathState success, SuccessPathLog.Position now) {
        pass.budget().spend(40L * (1 + dormant.differing.size()));
        MachineState own = dormant.path.machine();
        return success.with(dormant.failure)
                .with(success.machine()
                        .withFactsOf(own, dormant.differing)
                        .withMayHaveUnlisted(
                                own.mayHaveUnlisted() || now.unlistedChanges() > dormant.since.unlistedChanges()))
                .withOutput(outputOf(dormant, success));
    }

    /**
     * Returns a woken path's output. If that output is tainted, all that matters is whether more was printed after it.
     */
    private static @Nullable Text outputOf(Dormant dormant, PathState success) {
        Text own = dormant.path.output();
        if (own == null || !FailureTaint.isIn(own)) {
            return success.output();
        }
        return own.onlyHole() == null || Objects.equals(success.output(), dormant.successOutput)
                ? own
                : own.plus(Text.of(Hole.varying("output"), own.span()));
    }
}
