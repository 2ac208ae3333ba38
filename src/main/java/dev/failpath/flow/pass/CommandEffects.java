package dev.failpath.flow.pass;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Change;
import dev.failpath.flow.StepFailure;
import dev.failpath.flow.intent.LogFiles;
import dev.failpath.flow.intent.LoopBounds;
import dev.failpath.flow.intent.Probes;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.sh.Interpreter;
import dev.failpath.flow.sh.PathnameExpansion;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.InjectedFailure;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies what one command does to the target, and opens the path on which it fails. */
public record CommandEffects(ScriptPass run, Call call) {
    /**
     * The paths out of a command.
     *
     * @param operands what the command works on; it fails if the path's failure left one of them missing
     * @param mayFail whether to open a path on which it fails
     */
    public List<PathState> attempt(Behaviour behaviour, List<Text> operands, boolean mayFail, PathState state) {
        if (behaviour.has(Trait.PAUSES)) {
            run.waits().noteWaiting();
        }
        if (behaviour.has(Trait.FINDS_PROCESS)) {
            run.waits().noteFindingProcess();
        }
        PathFailure fault = state.fault();
        if (fault != null) {
            return List.of(afterFault(fault, behaviour, operands, state));
        }
        Invocation invocation = call.as(behaviour);
        run.noteCommand(call, invocation);
        if (behaviour.has(Trait.VERIFIES_FILES)) {
            run.log().noteWildcard();
        }
        if (state.guesses().guarded()) {
            run.statusUses().noteGuarded(call.span());
        }
        Change conflict = run.mode() == ScriptPass.Mode.SECOND ? conflict(behaviour, state) : null;
        boolean opens = conflict != null ? !state.guesses().guarded() : run.fails(call.span(), mayFail);
        InjectedFailure attempt = opens
                ? run.attempt(InjectedFailure.Kind.FAILS, invocation, call.key(), conflict, call.context())
                : null;
        boolean fails = conflict == null || new RerunConflict(0, invocation, conflict, false).fails();
        List<PathState> paths = new ArrayList<>();
        PathState success = succeeded(behaviour, state);
        // The path without a failure goes on past a conflict, to find the next ones, but proves nothing by its status.
        paths.add(conflict != null && fails ? success.with(ExitStatus.OPEN) : success);
        if (attempt != null && fails) {
            PathState faulty = state.with(PathFailure.of(attempt));
            paths.add(conflict == null ? failed(behaviour, faulty) : faulty.with(ExitStatus.FAULT));
        }
        InjectedFailure refused = behaviour.has(Trait.IGNORES_HTTP_ERRORS) && run.triesEveryFailure()
                ? run.attempt(InjectedFailure.Kind.HTTP_ERROR, invocation, call.key(), null, call.context())
                : null;
        if (refused != null) {
            paths.add(gotErrorPage(behaviour, state.with(PathFailure.of(refused))));
        }
        return paths;
    }

    private PathState afterFault(PathFailure fault, Behaviour behaviour, List<Text> operands, PathState before) {
        fault.attempt().runAfter.add(call.span());
        PathState state = call.context().has(Mark.HANDLER) && (behaviour.matters() || behaviour.has(Trait.PAUSES))
                ? before.with(fault.acted(true))
                : before;
        if (!fault.isTriedAgainBy(call)) {
            return new MissingInputs(run, call).dooms(behaviour, withoutOutputs(operands, behaviour), state)
                    ? failed(behaviour, state)
                    : succeeded(behaviour, state);
        }
        if (fault.attempt().kind == InjectedFailure.Kind.HTTP_ERROR) {
            return gotErrorPage(behaviour, state);
        }
        if (fault.isNoticed()) {
            fault.attempt().retriedAs.add(List.of(call.span(), call.key()));
        }
        PathFailure again = fault.triedAgain(!call.context().round().isEmpty());
        ScriptPass.Chosen chosen = run.chosen();
        if (chosen == null || chosen.times() == StepFailure.ALWAYS) {
            return failed(behaviour, state.with(again));
        }
        return fault.retries() + 1 < chosen.times()
                ? failed(behaviour, state.with(again.counted()))
                : succeeded(behaviour, state.with(fault.recovered())).with(ExitStatus.OK);
    }

