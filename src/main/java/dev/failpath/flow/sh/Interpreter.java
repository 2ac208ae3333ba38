package dev.failpath.flow.sh;

import dev.failpath.flow.intent.FailureHandlers;
import dev.failpath.flow.pass.Frontier;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.flow.state.ShellProcess;
import dev.failpath.flow.trace.Failure.Handling;
import dev.failpath.flow.trace.Failure.Loss;
import dev.failpath.shell.Dialect;
import dev.failpath.shell.Node;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes one path through one command, and returns all the paths that come out of it. */
public record Interpreter(ScriptPass run) {

    List<PathState> exec(Node node, PathState state, ExecutionContext context) {
        run.budget().step(!(node instanceof Node.Simple), state, context);
        if (node instanceof Node.Simple simple) {
            return checked(new SimpleCommands(this).exec(simple, state, context), context);
        }
        if (node instanceof Node.Sequence sequence) {
            return inOrder(sequence.commands(), state, context);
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
            return negation(not.operand(), state, context);
        }
        if (node instanceof Node.FunctionDefinition function) {
            return List.of(state.with(state.process().defining(function.name(), function.body()))
                    .with(ExitStatus.OK));
        }
        return execCompound(node, state, context);
    }

    private List<PathState> inOrder(List<Node> commands, PathState state, ExecutionContext context) {
        Frontier paths = new Frontier(run, context, commands.isEmpty() ? state.with(ExitStatus.OK) : state);
        for (int i = 0; i < commands.size() && !paths.running().isEmpty(); i++) {
            Node command = commands.get(i);
            paths.advance(path -> exec(command, path, context));
        }
        return paths.finish();
    }

    private List<PathState> execCompound(Node node, PathState state, ExecutionContext context) {
        if (node instanceof Node.Pipeline pipeline) {
            return checked(subshells().pipeline(pipeline.stages(), state, context), context);
        }
        if (node instanceof Node.Subshell subshell) {
            return checked(subshells().run(subshell.body(), state, context), context);
        }
        if (node instanceof Node.Background background) {
            return subshells()
                    .background(
                            background,
                            inner -> exec(background.job(), inner, context.with(Mark.BACKGROUND)),
                            state,
                            context);
        }
        if (node instanceof Node.Loop loop) {
            return PathStates.closingGuard(state, new LoopCommands(this, context).conditional(loop, state));
        }
        if (node instanceof Node.For loop) {
            return PathStates.closingGuard(state, new LoopCommands(this, context).overItems(loop, state));
        }
        if (node instanceof Node.Case choice) {
            return PathStates.closingGuard(state, new CaseCommand(this, context).exec(choice, state));
        }
        if (node instanceof Node.Redirected redirected) {
            return new Redirections(this).aroundCompound(redirected, state, context);
        }
        if (node instanceof Node.Test test) {
            List<PathState> results = exec(test.expression(), state, context.with(Mark.CONDITION));
            return checked(
                    PathStates.map(
                            results,
                            after -> underDash(after.with(after.status().from(test.span())), context)),
                    context);
        }
        if (node instanceof Node.Comparison comparison) {
            return PathStates.map(
                    WordExpansion.prepare(this, comparison.words(), state, context),
                    expansion -> new TestBuiltin(run, context).compare(comparison.words(), expansion));
        }
        Node.Arithmetic arithmetic = (Node.Arithmetic) node;
        return checked(
                WordExpansion.prepare(this, List.of(arithmetic.expression()), state, context).stream()
                        .map(expansion -> underDash(
                                ShellArithmetic.command(
                                        expansion.text(arithmetic.expression()), expansion.state(), run.waits()),
                                context))
                        .toList(),
                context);
    }

    /**
     * dash has no {@code [[ ]]} and no {@code (( ))}, so there they are false. Only a check for the path's failure is
     * taken so: the rest of the script is judged as its author meant it.
     */
    private static PathState underDash(PathState tested, ExecutionContext context) {
        return context.dialect() == Dialect.DASH
                        && tested.status().ofFault()
                        && !tested.status().failed()
                        && tested.status().doubt() == null
                ? tested.noting(fault -> fault.lostBy(Loss.BASH_TEST)).with(ExitStatus.of(false))
                : tested;
    }

    Subshells subshells() {
        return new Subshells(this);
    }

    public ScriptLauncher shells() {
        return new ScriptLauncher(this);
    }

