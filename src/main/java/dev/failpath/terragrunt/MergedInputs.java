package dev.failpath.terragrunt;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Expr;
import dev.failpath.secret.Secrets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code inputs} of a configuration, merged with those of the files that it includes.
 *
 * @param isComplete false if a part is unknown, and so may set further names
 */
record MergedInputs(Map<String, Value> values, boolean isComplete) {
    static MergedInputs of(ConfigScope config) {
        List<ConfigScope> layers = config.layers();
        Map<String, Value> values = new HashMap<>();
        boolean isComplete = true;
        for (int i = layers.size() - 1; i >= 0; i--) {
            ConfigScope layer = layers.get(i);
            Map<String, Value> own = new HashMap<>();
            isComplete &= add(layer.body().value("inputs"), layer, own);
            own.forEach((name, below) -> values.merge(
                    name, below, (above, unused) -> layer.isMergedDeeply() ? deeply(below, above) : above));
        }
        return new MergedInputs(values, isComplete);
    }

    /** Keeps the known parts of {@code merge(local.secrets, { name = "a" })}, and returns whether there is no other. */
    private static boolean add(@Nullable Expr inputs, ConfigScope scope, Map<String, Value> values) {
        if (inputs instanceof Expr.Call call && call.function().equals("merge") && !call.expandsLast()) {
            boolean isComplete = true;
            for (Expr part : call.arguments()) {
                isComplete &= add(part, scope, values);
            }
            return isComplete;
        }
        Value value = scope.value(inputs);
        if (value instanceof Value.Obj object) {
            object.members().forEach((name, member) -> values.put(name, Secrets.markIfSecret(name, member)));
        }
        return !(value instanceof Value.Unknown);
    }

    /** A deep merge joins lists, and merges maps key by key. */
    private static Value deeply(Value below, Value above) {
        try {
            if (below instanceof Value.Seq first && above instanceof Value.Seq second) {
                return Value.tuple(Stream.concat(first.items().stream(), second.items().stream())
                        .toList());
            }
            if (below instanceof Value.Obj first && above instanceof Value.Obj second) {
                Map<String, Value> members = new HashMap<>(first.members());
                second.members().forEach((name, member) -> members.merge(name, member, MergedInputs::deeply));
                return Value.object(members);
            }
        } catch (EvalException tooLarge) {
            return Values.unknownFrom("inputs", tooLarge.limitHoles());
        }
        return below instanceof Value.Unknown && (above instanceof Value.Seq || above instanceof Value.Obj)
                ? below
                : above;
    }

    /** The inputs as another file reads them. */
    Value asValue() {
        return isComplete ? Value.object(values) : Value.unknown("inputs");
    }
}
