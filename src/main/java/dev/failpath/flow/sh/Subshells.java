package dev.failpath.flow.sh;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.effect.ScriptDefects;
import dev.failpath.flow.intent.BackgroundJobs;
import dev.failpath.flow.pass.JobStarter;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.InternalVariable;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.PathStates;
import dev.failpath.flow.state.ShellProcess;
import dev.failpath.flow.state.ShellVariables;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Failure.Loss;
import dev.failpath.shell.Dialect;
import dev.failpath.shell.Node;
import dev.failpath.shell.Nodes;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs what the shell runs in a copy of itself: parentheses, substitutions, pipelines and background jobs. */
record Subshells(Interpreter interpreter) {
    /** The parameter {@code $!}, which holds the id of the last background job. */
    static final String LAST_JOB = "!";

    /** A path after a command, and what the command printed. */
    record Captured(PathState state, Text output) {}

    List<PathState> run(Node body, PathState state, ExecutionContext context) {
        return isolated(inner -> interpreter.exec(body, inner, context), state, state.process(), context);
    }

    /**
     * Runs a body as the given process, and then that process's {@code EXIT} trap. The caller gets its own process
     * back, so only the machine, the output and the status change.
     */
    List<PathState> isolated(
            Function<PathState, List<PathState>> body, PathState state, ShellProcess inner, ExecutionContext context) {
        ShellProcess untrapped = inner.trapping("EXIT", null);
        PathState start =
                state.with(inner.has(ShellProcess.Option.ERRTRACE) ? untrapped : untrapped.trapping("ERR", null));
        List<PathState> results = new ArrayList<>();
        for (PathState end : body.apply(start)) {
            Text trap = end.process().traps().get("EXIT");
            PathState resting = end.with(PathState.Jump.NONE);
            for (PathState last :
                    trap == null ? List.of(resting) : interpreter.launcher().trap("EXIT", trap, resting, context)) {
                results.add(last.with(state.process()).with(PathState.Jump.NONE));
            }
        }
        return PathStates.merge(PathStates.closingGuard(state, results));
    }

    /**
     * Runs a command substitution. Inside one, bash turns {@code set -e} off, and dash applies it even within a
     * condition.
     */
    List<Captured> substitution(Node body, Span at, PathState state, ExecutionContext context) {
        ShellProcess inner = state.process();
        if (context.dialect() == Dialect.BASH && !inner.has(ShellProcess.Option.INHERIT_ERREXIT)) {
            inner = inner.with(ShellProcess.Option.ERREXIT, false);
        }
        ExecutionContext capturing = context.with(Mark.OUTPUT_CAPTURED)
                .with(Mark.SUBSTITUTION)
                .with(Mark.CONDITION, context.has(Mark.CONDITION) && context.dialect() == Dialect.BASH);
        List<PathState> results =
                isolated(start -> interpreter.exec(body, start, capturing), state.withOutput(null), inner, capturing);
        return PathStates.map(
                results,
                after ->
                        captured(givesUp(state, after) ? after.withOutput(FailureTaint.output(at)) : after, state, at));
    }

    /** Whether a substitution has met the failure, and exits without an answer, as {@code $(curl -f "$url" >f || exit 1; echo f)} does. */
    private static boolean givesUp(PathState before, PathState after) {
        Text output = after.output();
        // Every program that has run, such as each failed attempt, has printed a hole of its own.
        boolean isEmpty = output == null || output.length() == output.holes().size();
        PathFailure failure = after.failure();
        // A conflict on a rerun prints its message, which the script may go on to read.
        return before.failure() == null
                && failure != null
                && failure.injected().conflict == null
                && after.status().failed()
                && isEmpty;
    }

    static Captured captured(PathState after, PathState before, Span at) {
        return new Captured(
                after.withOutput(before.output()), after.output() == null ? Text.of("", at) : after.output());
    }

    List<PathState> pipeline(List<Node> stages, PathState state, ExecutionContext context) {
        new ScriptDefects(interpreter.pass(), context).noteEndlessWriter(stages, state);
        return PathStates.merge(pipe(stages, List.of(), context.input(), state, context));
    }

