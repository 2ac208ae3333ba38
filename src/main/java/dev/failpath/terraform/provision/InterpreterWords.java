package dev.failpath.terraform.provision;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.Fallbacks;
import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.ValueOrigin;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates the {@code interpreter} of a {@code local-exec} to the words in front of the command. */
final class InterpreterWords {
    private InterpreterWords() {}

    /**
     * Where the list or a word of it is unknown, its fallback is taken: {@code bash} for {@code try(each.value.shell,
     * "bash")}. That is how the command runs unless an input says otherwise, so what is found under it is no guess.
     */
    static List<Text> of(@Nullable Expr interpreter, Scope scope, Span command) {
        List<Text> words = new ArrayList<>();
        if (interpreter != null) {
            add(Evaluator.evaluate(interpreter, scope), interpreter, words);
        }
        return words.isEmpty() ? List.of(Text.of("/bin/sh", command), Text.of("-c", command)) : words;
    }

    private static void add(Value given, Expr written, List<Text> words) {
        // `concat` puts one symbolic element in place of an unknown list.
        Value value = Unknowns.originOf(given) instanceof ValueOrigin.Splat element
                        && element.collection().isItem()
                ? Fallbacks.of(new Value.Unknown(element.collection())).orElse(given)
                : Fallbacks.of(given).orElse(given);
        if (value instanceof Value.Seq list) {
            for (int i = 0; i < list.items().size(); i++) {
                add(
                        list.items().get(i),
                        written instanceof Expr.Tuple tuple && i < tuple.items().size()
                                ? tuple.items().get(i)
                                : written,
                        words);
            }
        } else if (value instanceof Value.Unknown || Values.isPrimitive(value)) {
            words.add(Values.toText(value, written.span()));
        }
    }
}
