package dev.failpath.flow.effect;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.intent.Probes;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.PassMode;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.InjectedFailure;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.ShellOrigin;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Applies one command's behaviour to a path, and opens the path on which the command fails. */
public record CommandEffects(ScriptPass pass, Call call) {
    /**
     * Returns the paths that come out of the command.
     *
     * @param operands what the command works on; it fails if the path's failure left one of them missing
     * @param mayFail whether to open a path on which the command fails
     */
    public List<PathState> apply(Behaviour behaviour, List<Text> operands, boolean mayFail, PathState state) {
        if (behaviour.has(Trait.PAUSES)) {
            pass.recorder().loopBounds().noteWaiting();
        }
        if (behaviour.has(Trait.FINDS_PROCESS)) {
            pass.recorder().loopBounds().noteFindingProcess();
        }
        PathFailure failure = state.failure();
        if (failure != null) {
            return onFailurePath(failure, behaviour, operands, state);
        }
        Invocation invocation =
                call.as(behaviour, state, new FileChanges(pass, call).areReliable(behaviour.onFirstRun(), state));
        pass.log().noteProgram(call);
        pass.log().notePrerequisites(behaviour.prerequisites());
        pass.recorder().noteCommand(invocation);
        if (pass.recorder().takesHazards(state)) {
            new Waits(pass, call).noteFor(invocation, state);
            pass.recorder().jobs().noteCommand(invocation, call.context());
        }
        if (behaviour.has(Trait.VERIFIES_FILES)) {
            pass.log().noteWildcard();
        }
        if (state.guesses().guarded()) {
            pass.recorder().noteGuarded(call.span());
        }
        RerunConflicts conflicts = new RerunConflicts(pass, call);
        if (pass.injector().injectsEveryFailure()) {
            conflicts.noteUnrepeatable(behaviour, state);
        }
        ObjectUse conflict = pass.isRerun() ? conflicts.find(behaviour, state) : null;
        boolean opens =
                conflict != null ? !state.guesses().guarded() : pass.injector().shouldFail(call.span(), mayFail);
        InjectedFailure injected =
                opens ? pass.injector().inject(InjectedFailure.Kind.FAILS, invocation, call, conflict) : null;
        boolean fails = conflict == null || conflict.verb().failsOnConflict();
        List<PathState> paths = new ArrayList<>();
        PathState success = succeeded(behaviour, state);
        // The success path goes on past a conflict, to find the next ones. Its status is left open, so that it proves
        // nothing.
        paths.add(conflict != null && fails ? success.with(ExitStatus.OPEN) : success);
        if (injected != null && fails) {
            PathState failing = state.with(PathFailure.of(injected));
            // A script may read a conflict's error message, as in `out=$(cmd 2>&1) || case $out in *exists*) ...`.
            paths.add(
                    conflict == null
                            ? failed(behaviour, failing)
                            : failing.with(ExitStatus.FAILURE)
                                    .printing(unknownOutput(behaviour, false), call.context()));
        }
        InjectedFailure httpError =
                behaviour.has(Trait.IGNORES_HTTP_ERRORS) && pass.injector().shouldGetErrorPage(call.span())
                        ? pass.injector().inject(InjectedFailure.Kind.HTTP_ERROR, invocation, call, null)
                        : null;
        if (httpError != null) {
            paths.add(gotErrorPage(behaviour, state.with(PathFailure.of(httpError))));
        }
        return paths;
    }

