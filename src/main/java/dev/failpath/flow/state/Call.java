package dev.failpath.flow.state;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Map;

/**
 * A simple command after expansion, about to run.
 *
 * @param environment the assignments in front of it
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

    public MachineObject pathOf(Text path, PathState state, ScriptPass.Mode mode) {
        return MachineObject.path(
                context.host(), MachineObject.resolve(state.process().folder(), path, mode));
    }

    /** Equal for two calls if one is the other tried again. */
    public String key() {
        StringBuilder key =
                new StringBuilder(context.host()).append(':').append(program().show());
        for (int i = 1; i < words.size(); i++) {
            key.append(' ').append(words.get(i).show());
        }
        return key.toString();
    }

    public Invocation as(Behaviour behaviour) {
        return new Invocation(
                behaviour,
                words,
                context.placeOf(span),
                new Invocation.Setting(
                        context.has(Mark.CONDITION),
                        context.has(Mark.SUBSTITUTION),
                        context.has(Mark.BACKGROUND),
                        !context.host().isEmpty(),
                        context.has(Mark.TRAP),
                        context.has(Mark.QUIET)));
    }
}
