package dev.failpath.flow;

import dev.failpath.flow.Context.Mark;
import dev.failpath.flow.Failure.Handling;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The shell's own commands: the only ones that are known by name here, and not in a table. */
record Builtins(Interpreter interpreter, Call call) {
    /** Null if the call is to no builtin. */
    @Nullable
    List<State> run(State state) {
        State single = simple(state);
        if (single != null) {
            return List.of(single);
        }
        SimpleCommands commands = new SimpleCommands(interpreter);
        List<Text> rest = call.arguments();
        return switch (call.program().chars()) {
            case "eval" -> interpreter.shells().eval(joined(rest), call, state);
            case ".", "source" -> interpreter.shells().source(call, state);
            case "command", "builtin" ->
                rest.isEmpty() || first().startsWith("-")
                        ? List.of(printUnknown(state).with(Status.OPEN))
                        : commands.dispatchPastFunctions(state, call.of(rest));
            case "exec" ->
                rest.isEmpty()
                        ? List.of(state.with(Status.OK))
                        : States.map(
                                commands.dispatchPastFunctions(state, call.of(rest)),
                                after -> after.with(State.Jump.EXIT));
            default -> null;
        };
    }

    private @Nullable State simple(State state) {
        List<Text> arguments = call.arguments();
        State ok = state.with(Status.OK);
        return switch (call.program().chars()) {
            case "true",
                    ":",
                    "umask",
                    "ulimit",
                    "alias",
                    "unalias",
                    "disown",
                    "export",
                    "local",
                    "declare",
                    "readonly" -> ok;
            case "false" -> reporting(state.with(Status.of(false)));
            case "echo" -> ok.printing(Printing.echo(arguments, call.span()), call.context());
            case "printf" ->
                ok.printing(
                        Printing.printf(
                                arguments, call.span(), interpreter.run().budget()),
                        call.context());
            case "pwd" -> ok.printing(state.process().absoluteFolder(call.span()), call.context());
            case "test" -> test(arguments, state);
            case "[" -> test(arguments.subList(0, Math.max(0, arguments.size() - 1)), state);
            case "exit" -> leave(state, State.Jump.EXIT);
            case "return" -> leave(state, State.Jump.RETURN);
            case "break" -> loopJump(ok, State.Jump.Kind.BREAK);
            case "continue" -> loopJump(ok, State.Jump.Kind.CONTINUE);
            case "set" -> set(ok);
            case "shopt" -> ok.with(Options.shopt(arguments, state.process()));
            case "shift" -> shift(ok);
            case "unset" -> assignAll(ok, List.of());
            case "read", "mapfile", "readarray" -> read(state);
            case "getopts" ->
                Objects.requireNonNullElseGet(Getopts.next(arguments, state, call.span()), () -> read(state));
            case "let" ->
                Arithmetic.command(
                        Text.join(arguments, Text.of(",", call.span())),
                        state,
                        interpreter.run().waits());
            case "cd", "pushd" -> changeFolder(ok);
            case "popd" -> ok.with(state.process().in("${OLDPWD}"));
            case "trap" -> trap(ok);
            case "wait" -> waitForJobs(ok.noting(PathFault::awaited));
            case "type", "hash", "jobs", "kill" -> printUnknown(state).with(Status.OPEN);
            default -> null;
        };
    }

    private State test(List<Text> operands, State state) {
        interpreter.run().waits().noteTest(call.span(), operands);
        return state.tested(new Tests(interpreter.run(), call.context()).test(operands, state));
    }

    private State leave(State state, State.Jump jump) {
        List<Text> beforeTrap = jump.equals(State.Jump.EXIT) ? state.variables().get(Shells.STATUS_BEFORE_TRAP) : null;
        List<Text> given = call.arguments().isEmpty() && beforeTrap != null ? beforeTrap : call.arguments();
        Status status = given.isEmpty() ? state.status() : Status.parse(given.get(0));
        boolean meansLastStatus = call.arguments().isEmpty()
                || call.arguments().get(0).span().text().equals("$?");
        boolean stale = meansLastStatus
                && call.context().has(Mark.HANDLER)
                && !status.failed()
                && status.doubt() == null
                && jump.equals(State.Jump.EXIT);
        State left =
                stale ? state.noting(fault -> fault.handled(Handling.NONE).lostBy(Failure.Loss.STALE_STATUS)) : state;
        return reporting(left.with(status.from(call.span()))).with(jump);
    }