    private List<PathState> pipe(
            List<Node> stages, List<ExitStatus> done, @Nullable Text input, PathState state, ExecutionContext context) {
        boolean isLast = done.size() == stages.size() - 1;
        ExecutionContext inner = context.reading(input)
                .with(Mark.OUTPUT_CAPTURED, !isLast || context.has(Mark.OUTPUT_CAPTURED))
                .with(Mark.PIPED, !isLast && stages.get(done.size()) instanceof Node.Simple);
        List<PathState> results = new ArrayList<>();
        for (PathState after : run(stages.get(done.size()), isLast ? state : state.withOutput(null), inner)) {
            interpreter.pass().budget().spend(done.size() * 20L);
            List<ExitStatus> statuses = new ArrayList<>(done);
            statuses.add(after.status());
            if (isLast) {
                results.add(ending(after, statuses));
            } else {
                Captured captured = captured(after, state, context.script().identity());
                results.addAll(pipe(
                        stages, statuses, captured.output(), captured.state().with(state.status()), context));
            }
        }
        return results;
    }

    private PathState ending(PathState state, List<ExitStatus> statuses) {
        ExitStatus status = state.status();
        if (state.process().has(ShellProcess.Option.PIPEFAIL)) {
            // With pipefail, a healthy pipeline may fail: a stage is killed once a later one has read enough, as in
            // `yes | head -1`.
            if (!state.process().has(ShellProcess.Option.ERREXIT)) {
                interpreter.pass().recorder().noteHarmlessFailure();
            }
            for (ExitStatus stage : statuses) {
                status = stage.failed() || (stage.uncertainty() != null && !status.failed()) ? stage : status;
            }
        }
        boolean lost = !status.failed() && statuses.stream().anyMatch(ExitStatus::isFailure);
        return (lost ? state.updatingFailure(failure -> failure.lostBy(Loss.PIPELINE)) : state)
                .with(status.ofPipeline(statuses));
    }

    /** Runs a list that ends in {@code &}. */
    List<PathState> job(Node.Background list, PathState state, ExecutionContext context) {
        BackgroundJobs jobs = interpreter.pass().recorder().jobs();
        List<Node.Simple> commands =
                interpreter.pass().recorder().takesHazards(state) ? Nodes.commandsIn(list.job()) : List.of();
        if (!commands.isEmpty()) {
            jobs.enter(
                    context.locationOf(commands.get(0).span()),
                    interpreter.pass().launch().hasTerminal()
                            && context.machine().isEmpty());
        }
        List<PathState> results = background(
                new JobStarter.Ampersand(list),
                inner -> interpreter.exec(list.job(), inner, context.with(Mark.BACKGROUND)),
                state,
                context);
        if (!commands.isEmpty()) {
            jobs.leave();
        }
        return results;
    }

    /** Runs a background job to its end, and keeps its status for {@code wait}. */
    List<PathState> background(
            JobStarter starter, Function<PathState, List<PathState>> job, PathState state, ExecutionContext context) {
        Span at = context.script().identity();
        String id = "job-" + interpreter.pass().jobNumberOf(starter) + context.round() + "-"
                + context.calls().stream().mapToInt(Span::start).sum();
        return PathStates.map(isolated(job, state, state.process(), context), after -> {
            ShellVariables withJob = after.variables()
                    .with(LAST_JOB, Text.of(id, at))
                    .with(InternalVariable.statusOfJob(id), after.status().asText(at));
            PathState started = after.with(withJob).with(ExitStatus.OK);
            return after.status().isFailure() ? started.updatingFailure(Subshells::detached) : started;
        });
    }

    /**
     * Returns the failure of a background job. An unknown program there is most likely a server that is meant to
     * outlive the script.
     */
    private static PathFailure detached(PathFailure failure) {
        return failure.blamed().behaviour().effect() == Behaviour.Effect.UNKNOWN
                ? failure.handled(Failure.Handling.DETACHED)
                : failure.lostBy(Loss.BACKGROUND);
    }
}
