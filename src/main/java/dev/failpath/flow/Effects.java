package dev.failpath.flow;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Change;
import dev.failpath.flow.Context.Mark;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies what one command does to the target, and opens the path on which it fails. */
record Effects(ScriptRun run, Call call) {
    /**
     * The paths out of a command.
     *
     * @param operands what the command works on; it fails if the path's failure left one of them missing
     * @param mayFail whether to open a path on which it fails
     */
    List<State> attempt(Behaviour behaviour, List<Text> operands, boolean mayFail, State state) {
        if (behaviour.has(Trait.PAUSES)) {
            run.waits().noteWaiting();
        }
        if (behaviour.has(Trait.FINDS_PROCESS)) {
            run.waits().noteFindingProcess();
        }
        PathFault fault = state.fault();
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
        Change conflict = run.mode() == ScriptRun.Mode.SECOND ? conflict(behaviour, state) : null;
        boolean opens = conflict != null ? !state.guesses().guarded() : run.fails(call.span(), mayFail);
        Attempt attempt =
                opens ? run.attempt(Attempt.Kind.FAILS, invocation, call.key(), conflict, call.context()) : null;
        boolean fails = conflict == null || new Repeat(0, invocation, conflict, false).fails();
        List<State> paths = new ArrayList<>();
        State success = succeeded(behaviour, state);
        // The path without a failure goes on past a conflict, to find the next ones, but proves nothing by its status.
        paths.add(conflict != null && fails ? success.with(Status.OPEN) : success);
        if (attempt != null && fails) {
            State faulty = state.with(PathFault.of(attempt));
            paths.add(conflict == null ? failed(behaviour, faulty) : faulty.with(Status.FAULT));
        }
        Attempt refused = behaviour.has(Trait.IGNORES_HTTP_ERRORS) && run.triesEveryFailure()
                ? run.attempt(Attempt.Kind.HTTP_ERROR, invocation, call.key(), null, call.context())
                : null;
        if (refused != null) {
            paths.add(gotErrorPage(behaviour, state.with(PathFault.of(refused))));
        }
        return paths;
    }

