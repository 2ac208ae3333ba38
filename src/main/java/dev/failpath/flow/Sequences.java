package dev.failpath.flow;

import dev.failpath.flow.Context.Mark;
import dev.failpath.shell.Node;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands in a row. After many a failure, the shell and the target are just as on the path without one, which then
 * leads. Such a path is not run any further: it goes where the leader goes, until that tries the failed command again.
 */
final class Sequences {
    private final Interpreter interpreter;
    private final Context context;

    /** The failures whose paths have proved to differ from the leader's. That mostly lasts, so they are compared once. */
    private final Set<Attempt> apart = new HashSet<>();

    Sequences(Interpreter interpreter, Context context) {
        this.interpreter = interpreter;
        this.context = context;
    }

    /** Paths that leave are set aside, so that they cost nothing at the later commands. */
    List<State> exec(List<Node> commands, State state) {
        List<State> left = new ArrayList<>();
        List<State> running = List.of(commands.isEmpty() ? state.with(Status.OK) : state);
        for (Node command : commands) {
            List<State> next = new ArrayList<>();
            for (State after :
                    running.size() == 1 ? interpreter.exec(command, running.get(0), context) : exec(command, running)) {
                (after.runsOn() ? next : left).add(after);
            }
            running = next.size() < 2 ? next : rejoining(States.merge(next));
        }
        left.addAll(running);
        return left;
    }

    @SuppressWarnings("ReferenceEquality")
    private List<State> exec(Node command, List<State> paths) {
        State leader = leaderOf(paths);
        int earlier = interpreter.run().cleanCallCount();
        List<State> led = leader == null ? List.of() : interpreter.exec(command, leader, context);
        List<Call> ran = interpreter.run().cleanCallsSince(earlier);
        List<State> results = new ArrayList<>(led);
        for (State path : paths) {
            PathFault fault = path.fault();
            if (leader != null
                    && fault != null
                    && fault.hasRejoined()
                    && path.status().isPlainSuccess()
                    && !fault.isTriedAgainByAny(ran)) {
                ran.forEach(call -> fault.attempt().runAfter.add(call.span()));
                for (State after : led) {
                    if (after.fault() == null) {
                        results.add(after.with(fault).withOutput(outputOf(path, leader, after)));
                    }
                }
            } else if (path != leader) {
                results.addAll(interpreter.exec(command, path, context));
            }
        }
        return results;
    }

    /** A handler acts on the failure, and a rehearsal needs the target as its one failure leaves it. */
    private @Nullable State leaderOf(List<State> paths) {
        for (State path : context.has(Mark.HANDLER) || interpreter.run().chosen() != null ? List.<State>of() : paths) {
            if (path.fault() == null && !path.status().failed()) {
                return path;
            }
        }
        return null;
    }

    private List<State> rejoining(List<State> paths) {
        State leader = leaderOf(paths);
        return leader == null
                ? paths
                : States.map(paths, path -> rejoins(path, leader) ? path.noting(PathFault::rejoined) : path);
    }

    private boolean rejoins(State path, State leader) {
        PathFault fault = path.fault();
        if (fault == null
                || fault.hasRejoined()
                || !fault.mayRejoin()
                || !path.status().isPlainSuccess()
                || apart.contains(fault.attempt())) {
            return false;
        }
        boolean isAlike = (Objects.equals(path.output(), leader.output()) || PathFault.taints(path.output()))
                && path.process().readsAs(leader.process())
                && path.target().readsAs(leader.target());
        if (!isAlike) {
            apart.add(fault.attempt());
        }
        return isAlike;
    }

    /** Of output that the failure has spoiled, all that counts is whether more follows. */
    private static @Nullable Text outputOf(State path, State leader, State after) {
        Text own = path.output();
        if (own == null || !PathFault.taints(own)) {
            return after.output();
        }
        return own.onlyHole() == null || Objects.equals(after.output(), leader.output())
                ? own
                : own.plus(Text.of(Hole.varying("output"), own.span()));
    }
}