    /** A command does not need the file that it writes afresh, as in {@code curl -o f}. */
    private static List<Text> withoutOutputs(List<Text> operands, Behaviour behaviour) {
        Set<String> outputs = new HashSet<>();
        for (Change change : behaviour.changes()) {
            if (change.verb() == Change.Verb.WRITES) {
                outputs.add(change.name().show());
            }
        }
        return outputs.isEmpty()
                ? operands
                : operands.stream()
                        .filter(word -> !outputs.contains(word.show()))
                        .toList();
    }

    private PathState failed(Behaviour behaviour, PathState state) {
        return lacking(behaviour.changes(), UnaryOperator.identity(), state)
                .with(ExitStatus.FAULT)
                .printing(PathFailure.output(call.span()), call.context());
    }

    private PathState gotErrorPage(Behaviour behaviour, PathState state) {
        return spoiling(behaviour.changes(), succeeded(behaviour, state).withOutput(state.output()))
                .with(ExitStatus.OK)
                .printing(PathFailure.output(call.span()), call.context());
    }

    /** The files are there, without what they should hold. */
    public PathState spoiling(List<Change> changes, PathState state) {
        return lacking(changes, file -> file.as(MachineObject.CONTENT), state);
    }

    private PathState lacking(List<Change> changes, UnaryOperator<MachineObject> part, PathState state) {
        PathState result = state;
        for (Change change : changes) {
            if (change.verb().makes()) {
                result = result.noting(fault -> fault.lacking(part.apply(thing(change, state))));
            }
        }
        return result;
    }

    private PathState succeeded(Behaviour behaviour, PathState state) {
        MachineState target =
                behaviour.has(Trait.PAUSES) && !call.context().round().isEmpty()
                        ? state.target().afterWaiting()
                        : state.target();
        if (behaviour.effect().compareTo(Behaviour.Effect.FETCH) >= 0 && !behaviour.has(Trait.EXACT)) {
            target = target.blurred(behaviour.mayMake());
            run.log().noteBlur(state);
        }
        if (behaviour.effect() == Behaviour.Effect.UNKNOWN && run.mode() == ScriptPass.Mode.SECOND) {
            for (Text argument : call.arguments()) {
                target = target.forgetting(pathOf(argument, state));
            }
        }
        boolean tainted = state.fault() != null
                && (PathFailure.taints(call.context().input())
                        || PathFailure.taintsAny(call.words())
                        || new MissingInputs(run, call).namesSpoiled(call.arguments(), state));
        ExitStatus status = behaviour.effect() == Behaviour.Effect.NONE || behaviour.effect() == Behaviour.Effect.CHANGE
                ? ExitStatus.OK
                : tainted && behaviour.effect() == Behaviour.Effect.READ
                        ? ExitStatus.OPEN.aboutFault()
                        : behaviour.matters()
                                        || behaviour.has(Trait.CHECKS)
                                        || (behaviour.has(Trait.ROUTINE)
                                                && !call.context().has(Mark.TIME_LIMIT))
                                ? ExitStatus.OF_WORK
                                : ExitStatus.OPEN;
        PathState done = state;
        for (Change change : behaviour.changes()) {
            MachineObject thing = thing(change, state);
            Text detail = detailOf(change);
            Text text = detail == null ? unknownOutput(false) : detail;
            switch (change.verb()) {
                case TESTS -> status = Probes.exists(thing, change.name(), state);
                case SEARCHES -> status = detail == null ? status : Probes.holds(thing, detail, state, run.budget());
                case DELETES, CLEARS -> target = target.removed(thing);
                case CREATES, ENSURES, ADDS -> target = target.made(thing);
                case FILLS -> target = target.filling(thing);
                case COPIES -> target = copied(pathOf(text, state), thing, state.target(), target.filling(thing));
                case WRITES -> {
                    target = target.changing(thing, files -> files.written(thing, text));
                    done = done.noting(fault -> fault.supplied(thing));
                }
                case EDITS, APPENDS -> {
                    run.budget().spend(target.files().of(thing).size());
                    target = target.changing(thing, files -> files.added(thing, text, writer(change)));
                }
                case NEEDS, PREPARES -> {}
            }
        }
        done = done.with(target).with(status);
        if (behaviour.matters() && tainted) {
            done = done.noting(PathFailure::withAnswerUsed);
        }
        return call.context().has(Mark.LISTENING)
                ? done.printing(output(behaviour.prints(), tainted, state), call.context())
                : done;
    }