    /** A failing status, given in answer to the path's failure, stands for that failure from here on. */
    private State reporting(State state) {
        PathFault fault = state.fault();
        boolean answers = fault != null
                && (call.context().has(Mark.HANDLER)
                        || fault.exhausted()
                        || state.status().ofFault());
        if (fault == null
                || !answers
                || !(state.status().failed() || state.status().ofFault())) {
            return state;
        }
        Status status =
                state.status().doubt() == null ? state.status() : state.status().decided(false);
        return state.with(fault.passedOn(fault.blamed())).with(status.aboutFault());
    }

    private State loopJump(State state, State.Jump.Kind kind) {
        boolean inLoop = !call.context().round().isEmpty();
        return inLoop
                ? state.with(new State.Jump(kind, first().matches("[1-9]") ? Integer.parseInt(first()) : 1))
                : state;
    }

    private State set(State state) {
        Options options = Options.read(call.arguments(), state.process());
        ShellProcess process = options.process();
        boolean setsArguments = !options.operands().isEmpty() || first().equals("--");
        return state.with(
                setsArguments
                        ? process.with(process.variables().with(Variables.ARGUMENTS, options.operands()))
                        : process);
    }

    private State shift(State state) {
        interpreter.run().waits().noteConsuming();
        List<Text> arguments = state.variables().arguments();
        int count = Math.min(arguments.size(), first().matches("\\d{1,4}") ? Integer.parseInt(first()) : 1);
        return state.with(state.variables().with(Variables.ARGUMENTS, arguments.subList(count, arguments.size())));
    }

    /** Each round of a loop reads another value, and a failed command gave none to read. */
    private State read(State state) {
        interpreter.run().waits().noteConsuming();
        if (PathFault.taints(call.context().input())) {
            return assignAll(state, List.of(PathFault.output(call.span())))
                    .noting(PathFault::withAnswerUsed)
                    .with(Status.of(false));
        }
        Variables variables = state.variables();
        for (Text name : call.arguments()) {
            variables = variables.with(
                    name.chars(),
                    Text.of(Hole.varying(name.chars() + call.context().round()).asItem(), call.span()));
        }
        return state.with(variables).with(Status.dependingOn(List.of()));
    }

    private State assignAll(State state, List<Text> value) {
        Variables variables = state.variables();
        for (Text name : call.arguments()) {
            variables = variables.with(name.chars(), value);
        }
        return state.with(variables);
    }

    private State changeFolder(State state) {
        List<Text> operands = call.arguments().stream()
                .filter(word -> !word.chars().matches("-[-LP]"))
                .toList();
        if (operands.isEmpty() || operands.get(0).chars().equals("-")) {
            return state.with(state.process().in(operands.isEmpty() ? ScriptFiles.HOME : "${OLDPWD}"));
        }
        if (new Shortages(interpreter.run(), call).lacks(operands, state)) {
            return state.with(Status.FAULT);
        }
        return state.with(state.process()
                .in(Thing.resolve(
                        state.process().folder(),
                        operands.get(0),
                        interpreter.run().mode())));
    }

    private State trap(State state) {
        List<Text> arguments = call.arguments().stream()
                .dropWhile(word -> word.chars().equals("--"))
                .toList();
        ShellProcess process = state.process();
        for (int i = 1; i < arguments.size(); i++) {
            String condition = arguments.get(i).chars().toUpperCase(Locale.ROOT);
            Text script = arguments.get(0);
            process = process.trapping(
                    condition.equals("0") ? "EXIT" : condition, script.chars().equals("-") ? null : script);
        }
        return state.with(process);
    }

    /** With no job named it succeeds, whatever the jobs did. For an unknown job, any failed one may be meant. */
    private State waitForJobs(State state) {
        if (call.arguments().isEmpty()) {
            return state;
        }
        List<Text> status = state.variables()
                .get(call.arguments().get(call.arguments().size() - 1).chars());
        boolean someFailed = state.fault() != null && state.fault().loss() == Failure.Loss.BACKGROUND;
        Status result = status != null && !status.isEmpty()
                ? Status.parse(status.get(0))
                : someFailed ? Status.FAULT : Status.OPEN;
        return reporting(state.with(result));
    }

    private State printUnknown(State state) {
        return state.printing(Text.of(Hole.varying("output of " + call.key()), call.span()), call.context());
    }

    private Text joined(List<Text> words) {
        return Text.join(words, Text.of(" ", call.span()));
    }

    private String first() {
        return call.arguments().isEmpty() ? "" : call.arguments().get(0).chars();
    }
}