    /** In bash, {@code !} shields the commands inside a compound command or a function only if {@code set -e} is on when it starts. */
    private List<PathState> negation(Node operand, PathState state, ExecutionContext context) {
        boolean shields = context.dialect() == Dialect.DASH
                || state.process().has(ShellProcess.Option.ERREXIT)
                || operand instanceof Node.Pipeline
                || operand instanceof Node.Subshell
                || FailureHandlers.isTest(operand);
        List<PathState> results = !shields && operand instanceof Node.Simple simple
                ? new SimpleCommands(this).exec(simple, state, context)
                : exec(operand, state, shields ? context.with(Mark.CONDITION) : context);
        results.forEach(run.statusUses()::noteRead);
        return PathStates.then(
                results, after -> List.of(after.with(after.status().negated())));
    }

    /** {@code if}, {@code &&} and {@code ||}. Where a branch is missing, only {@code if} resets the status. */
    private List<PathState> branch(
            Node condition,
            @Nullable Node onSuccess,
            @Nullable Node onFailure,
            PathState state,
            ExecutionContext context,
            boolean isIf) {
        List<PathState> results = PathStates.then(
                decide(
                        condition,
                        isIf || FailureHandlers.isTest(condition) ? state.noting(FailureHandlers::atDecision) : state,
                        context),
                decided -> {
                    ExitStatus status = decided.status();
                    Node next = status.failed() ? onFailure : onSuccess;
                    if (!status.ofFault()) {
                        return next != null
                                ? exec(next, decided, context)
                                : List.of(isIf ? decided.with(ExitStatus.OK) : decided);
                    }
                    if (next == null && !isIf && status.failed() && !FailureHandlers.isTest(condition)) {
                        return List.of(decided.noting(fault -> FailureHandlers.beforeAnd(onSuccess, fault)));
                    }
                    boolean isOr = !isIf && next != null && !FailureHandlers.isTest(condition);
                    PathState noticed = decided.noting(fault -> isOr
                            ? FailureHandlers.afterOr(Objects.requireNonNull(next), fault)
                            : FailureHandlers.afterTest(next, fault));
                    if (next == null) {
                        return List.of(isIf ? noticed.with(ExitStatus.OK) : noticed);
                    }
                    List<PathState> handled =
                            exec(next, noticed.noting(fault -> fault.acted(false)), context.with(Mark.HANDLER));
                    return isOr
                            ? PathStates.map(handled, after -> FailureHandlers.afterRunning(next, noticed, after))
                            : handled;
                });
        if (!isIf
                && onFailure != null
                && (state.fault() == null || state.fault().handling() == Handling.SILENCED)
                && FailureHandlers.doesNothing(onFailure)) {
            // The author waves off the whole of `( a | b ) || true`, also a failure that is lost before it gets there.
            results = PathStates.map(
                    results,
                    after -> after.noting(
                            fault -> fault.handling() == Handling.NONE ? fault.handled(Handling.SILENCED) : fault));
        }
        return PathStates.merge(PathStates.closingGuard(state, results));
    }

    /** Runs a condition, and splits each path whose status is open. */
    List<PathState> decide(Node condition, PathState state, ExecutionContext context) {
        return PathStates.then(exec(condition, state, context.with(Mark.CONDITION)), outcome -> {
            run.statusUses().noteRead(outcome);
            return outcome.branches();
        });
    }

    /** Applies the {@code ERR} trap and {@code set -e} to the outcome of a command. */
    private List<PathState> checked(List<PathState> results, ExecutionContext context) {
        return PathStates.then(results, outcome -> {
            PathState state = outcome.status().isFault() ? outcome.noting(PathFailure::resurfaced) : outcome;
            boolean errexit = state.process().has(ShellProcess.Option.ERREXIT);
            if (context.has(Mark.CONDITION)) {
                return List.of(state);
            }
            if (!errexit && state.fault() == null && state.status().maySayNo() && !context.has(Mark.PIPED)) {
                run.statusUses().noteUncheckedAnswer();
            }
            if (!state.status().failed()) {
                return List.of(errexit && state.status().doubt() != null ? state.deciding(true) : state);
            }
            boolean trapped = context.dialect() == Dialect.BASH
                    && (!context.inFunction() || state.process().has(ShellProcess.Option.ERRTRACE));
            Text trap = trapped ? state.process().traps().get("ERR") : null;
            if (trap != null) {
                run.statusUses().noteRead(state);
            }
            List<PathState> after = trap == null ? List.of(state) : shells().trap("ERR", trap, state, context);
            return errexit ? PathStates.then(after, failed -> List.of(failed.with(PathState.Jump.EXIT))) : after;
        });
    }
}
