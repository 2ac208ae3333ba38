package dev.failpath.report.simulation;

import dev.failpath.flow.FaultPoint;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.simulate.harness.ScriptAttempts;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Words what happens in the script of a step. */
record PipelineScriptEvents(ScriptAttempts script, PipelineView view) {
    /** Returns the fault in a command as {@code --fail} takes it. */
    Optional<String> fault() {
        return script.command().map(command -> view.locationOf(command.span()) + (isHttpError() ? ":http" : ""));
    }

    private boolean isHttpError() {
        return script.fault() != null && script.fault().point() instanceof FaultPoint.HttpError;
    }

    /** {@code failing} is the step with the fault, which is a later one if the script runs again with its group. */
    String headline(String failing, boolean lasts) {
        StepFault fault = script.fault();
        return fault == null
                ? "Suppose " + failing + " fails, and its group is retried."
                : "Suppose " + nameOf(script.command().orElseThrow())
                        + (isHttpError() ? " gets an HTTP error " : " fails ")
                        + ModuleScenarioView.howOften(fault.times(), lasts) + ", in " + failing + ".";
    }

    /** Returns what happens in the first attempt and then in the retry, as clauses. */
    List<String> clauses() {
        return Stream.of(
                        Stream.of(firstAttempt()),
                        script.repeats().stream().map(this::inRetry),
                        script.obstacle().stream().map(this::inRetry))
                .flatMap(Function.identity())
                .toList();
    }

    private String firstAttempt() {
        return script.command()
                .map(command -> nameOf(command)
                        + switch (script.first().kind()) {
                            case SUCCEEDED -> " fails, to no effect";
                            case ABSORBED -> " fails, and the script's own retry gets past it";
                            case HANDLED -> " fails, and the script goes another way";
                            case MASKED -> " fails, but the script exits 0";
                            case MISLED -> " gets an HTTP error, and the script exits 0";
                            case EXHAUSTED -> " fails on every attempt, and the script gives up";
                            case HANGS -> " fails, and the script waits or retries without a limit";
                            case FAILED, LACKING, KILLED, UNEVALUATED, CONFLICT -> " fails, and so does the script";
                        })
                .orElse("a later step fails, and RetryStepGroup runs " + view.addressOf(script.step()) + " again");
    }

    private String inRetry(RerunConflict conflict) {
        return "the script starts over, and " + nameOf(conflict.command()) + " " + conflict.explain();
    }

    private String nameOf(Invocation command) {
        return "`" + command.label() + "` (" + view.locationOf(command.span()) + ")";
    }
}
