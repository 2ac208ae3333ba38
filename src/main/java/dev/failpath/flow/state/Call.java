package dev.failpath.flow.state;

import dev.failpath.command.Behaviour;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.machine.FileContents;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.shell.Dialect;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A simple command after expansion, about to run.
 *
 * @param environment the assignments in front of the command
 */
public record Call(List<Text> words, Map<String, Text> environment, Span span, ExecutionContext context) {
    public Text program() {
        return words.get(0);
    }

    public List<Text> arguments() {
        return words.subList(1, words.size());
    }

    public Call of(List<Text> other) {
        return new Call(other, environment, span, context);
    }

    public Call in(ExecutionContext other) {
        return new Call(words, environment, span, other);
    }

    public MachineObject pathOf(Text path, PathState state, int runNumber) {
        return MachineObject.path(context.machine(), state.process().folder().resolve(path, runNumber));
    }

    public MachineObject objectOf(ObjectUse use, PathState state, int runNumber) {
        return MachineObject.changedBy(
                use, context.machine(), state.process().folder().path(), runNumber);
    }

    /** Returns the text that the use writes or searches for, if that is known. */
    public @Nullable Text detailOf(ObjectUse use) {
        return use.detail() != null || use.verb() == ObjectUse.Verb.SEARCHES ? use.detail() : context.input();
    }

    public FileContents.Writer writerOf(ObjectUse use) {
        Text detail = detailOf(use);
        return detail == null
                ? new FileContents.Writer(span, null, key().show())
                : new FileContents.Writer(span, detail.show(), null);
    }

    public CommandKey key() {
        StringBuilder line = new StringBuilder(program().show());
        for (int i = 1; i < words.size(); i++) {
            line.append(' ').append(words.get(i).show());
        }
        return new CommandKey(context.machine(), line.toString());
    }

    public Invocation as(Behaviour behaviour, PathState state) {
        return as(behaviour, state, false);
    }

    /** See {@link Invocation.Usage} for the flag. */
    public Invocation as(Behaviour behaviour, PathState state, boolean reliable) {
        return new Invocation(
                behaviour,
                words,
                context.locationOf(span),
                new Invocation.Usage(
                        context.has(Mark.CONDITION),
                        context.has(Mark.SUBSTITUTION),
                        context.has(Mark.BACKGROUND),
                        !context.machine().isEmpty(),
                        context.has(Mark.TRAP),
                        context.has(Mark.QUIET),
                        context.dialect() == Dialect.BASH,
                        state.process().has(ShellProcess.Option.ERREXIT),
                        reliable),
                new Invocation.ProcessState(
                        context.machine(),
                        state.process().folder().path(),
                        context.input(),
                        context.has(Mark.SWITCHED_USER)));
    }
}