    private List<PathState> onFailurePath(
            PathFailure failure, Behaviour behaviour, List<Text> operands, PathState before) {
        failure.injected().runAfter.add(call.span());
        PathState state = !call.context().has(Mark.HANDLER)
                ? before
                : behaviour.matters()
                        ? before.with(failure.afterWork())
                        : behaviour.has(Trait.PAUSES) ? before.with(failure.afterWaiting()) : before;
        if (failure.isTriedAgainBy(call)) {
            return List.of(triedAgain(failure, behaviour, state));
        }
        // In `curl A || wget B`, the second download is another attempt at the first.
        if (call.context().has(Mark.HANDLER)
                && failure.isNoticed()
                && behaviour.effect() == Behaviour.Effect.FETCH
                && failure.injected().command.behaviour().effect() == Behaviour.Effect.FETCH) {
            failure.injected().retriedAs.add(new InjectedFailure.Retry(call.span(), call.key()));
        }
        failure.injected().parsed |= failure.isErrorPage()
                && behaviour.has(Trait.PARSES_ANSWER)
                && (!behaviour.has(Trait.MAY_SAY_NO) || call.context().has(Mark.CONDITION))
                && FailureTaint.isIn(call.context().input());
        MissingInputs inputs = new MissingInputs(pass, call);
        if (inputs.lacksPrerequisite(behaviour, state)) {
            boolean isProbe = !behaviour.matters() || call.context().has(Mark.CONDITION);
            return List.of(failed(behaviour, isProbe ? state.updatingFailure(PathFailure::probed) : state));
        }
        if (inputs.mustFail(behaviour.onFirstRun(), withoutOutputs(operands, behaviour), state)) {
            failure.injected().refused |= failure.isErrorPage();
            return List.of(failed(behaviour, state));
        }
        return inputs.lacksAny(behaviour.prerequisites().expects(), state)
                ? List.of(failed(behaviour, state), succeeded(behaviour, state.updatingFailure(PathFailure::presuming)))
                : List.of(succeeded(behaviour, state));
    }

    private PathState triedAgain(PathFailure failure, Behaviour behaviour, PathState state) {
        if (failure.isErrorPage()) {
            return gotErrorPage(behaviour, state);
        }
        if (failure.isNoticed()) {
            failure.injected().retriedAs.add(new InjectedFailure.Retry(call.span(), call.key()));
        }
        PathFailure again = failure.triedAgain(call.context().inLoop());
        PassMode.OneFault fault = pass.injector().fault();
        if (fault == null || fault.times() == PassMode.OneFault.ALWAYS) {
            return failed(behaviour, state.with(again));
        }
        return failure.retries() + 1 < fault.times()
                ? failed(behaviour, state.with(again.withOneMoreRetry()))
                : succeeded(behaviour, state.with(failure.recovered())).with(ExitStatus.OK);
    }

    /** Drops the operands that the command writes afresh, and so does not need: {@code f} in {@code curl -o f}. */
    private static List<Text> withoutOutputs(List<Text> operands, Behaviour behaviour) {
        Set<String> outputs = new HashSet<>();
        for (ObjectUse use : behaviour.objectUses()) {
            if (use.verb() == ObjectUse.Verb.WRITES) {
                outputs.add(use.name().show());
            }
        }
        return outputs.isEmpty()
                ? operands
                : operands.stream()
                        .filter(word -> !outputs.contains(word.show()))
                        .toList();
    }

    private PathState failed(Behaviour behaviour, PathState state) {
        return new MissingResults(pass, call)
                .afterFailure(behaviour.onFirstRun(), state)
                .with(ExitStatus.FAILURE)
                .printing(FailureTaint.output(call.span()), call.context());
    }

    private PathState gotErrorPage(Behaviour behaviour, PathState state) {
        return new MissingResults(pass, call)
                .withBadContent(
                        behaviour.onFirstRun().objectUses(),
                        succeeded(behaviour, state).withOutput(state.output()))
                .with(ExitStatus.OK)
                .printing(FailureTaint.output(call.span()), call.context());
    }

