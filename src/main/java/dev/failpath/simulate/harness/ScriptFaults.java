package dev.failpath.simulate.harness;

import dev.failpath.command.Behaviour;
import dev.failpath.consequence.Consequence;
import dev.failpath.consequence.LostWork;
import dev.failpath.flow.FaultPoint;
import dev.failpath.flow.PhaseRunner;
import dev.failpath.flow.StepFault;
import dev.failpath.flow.StepOutcome;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.harness.FailureAction;
import dev.failpath.harness.FailureStrategies;
import dev.failpath.harness.PipelineStep;
import dev.failpath.harness.script.StepHost;
import dev.failpath.harness.script.StepPolicy;
import dev.failpath.harness.script.StepRuns;
import dev.failpath.simulate.FaultName;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Chooses and runs the faults in the scripts of a pipeline's steps.
 *
 * @param hosts the steps that have a script, in the order of the pipeline
 */
record ScriptFaults(Map<PipelineStep, StepHost> hosts) {
    /** A fault in a command of a step. */
    record InCommand(PipelineStep step, StepFault fault) {}

    /** Returns one fault for each consequence that {@code check} reports in the step: lost work, and each harm in a retry. */
    List<StepFault> worthTrying(PipelineStep step) {
        StepHost host = hosts.get(step);
        if (host == null) {
            return List.of();
        }
        Map<Consequence, StepFault> byHarm = new EnumMap<>(Consequence.class);
        if (host.policy().retry().isPresent()) {
            host.runs()
                    .retryProblems()
                    .forEach(each -> byHarm.putIfAbsent(each.problem().consequence(), each.fault()));
        }
        return Stream.concat(
                        LostWork.in(host.trace(), host.policy().terms()).stream()
                                .max(Comparator.comparing(LostWork::weight, LostWork.Weight.LEAST_FIRST))
                                .map(lost -> lost.faultIn(0))
                                .stream(),
                        byHarm.values().stream())
                .distinct()
                .toList();
    }

    /** Whether something that matters stays undone if the step fails as a whole. What was not read may matter. */
    boolean hasWork(PipelineStep step) {
        StepHost host = hosts.get(step);
        return host != null
                && !host.script().isRuntimeInput()
                && !(host.trace().work().isEmpty() && host.trace().unread().isEmpty());
    }

    /** Runs a step's script with the fault and, if that fails the step and the strategy for the error retries it, once more. */
    ScriptAttempts attempt(InCommand at, String error) {
        StepRuns runs = Objects.requireNonNull(hosts.get(at.step())).runs();
        PhaseRunner.PhaseResult first = runs.attempt(at.fault());
        StepOutcome outcome = first.outcomes().get(0);
        boolean isRetried = first.fails()
                && PipelineFault.of(at.step(), errorOf(outcome, error), 1).retries() > 0;
        return new ScriptAttempts(at.step(), at.fault(), outcome, isRetried ? runs.retryAfter(first) : null);
    }

    /** A script that never ends is stopped by the step's timeout, which is an error type of its own. */
    static String errorOf(StepOutcome outcome, String otherwise) {
        return outcome.kind() == StepOutcome.Kind.HANGS ? FailureStrategies.TIMEOUT_ERROR : otherwise;
    }

    /** Returns the earlier script that goes most wrong when the fault makes Harness start its group again, if any does. */
    Optional<ScriptAttempts> inRetriedGroup(PipelineFault fault) {
        return hosts.keySet().stream()
                .filter(earlier -> fault.strategy().includes(FailureAction.RETRY_GROUP)
                        && StepPolicy.rerunsEarlier(fault.step(), earlier))
                .map(this::rerun)
                .filter(attempts -> attempts.harm() != Consequence.RECOVERS)
                .min(Comparator.comparing(ScriptAttempts::harm, Consequence.WORST_FIRST));
    }

    private ScriptAttempts rerun(PipelineStep step) {
        StepRuns runs = Objects.requireNonNull(hosts.get(step)).runs();
        return new ScriptAttempts(
                step, null, runs.attempt(null).outcomes().get(0), runs.retryAfter(runs.attempt(null)));
    }

    /** Returns a fault for each step that runs a command on the line. A line that calls a script stands for its first command that matters. */
    List<InCommand> onLine(Predicate<Span> isHere, FaultName.Kind kind, int times) {
        boolean isHttp = kind == FaultName.Kind.HTTP_ERROR;
        List<Predicate<Invocation>> choices = isHttp
                ? List.of(command ->
                        isHere.test(command.span()) && command.behaviour().has(Behaviour.Trait.IGNORES_HTTP_ERRORS))
                : List.of(
                        command -> isHere.test(command.span())
                                && (command.behaviour().matters()
                                        || command.behaviour().oneAttempt()),
                        command -> command.location().callers().stream().anyMatch(isHere)
                                && command.behaviour().matters(),
                        command -> isHere.test(command.span()));
        List<InCommand> faults = new ArrayList<>();
        hosts.forEach((step, host) -> choices.stream()
                .flatMap(choice ->
                        host.trace().commands().stream().filter(choice).limit(1))
                .findFirst()
                .ifPresent(command -> faults.add(new InCommand(
                        step,
                        new StepFault(
                                0,
                                isHttp ? new FaultPoint.HttpError(command) : new FaultPoint.Command(command),
                                times)))));
        return faults;
    }

    /** Returns the lines of a file on which a script runs a program, in order. */
    List<Integer> linesIn(Path file) {
        return hosts.values().stream()
                .flatMap(host -> host.trace().commands().stream())
                .map(Invocation::span)
                .filter(span -> span.file().path().equals(file))
                .map(Span::line)
                .distinct()
                .sorted()
                .toList();
    }
}
