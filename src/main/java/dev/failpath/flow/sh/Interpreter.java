package dev.failpath.flow.sh;

import dev.failpath.flow.effect.TracedSecrets;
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

/**
 * The abstract interpreter of shell commands. It takes one path through one command, and returns all the paths that
 * come out.
 */
public record Interpreter(ScriptPass pass) {
    /** Interprets the pass's launch, and returns every path as it ends. */
    public List<PathState> start() {
        return launcher().launch(pass.launch(), pass.before());
    }

    List<PathState> exec(Node node, PathState state, ExecutionContext context) {
        pass.budget().chargeOperation(!(node instanceof Node.Simple), state, context);
        if (state.process().has(ShellProcess.Option.XTRACE) && pass.recorder().takesHazards(state)) {
            new TracedSecrets(pass, context).noteIn(node, state);
        }
        if (node instanceof Node.Simple simple) {
            return applyErrexit(node, new SimpleCommands(this).exec(simple, state, context), context);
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
        if (node instanceof Node.Invalid) {
            // Bash prints an error and gives no text. The status is left open, so that the rest of the script is still
            // judged.
            return List.of(state.with(ExitStatus.OPEN));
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
        Frontier paths = new Frontier(pass, context, commands.isEmpty() ? state.with(ExitStatus.OK) : state);
        for (int i = 0; i < commands.size() && !paths.running().isEmpty(); i++) {
            Node command = commands.get(i);
            paths.advance(path -> exec(command, path, context));
        }
        return paths.finish();
    }

    private List<PathState> execCompound(Node node, PathState state, ExecutionContext context) {
        if (node instanceof Node.Pipeline pipeline) {
            return applyErrexit(node, subshells().pipeline(pipeline.stages(), state, context), context);
        }
        if (node instanceof Node.Subshell subshell) {
            return applyErrexit(node, subshells().run(subshell.body(), state, context), context);
        }
        if (node instanceof Node.Background background) {
            return subshells().job(background, state, context);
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
            return applyErrexit(
                    node,
                    PathStates.map(
                            results,
                            after -> misreadByDash(after.with(after.status().from(test.span())), context)),
                    context);
        }
        if (node instanceof Node.Comparison comparison) {
            return PathStates.map(
                    WordExpansion.prepare(this, comparison.words(), state, context),
                    expansion -> new TestBuiltin(pass, context).compare(comparison.words(), expansion));
        }
        Node.Arithmetic arithmetic = (Node.Arithmetic) node;
        return applyErrexit(
                node,
                WordExpansion.prepare(this, List.of(arithmetic.expression()), state, context).stream()
                        .map(expansion -> misreadByDash(
                                ShellArithmetic.command(
                                        expansion.text(arithmetic.expression()),
                                        expansion.state(),
                                        pass.recorder().loopBounds()),
                                context))
                        .toList(),
                context);
    }

    /**
     * Makes a check for the path's failure false under dash, which has no {@code [[ ]]} and no {@code (( ))}. Every
     * other such test is judged as its author meant it.
     */
    private static PathState misreadByDash(PathState tested, ExecutionContext context) {
        return context.dialect() == Dialect.DASH
                        && tested.status().ofFailure()
                        && !tested.status().failed()
                        && tested.status().uncertainty() == null
                ? tested.updatingFailure(failure -> failure.lostBy(Loss.BASH_TEST))
                        .with(ExitStatus.of(false))
                : tested;
    }

    Subshells subshells() {
        return new Subshells(this);
    }

    ScriptLauncher launcher() {
        return new ScriptLauncher(this);
    }

    /**
     * Runs {@code !}. In bash, it suspends {@code set -e} inside a compound command or a function only if {@code set
     * -e} is on when that command starts.
     */
    private List<PathState> negation(Node operand, PathState state, ExecutionContext context) {
        boolean shields = context.dialect() == Dialect.DASH
                || state.process().has(ShellProcess.Option.ERREXIT)
                || operand instanceof Node.Pipeline
                || operand instanceof Node.Subshell
                || FailureHandlers.isTest(operand);
        List<PathState> results = !shields && operand instanceof Node.Simple simple
                ? new SimpleCommands(this).exec(simple, state, context)
                : exec(operand, state, shields ? context.with(Mark.CONDITION) : context);
        results.forEach(pass.recorder()::noteStatusRead);
        return PathStates.flatMap(
                results, after -> List.of(after.with(after.status().negated())));
    }

    /**
     * Runs {@code if}, {@code &&} or {@code ||}. Where the chosen branch is missing, only {@code if} resets the status
     * to 0.
     */
    private List<PathState> branch(
            Node condition,
            @Nullable Node onSuccess,
            @Nullable Node onFailure,
            PathState state,
            ExecutionContext context,
            boolean isIf) {
        List<PathState> results = PathStates.flatMap(
                decide(
                        condition,
                        isIf || FailureHandlers.isTest(condition)
                                ? state.updatingFailure(FailureHandlers::atDecision)
                                : state,
                        context),
                decided -> {
                    ExitStatus status = decided.status();
                    Node next = status.failed() ? onFailure : onSuccess;
                    if (!status.ofFailure()) {
                        if (next == null
                                && !isIf
                                && onSuccess != null
                                && status.source() != null
                                && FailureHandlers.isTest(condition)
                                && !FailureHandlers.isTest(onSuccess)) {
                            pass.recorder().noteOptionalTest(status.source());
                        }
                        return next != null
                                ? exec(
                                        next,
                                        decided,
                                        context.withIf(
                                                Mark.CONDITIONAL,
                                                decided.guesses().count()
                                                                > state.guesses()
                                                                        .count()
                                                        && (isIf
                                                                || status.failed()
                                                                || FailureHandlers.isTest(condition))))
                                : List.of(isIf ? decided.with(ExitStatus.OK) : decided);
                    }
                    if (next == null && !isIf && status.failed() && !FailureHandlers.isTest(condition)) {
                        return List.of(
                                decided.updatingFailure(failure -> FailureHandlers.beforeAnd(onSuccess, failure)));
                    }
                    boolean isOr = !isIf && next != null && !FailureHandlers.isTest(condition);
                    if (isOr && FailureHandlers.silencesOnlyItsEffect(Objects.requireNonNull(next), state.failure())) {
                        return exec(next, decided, context);
                    }
                    PathState noticed = decided.updatingFailure(failure -> isOr
                            ? FailureHandlers.afterOr(Objects.requireNonNull(next), failure)
                            : FailureHandlers.afterTest(next, failure));
                    if (next == null) {
                        return List.of(isIf ? noticed.with(ExitStatus.OK) : noticed);
                    }
                    List<PathState> handled = exec(
                            next, noticed.updatingFailure(PathFailure::enteringHandler), context.with(Mark.HANDLER));
                    return isOr
                            ? PathStates.map(handled, after -> FailureHandlers.afterRunning(next, noticed, after))
                            : handled;
                });
        if (!isIf
                && onFailure != null
                && (state.failure() == null || state.failure().handling() == Handling.SILENCED)
                && FailureHandlers.doesNothing(onFailure)) {
            // In `( a | b ) || true`, the author silences the whole left side, including a failure that the pipe has
            // already lost.
            results = PathStates.map(
                    results,
                    after -> after.updatingFailure(failure ->
                            failure.handling() == Handling.NONE ? failure.handled(Handling.SILENCED) : failure));
        }
        return PathStates.merge(PathStates.closingGuard(state, results));
    }

    /** Runs a condition, and splits each path whose status is open. */
    List<PathState> decide(Node condition, PathState state, ExecutionContext context) {
        return PathStates.flatMap(exec(condition, state, context.with(Mark.CONDITION)), outcome -> {
            pass.recorder().noteStatusRead(outcome);
            return outcome.branches();
        });
    }

    /** Applies the {@code ERR} trap and {@code set -e} to the outcome of a command. */
    private List<PathState> applyErrexit(Node node, List<PathState> results, ExecutionContext context) {
        return PathStates.flatMap(results, outcome -> {
            PathState state = outcome.status().isFailure() ? outcome.updatingFailure(PathFailure::resurfaced) : outcome;
            boolean errexit = state.process().has(ShellProcess.Option.ERREXIT);
            if (context.has(Mark.CONDITION)) {
                return List.of(state);
            }
            PathFailure failure = state.failure();
            if (errexit
                    && failure != null
                    && state.status().ofFailure()
                    && failure.handling() == Handling.TESTED
                    && FailureHandlers.isTest(node)) {
                failure.injected().reported = true;
            }
            if (!errexit
                    && state.failure() == null
                    && state.status().mayFailWhenHealthy()
                    && !context.has(Mark.PIPED)) {
                pass.recorder().noteHarmlessFailure();
            }
            if (!state.status().failed()) {
                return List.of(errexit && state.status().uncertainty() != null ? state.deciding(true) : state);
            }
            boolean trapped = context.dialect() == Dialect.BASH
                    && (!context.inFunction() || state.process().has(ShellProcess.Option.ERRTRACE));
            Text trap = trapped ? state.process().traps().get("ERR") : null;
            if (trap != null) {
                pass.recorder().noteStatusRead(state);
            }
            List<PathState> after = trap == null ? List.of(state) : launcher().trap("ERR", trap, state, context);
            return errexit ? PathStates.flatMap(after, failed -> List.of(failed.with(PathState.Jump.EXIT))) : after;
        });
    }
}
