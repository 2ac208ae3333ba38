package dev.failpath.flow;

import dev.failpath.flow.Failure.Handling;
import dev.failpath.flow.Failure.Loss;
import dev.failpath.shell.Node;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes one path through one command, and returns all the paths that come out of it. */
record Interpreter(Run run) {
    private static final Set<String> SILENCERS = Set.of("true", ":", "echo", "printf");

    List<State> exec(Node node, State state, Context context) {
        run.step();
        if (node instanceof Node.Simple simple) {
            return checked(new SimpleCommands(this).exec(simple, state, context), context);
        }
        if (node instanceof Node.Sequence sequence) {
            return sequence(sequence.commands(), state, context);
        }
        if (node instanceof Node.And and) {
            return branch(and.left(), and.right(), null, state, context, false);
        }
        if (node instanceof Node.Or or) {
            return branch(or.left(), null, or.right(), state, context, false);
        }
        if (node instanceof Node.If choice) {
            return branch(choice.condition(), choice.then(), choice.otherwise(), state, context, true);
        }
        if (node instanceof Node.Not not) {
            return States.then(
                    exec(not.operand(), state, context.asCondition()),
                    after -> List.of(after.with(after.status().negated())));
        }
        if (node instanceof Node.FunctionDefinition function) {
            return List.of(state.with(state.process().defining(function.name(), function.body()))
                    .with(Status.OK));
        }
        return execCompound(node, state, context);
    }

    private List<State> execCompound(Node node, State state, Context context) {
        if (node instanceof Node.Pipeline pipeline) {
            return checked(subshells().pipeline(pipeline.stages(), state, context), context);
        }
        if (node instanceof Node.Subshell subshell) {
            return checked(subshells().run(subshell.body(), state, context), context);
        }
        if (node instanceof Node.Background background) {
            return subshells().background(inner -> exec(background.job(), inner, context), state, context);
        }
        if (node instanceof Node.Loop loop) {
            return States.closingGuard(state, new Loops(this, context).conditional(loop, state));
        }
        if (node instanceof Node.For loop) {
            return States.closingGuard(state, new Loops(this, context).overItems(loop, state));
        }
        if (node instanceof Node.Case choice) {
            return States.closingGuard(state, new Cases(this, context).exec(choice, state));
        }
        if (node instanceof Node.Redirected redirected) {
            return new Redirections(this).aroundCompound(redirected, state, context);
        }
        if (node instanceof Node.Test test) {
            List<State> results = exec(test.expression(), state, context.asCondition());
            return checked(
                    States.map(results, after -> after.with(after.status().from(test.span()))), context);
        }
        if (node instanceof Node.Comparison comparison) {
            return Expansion.prepare(this, comparison.words(), state, context).stream()
                    .map(expansion -> new Tests(run, context).compare(comparison.words(), expansion))
                    .toList();
        }
        Node.Arithmetic arithmetic = (Node.Arithmetic) node;
        return checked(
                Expansion.prepare(this, List.of(arithmetic.expression()), state, context).stream()
                        .map(expansion ->
                                Arithmetic.command(expansion.text(arithmetic.expression()), expansion.state()))
                        .toList(),
                context);
    }

    Subshells subshells() {
        return new Subshells(this);
    }

    Shells shells() {
        return new Shells(this);
    }

    /** Paths that leave are set aside, so that they cost nothing at the later commands. */
    private List<State> sequence(List<Node> commands, State state, Context context) {
        List<State> left = new ArrayList<>();
        List<State> running = List.of(commands.isEmpty() ? state.with(Status.OK) : state);
        for (Node command : commands) {
            List<State> next = new ArrayList<>();
            for (State before : running) {
                for (State after : exec(command, before, context)) {
                    (after.runsOn() ? next : left).add(after);
                }
            }
            running = States.merge(next);
        }
        left.addAll(running);
        return left;
    }

    /** {@code if}, {@code &&} and {@code ||}. Where a branch is missing, only {@code if} resets the status. */
    private List<State> branch(
            Node condition,
            @Nullable Node onSuccess,
            @Nullable Node onFailure,
            State state,
            Context context,
            boolean isIf) {
        List<State> results = States.then(decide(condition, state, context), decided -> {
            Status status = decided.status();
            Node next = status.failed() ? onFailure : onSuccess;
            if (!status.ofFault()) {
                return next != null ? exec(next, decided, context) : List.of(isIf ? decided.with(Status.OK) : decided);
            }
            if (next == null && !isIf && status.failed() && !isTest(condition)) {
                return List.of(decided.noting(fault -> fault.lostBy(Loss.AND_LIST)));
            }
            Handling handling = isIf || next == null ? Handling.TESTED : handlingBy(next);
            State noticed = decided.noting(fault -> fault.handled(handling));
            return next != null
                    ? exec(next, noticed, context.asHandler())
                    : List.of(isIf ? noticed.with(Status.OK) : noticed);
        });
        return States.merge(States.closingGuard(state, results));
    }

    /** Runs a condition, and splits each path whose status is open. */
    List<State> decide(Node condition, State state, Context context) {
        return States.then(exec(condition, state, context.asCondition()), State::branches);
    }

    private static boolean isTest(Node node) {
        return node instanceof Node.Test
                || node instanceof Node.Comparison
                || node instanceof Node.Arithmetic
                || node instanceof Node.Not
                || nameOf(node).equals("[")
                || nameOf(node).equals("test");
    }

    /** {@code || break} only leaves the loop: it neither handles the failure nor waves it off. */
    private static Handling handlingBy(Node handler) {
        return nameOf(handler).equals("break")
                ? Handling.NONE
                : silences(handler) ? Handling.SILENCED : Handling.TESTED;
    }

    private static boolean silences(Node handler) {
        return handler instanceof Node.Sequence group
                ? group.commands().stream().allMatch(Interpreter::silences)
                : SILENCERS.contains(nameOf(handler));
    }

    private static String nameOf(Node node) {
        String name = node instanceof Node.Simple simple && !simple.words().isEmpty()
                ? simple.words().get(0).plain()
                : null;
        return name == null ? "" : name;
    }

    /** Applies the {@code ERR} trap and {@code set -e} to the outcome of a command. */
    private List<State> checked(List<State> results, Context context) {
        return States.then(results, state -> {
            boolean errexit = state.process().has(ShellProcess.Option.ERREXIT);
            if (context.inCondition()) {
                return List.of(state);
            }
            if (!state.status().failed()) {
                return List.of(errexit && state.status().doubt() != null ? state.deciding(true) : state);
            }
            boolean trapped = !context.inFunction() || state.process().has(ShellProcess.Option.ERRTRACE);
            Text trap = trapped ? state.process().traps().get("ERR") : null;
            List<State> after = trap == null ? List.of(state) : shells().trap("ERR", trap, state, context);
            return errexit ? States.then(after, failed -> List.of(failed.with(State.Jump.EXIT))) : after;
        });
    }
}