    private PathState succeeded(Behaviour behaviour, PathState state) {
        MachineState machine = behaviour.has(Trait.PAUSES) && call.context().inLoop()
                ? state.machine().afterWaiting()
                : state.machine();
        if (behaviour.effect().doesWork() && !behaviour.has(Trait.EXACT)) {
            machine = machine.afterMaking(behaviour.mayMake());
            pass.log().noteUnlistedChanges(state);
        }
        if (behaviour.effect() == Behaviour.Effect.UNKNOWN && pass.isRerun()) {
            for (Text argument : call.arguments()) {
                machine = machine.forgetting(pathOf(argument, state));
            }
        }
        boolean tainted = state.failure() != null
                && (FailureTaint.isIn(call.context().input())
                        || FailureTaint.isInAny(call.words())
                        || new MissingInputs(pass, call).namesBadContent(call.arguments(), state));
        ExitStatus status = behaviour.effect() == Behaviour.Effect.NONE || behaviour.effect() == Behaviour.Effect.CHANGE
                ? ExitStatus.OK
                : tainted && behaviour.effect() == Behaviour.Effect.READ
                        ? ExitStatus.OPEN.aboutFailure()
                        : behaviour.matters()
                                        || behaviour.has(Trait.CHECKS)
                                        || (behaviour.has(Trait.ROUTINE)
                                                && !call.context().has(Mark.TIME_LIMIT))
                                ? ExitStatus.OPEN_AFTER_WORK
                                : ExitStatus.OPEN;
        for (ObjectUse use : behaviour.objectUses()) {
            MachineObject object = objectOf(use, state);
            Text detail = call.detailOf(use);
            Text text = detail == null ? unknownOutput(behaviour, false) : detail;
            switch (use.verb()) {
                case TESTS -> {
                    pass.recorder().noteProbed(object);
                    status = Probes.exists(object, use.name(), state);
                }
                case SEARCHES -> {
                    pass.recorder().noteProbed(object);
                    status = detail == null ? status : Probes.holds(object, detail, state, pass.budget());
                }
                case DELETES, CLEARS -> machine = machine.removed(object);
                case CREATES, ENSURES, ADDS -> machine = machine.made(object);
                case FILLS -> machine = machine.filling(object);
                case COPIES ->
                    machine = copied(
                            call.objectOf(use.source(), state, pass.runNumber()),
                            object,
                            state.machine(),
                            machine.filling(object));
                case WRITES -> machine = machine.changing(object, files -> files.written(object, text));
                case EDITS, APPENDS -> {
                    pass.budget().spend(machine.files().of(object).size());
                    machine = machine.changing(object, files -> files.added(object, text, call.writerOf(use)));
                }
                case NESTS -> machine = new FolderPlacement(pass, call, behaviour, use).recordIn(machine, state);
                case NEEDS, PREPARES, SPARES, DESTROYS -> {}
            }
            if (use.ofArchive()) {
                machine = machine.withArchive(object);
            }
        }
        if (behaviour.prints() instanceof Behaviour.NewPath) {
            machine = machine.made(pathOf(unknownOutput(behaviour, false), state));
        }
        PathState done = new MissingResults(pass, call)
                .afterSuccess(behaviour.onFirstRun(), state.with(machine).with(status));
        if (behaviour.matters() && tainted) {
            done = done.updatingFailure(PathFailure::withAnswerUsed);
        }
        return call.context().has(Mark.OUTPUT_CAPTURED) && !behaviour.has(Trait.PAUSES)
                ? done.printing(output(behaviour, tainted, state), call.context())
                : done;
    }

    /**
     * Records a copy. The source's text comes from the state before the command, because a move has removed it by now.
     */
    private static MachineState copied(
            MachineObject source, MachineObject copy, MachineState before, MachineState now) {
        return now.with(now.files().copied(source, before.files().textOf(source), copy));
    }

    private Text output(Behaviour behaviour, boolean tainted, PathState state) {
        Behaviour.Output prints = behaviour.prints();
        Text input = call.context().input();
        if (prints instanceof Behaviour.CopyOfInput && input != null) {
            return input;
        }
        if (tainted) {
            return FailureTaint.output(call.span());
        }
        if (prints instanceof Behaviour.FileOutput file) {
            return new FileLookup(pass).printed(file.path(), call, state);
        }
        List<Text> names = prints instanceof Behaviour.Listing listing
                ? new PathnameExpansion(pass, call.context(), state).listing(listing.path())
                : List.of();
        if (!names.isEmpty()) {
            return Text.join(names, Text.of("\n", call.span()));
        }
        if (prints instanceof Behaviour.GrowingOutput) {
            return Text.of(
                    Hole.varying("progress at " + call.span().start()).withOrigin(new ShellOrigin.Progress()),
                    call.span());
        }
        return prints instanceof Behaviour.KnownOutput known
                ? known.text()
                : unknownOutput(behaviour, prints instanceof Behaviour.UnknownOutput unknown && unknown.steady());
    }

    private Text unknownOutput(Behaviour behaviour, boolean steady) {
        Text input = call.context().input();
        String from = steady ? "" : " at " + call.span().start() + (input == null ? "" : " of " + input.show());
        return Text.of(
                new Hole("$(" + call.key().show() + ")" + from, false, !steady)
                        .withOrigin(ShellOrigin.CommandOutput.of(behaviour)),
                call.span());
    }

    private MachineObject pathOf(Text path, PathState state) {
        return call.pathOf(path, state, pass.runNumber());
    }

    private MachineObject objectOf(ObjectUse use, PathState state) {
        pass.budget().chargeOperation(false, state, call.context());
        MachineObject object = call.objectOf(use, state, pass.runNumber());
        pass.log().noteObject(object, state);
        return object;
    }
}
