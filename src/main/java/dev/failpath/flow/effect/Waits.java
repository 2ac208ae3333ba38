package dev.failpath.flow.effect;

import dev.failpath.command.Prompt;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.ShellProcess;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.source.PosixPaths;

/** Notes where a command waits: for an answer that nobody gives, or without a limit. */
public record Waits(ScriptPass pass, Call call) {
    void noteFor(Invocation command, PathState state) {
        ExecutionContext context = call.context();
        if (command.behaviour().waitsWithoutLimit() && !context.has(Mark.BACKGROUND) && !context.has(Mark.TIME_LIMIT)) {
            pass.recorder().noteHazard(new Hazard.EndlessWait(command));
        }
        for (Prompt prompt : command.behaviour().advice().prompts()) {
            String dropped = prompt.settings().stream()
                    .filter(state.variables()::wasDropped)
                    .findFirst()
                    .orElse("");
            if (opens(prompt, state) && !isTurnedOff(prompt, state) && !(prompt.help() + dropped).isEmpty()) {
                pass.recorder().noteHazard(new Hazard.Unanswered(command, prompt, readsTerminal(state), dropped));
            }
        }
    }

    /** Notes {@code read}, or a shell that was given no script, if it has only the terminal to read from. */
    public void noteRead(boolean isShell, PathState state) {
        if (pass.recorder().takesHazards(state)
                && readsTerminal(state)
                && !call.context().has(Mark.TIME_LIMIT)) {
            pass.recorder()
                    .noteHazard(new Hazard.TerminalRead(
                            call.context().locationOf(call.span()),
                            PosixPaths.baseName(call.program().chars()),
                            isShell,
                            call.context().has(Mark.CONDITIONAL)));
        }
    }

    private boolean opens(Prompt prompt, PathState state) {
        ExecutionContext context = call.context();
        boolean isOwnTerminal =
                pass.launch().hasTerminal() && context.machine().isEmpty() && !context.has(Mark.BACKGROUND);
        return switch (prompt.kind()) {
            case QUESTION -> context.input() == null;
            case DIALOG -> isOwnTerminal && readsTerminal(state);
            case PAGER ->
                isOwnTerminal
                        && !context.has(Mark.OUTPUT_CAPTURED)
                        && !context.has(Mark.OUTPUT_DIVERTED)
                        && !state.process().has(ShellProcess.Option.OUTPUT_REDIRECTED);
            case HOST_KEY -> true;
        };
    }

    private boolean readsTerminal(PathState state) {
        ExecutionContext context = call.context();
        return pass.launch().hasTerminal()
                && context.input() == null
                && !context.has(Mark.BACKGROUND)
                && !context.has(Mark.SCRIPT_ON_INPUT)
                && !state.process().has(ShellProcess.Option.INPUT_REDIRECTED);
    }

    private boolean isTurnedOff(Prompt prompt, PathState state) {
        return prompt.settings().stream()
                .anyMatch(setting -> call.environment().containsKey(setting)
                        || state.variables().exported().contains(setting)
                        || (!state.variables().wasDropped(setting)
                                && state.machine().files().anyContains(setting)));
    }
}
