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
 * Runs commands in a row. Most failures leave no trace that a later command could see. Such a path is not run again: it
 * goes wherever the path without a failure goes, until that tries the failed command once more.
 */
final class Sequences {
    private final Interpreter interpreter;
    private final Context context;

    /** The failures that have left a trace in a variable. That stays, so they are compared only once. */
    private @Nullable Set<Attempt> apart;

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
            running = States.merge(next);
        }
        left.addAll(running);
        return left;
    }

    private List<State> exec(Node command, List<State> paths) {
        List<State> results = new ArrayList<>();
        State leader = null;
        List<State> led = List.of();
        List<Call> ran = List.of();
        for (State path : paths) {
            PathFault fault = path.fault();
            if (fault != null && leader != null && follows(path, fault, leader) && fault.goesPast(ran)) {
                for (State after : led) {
                    if (after.fault() == null) {
                        results.add(after.with(fault).withOutput(outputOf(path, leader, after)));
                    }
                }
                continue;
            }
            List<Call> calls = interpreter.run().cleanCalls();
            int earlier = calls.size();
            List<State> after = interpreter.exec(command, path, context);
            results.addAll(after);
            if (fault == null && leader == null && !path.status().failed()) {
                leader = path;
                led = after;
                ran = List.copyOf(calls.subList(earlier, calls.size()));
            }
        }
        return results;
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

    private boolean follows(State path, PathFault fault, State leader) {
        if (!fault.leavesNoTrace()
                || !path.status().isPlainSuccess()
                || context.has(Mark.HANDLER)
                || interpreter.run().chosen() != null
                || !(Objects.equals(path.output(), leader.output()) || PathFault.taints(path.output()))
                || (apart != null && apart.contains(fault.attempt()))) {
            return false;
        }
        if (path.process().readsAs(leader.process(), !fault.mayRestOnFlag())) {
            return true;
        }
        apart = apart == null ? new HashSet<>() : apart;
        apart.add(fault.attempt());
        return false;
    }
}