    private State afterFault(PathFault fault, Behaviour behaviour, List<Text> operands, State before) {
        fault.attempt().runAfter.add(call.span());
        State state = call.context().has(Mark.HANDLER) && (behaviour.matters() || behaviour.has(Trait.PAUSES))
                ? before.with(fault.acted(true))
                : before;
        if (!fault.isTriedAgainBy(call)) {
            return new Shortages(run, call).dooms(behaviour, withoutOutputs(operands, behaviour), state)
                    ? failed(behaviour, state)
                    : succeeded(behaviour, state);
        }
        if (fault.attempt().kind == Attempt.Kind.HTTP_ERROR) {
            return gotErrorPage(behaviour, state);
        }
        if (fault.isNoticed()) {
            fault.attempt().retriedAs.add(List.of(call.span(), call.key()));
        }
        PathFault again = fault.triedAgain(!call.context().round().isEmpty());
        ScriptRun.Chosen chosen = run.chosen();
        if (chosen == null || chosen.times() == Injection.ALWAYS) {
            return failed(behaviour, state.with(again));
        }
        return fault.retries() + 1 < chosen.times()
                ? failed(behaviour, state.with(again.counted()))
                : succeeded(behaviour, state.with(fault.recovered())).with(Status.OK);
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

    private State failed(Behaviour behaviour, State state) {
        return lacking(behaviour.changes(), UnaryOperator.identity(), state)
                .with(Status.FAULT)
                .printing(PathFault.output(call.span()), call.context());
    }

    private State gotErrorPage(Behaviour behaviour, State state) {
        return spoiling(behaviour.changes(), succeeded(behaviour, state).withOutput(state.output()))
                .with(Status.OK)
                .printing(PathFault.output(call.span()), call.context());
    }

    /** The files are there, without what they should hold. */
    State spoiling(List<Change> changes, State state) {
        return lacking(changes, file -> file.as(Thing.CONTENT), state);
    }

    private State lacking(List<Change> changes, UnaryOperator<Thing> part, State state) {
        State result = state;
        for (Change change : changes) {
            if (change.verb().makes()) {
                result = result.noting(fault -> fault.lacking(part.apply(thing(change, state))));
            }
        }
        return result;
    }

    private State succeeded(Behaviour behaviour, State state) {
        Target target = behaviour.has(Trait.PAUSES) && !call.context().round().isEmpty()
                ? state.target().afterWaiting()
                : state.target();
        if (behaviour.effect().compareTo(Behaviour.Effect.FETCH) >= 0 && !behaviour.has(Trait.EXACT)) {
            target = target.blurred(behaviour.mayMake());
            run.log().noteBlur(state);
        }
        if (behaviour.effect() == Behaviour.Effect.UNKNOWN && run.mode() == ScriptRun.Mode.SECOND) {
            for (Text argument : call.arguments()) {
                target = target.forgetting(pathOf(argument, state));
            }
        }
        boolean tainted = state.fault() != null
                && (PathFault.taints(call.context().input())
                        || PathFault.taintsAny(call.words())
                        || new Shortages(run, call).namesSpoiled(call.arguments(), state));
        Status status = behaviour.effect() == Behaviour.Effect.NONE || behaviour.effect() == Behaviour.Effect.CHANGE
                ? Status.OK
                : tainted && behaviour.effect() == Behaviour.Effect.READ
                        ? Status.OPEN.aboutFault()
                        : behaviour.matters()
                                        || behaviour.has(Trait.CHECKS)
                                        || (behaviour.has(Trait.ROUTINE)
                                                && !call.context().has(Mark.TIME_LIMIT))
                                ? Status.OF_WORK
                                : Status.OPEN;
        State done = state;
        for (Change change : behaviour.changes()) {
            Thing thing = thing(change, state);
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
            done = done.noting(PathFault::withAnswerUsed);
        }
        return call.context().has(Mark.LISTENING)
                ? done.printing(output(behaviour.prints(), tainted, state), call.context())
                : done;
    }

    /** The source is read from before the command, because a move has removed it by now. */
    private static Target copied(Thing source, Thing copy, Target before, Target now) {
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

    private Text output(Behaviour.Output prints, boolean tainted, State state) {
        Text input = call.context().input();
        if (prints instanceof Behaviour.CopyOfInput && input != null) {
            return input;
        }
        if (tainted) {
            return PathFault.output(call.span());
        }
        if (prints instanceof Behaviour.FileOutput file) {
            return new Interpreter(run).shells().printed(file.path(), call, state);
        }
        List<Text> names = prints instanceof Behaviour.Listing listing
                ? new Pathnames(run, call.context(), state).listing(listing.path())
                : List.of();
        if (!names.isEmpty()) {
            return Text.join(names, Text.of("\n", call.span()));
        }
        if (prints instanceof Behaviour.Progress) {
            return Text.of(Hole.varying(Waits.PROGRESS + "at " + call.span().start()), call.span());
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
    private @Nullable Change conflict(Behaviour behaviour, State state) {
        for (Change change : behaviour.changes()) {
            Thing thing = thing(change, state);
            Target.Fact fact = state.target().facts().get(thing);
            boolean leftBehind = fact != null && fact.ground() == Target.Ground.LEFT_BEHIND;
            boolean conflicts =
                    switch (change.verb()) {
                        case CREATES, ADDS -> fact != null && leftBehind && fact.present();
                        case DELETES, NEEDS ->
                            fact != null
                                    && leftBehind
                                    && !fact.present()
                                    && !state.target().mayMatch(thing);
                        case APPENDS ->
                            !Logs.mayBeLog(change.name())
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
    private boolean overwritesBackup(Change change, Thing copy, State state) {
        Thing source = change.detail() == null ? copy : pathOf(change.detail(), state);
        return copy.name().startsWith(source.name())
                && !copy.isWithin(source)
                && state.target().files().of(source).stream()
                        .anyMatch(part -> part.leftBehind() && !part.writer().isEmpty());
    }

    private Thing pathOf(Text path, State state) {
        return call.pathOf(path, state, run.mode());
    }

    private Thing thing(Change change, State state) {
        run.budget().step(false, state, call.context());
        Thing thing = Thing.of(change, state, call.context(), run.mode());
        run.log().noteThing(thing, state);
        return thing;
    }
}
