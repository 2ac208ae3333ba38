package dev.failpath.flow;

import dev.failpath.command.Behaviour;
import dev.failpath.flow.Context.Mark;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Map;

/**
 * A simple command after expansion, about to run.
 *
 * @param environment the assignments in front of it
 */
record Call(List<Text> words, Map<String, Text> environment, Span span, Context context) {
    Text program() {
        return words.get(0);
    }

    List<Text> arguments() {
        return words.subList(1, words.size());
    }

    Call of(List<Text> other) {
        return new Call(other, environment, span, context);
    }

    Call in(Context other) {
        return new Call(words, environment, span, other);
    }

    Thing pathOf(Text path, State state, ScriptRun.Mode mode) {
        return Thing.path(context.host(), Thing.resolve(state.process().folder(), path, mode));
    }

    /** Equal for two calls if one is the other tried again. */
    String key() {
        StringBuilder key =
                new StringBuilder(context.host()).append(':').append(program().show());
        for (int i = 1; i < words.size(); i++) {
            key.append(' ').append(words.get(i).show());
        }
        return key.toString();
    }

    Invocation as(Behaviour behaviour) {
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