    /** The source is read from before the command, because a move has removed it by now. */
    private static MachineState copied(
            MachineObject source, MachineObject copy, MachineState before, MachineState now) {
        return now.with(now.files().copied(source, before.files().textOf(source), copy));
    }

    private @Nullable Text detailOf(Change change) {
        return change.detail() != null || change.verb() == Change.Verb.SEARCHES
                ? change.detail()
                : call.context().input();
    }

    /** Tells one append to a file from another, and finds it again on the second run. */
    private String writer(Change change) {
        Text detail = detailOf(change);
        return call.span() + " " + (detail == null ? call.key() : detail.show());
    }

    private Text output(Behaviour.Output prints, boolean tainted, PathState state) {
        Text input = call.context().input();
        if (prints instanceof Behaviour.CopyOfInput && input != null) {
            return input;
        }
        if (tainted) {
            return PathFailure.output(call.span());
        }
        if (prints instanceof Behaviour.FileOutput file) {
            return new Interpreter(run).shells().printed(file.path(), call, state);
        }
        List<Text> names = prints instanceof Behaviour.Listing listing
                ? new PathnameExpansion(run, call.context(), state).listing(listing.path())
                : List.of();
        if (!names.isEmpty()) {
            return Text.join(names, Text.of("\n", call.span()));
        }
        if (prints instanceof Behaviour.Progress) {
            return Text.of(
                    Hole.varying(LoopBounds.PROGRESS + "at " + call.span().start()), call.span());
        }
        return prints instanceof Behaviour.KnownOutput known
                ? known.text()
                : unknownOutput(prints instanceof Behaviour.UnknownOutput unknown && unknown.steady());
    }

    private Text unknownOutput(boolean steady) {
        Text input = call.context().input();
        String from = steady ? "" : " at " + call.span().start() + (input == null ? "" : " of " + input.show());
        return Text.of(new Hole("$(" + call.key().substring(1) + ")" + from, false, !steady), call.span());
    }

    /** The change that goes wrong on what the first run left, if there is one. */
    private @Nullable Change conflict(Behaviour behaviour, PathState state) {
        for (Change change : behaviour.changes()) {
            MachineObject thing = thing(change, state);
            MachineState.Fact fact = state.target().facts().get(thing);
            boolean leftBehind = fact != null && fact.ground() == MachineState.Ground.LEFT_BEHIND;
            boolean conflicts =
                    switch (change.verb()) {
                        case CREATES, ADDS -> fact != null && leftBehind && fact.present();
                        case DELETES, NEEDS ->
                            fact != null
                                    && leftBehind
                                    && !fact.present()
                                    && !state.target().mayMatch(thing);
                        case APPENDS ->
                            !LogFiles.mayBeLog(change.name())
                                    && state.target().files().of(thing).stream()
                                            .anyMatch(content -> content.leftBehind()
                                                    && content.writer().equals(writer(change)));
                        case COPIES -> leftBehind && overwritesBackup(change, thing, state);
                        default -> false;
                    };
            if (conflicts) {
                return change;
            }
        }
        return null;
    }

    /** A copy that is named after its source keeps the original, but only until the source has been edited. */
    private boolean overwritesBackup(Change change, MachineObject copy, PathState state) {
        MachineObject source = change.detail() == null ? copy : pathOf(change.detail(), state);
        return copy.name().startsWith(source.name())
                && !copy.isWithin(source)
                && state.target().files().of(source).stream()
                        .anyMatch(part -> part.leftBehind() && !part.writer().isEmpty());
    }

    private MachineObject pathOf(Text path, PathState state) {
        return call.pathOf(path, state, run.mode());
    }

    private MachineObject thing(Change change, PathState state) {
        run.budget().step(false, state, call.context());
        MachineObject thing = MachineObject.of(change, state, call.context(), run.mode());
        run.log().noteThing(thing, state);
        return thing;
    }
}
