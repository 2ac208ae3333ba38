package dev.failpath.packer;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the arguments of one block.
 *
 * @param overrides the values that replace the block's own for the source that is being built
 */
record Arguments(Body body, Scope scope, Map<String, Value> overrides) {
    Arguments(Body body, Scope scope) {
        this(body, scope, Map.of());
    }

    /** Returns the arguments as they are for the source of this name. */
    Arguments overriddenFor(String source) {
        return value("override") instanceof Value.Obj bySource
                        && bySource.members().get(source) instanceof Value.Obj own
                ? new Arguments(body, scope, own.members())
                : this;
    }

    /** The argument that gives a name its value, which may be {@code override}. */
    @Nullable
    Attribute attribute(String name) {
        return body.attribute(overrides.containsKey(name) ? "override" : name);
    }

    Value value(String name) {
        Expr written = body.value(name);
        Value overridden = overrides.get(name);
        return overridden != null
                ? overridden
                : written == null ? new Value.Null() : Evaluator.evaluate(written, scope);
    }

    /** Returns null for an argument that is absent, null, empty or a collection. Packer takes the first three alike. */
    @Nullable
    Text text(String name) {
        Attribute argument = attribute(name);
        Text text = argument == null
                ? null
                : primitive(value(name), argument.value().span());
        return text == null || text.isEmpty() ? null : text;
    }

    /** The characters of an argument, with {@link Text#HOLE} for what is unknown; empty if it is not set. */
    String chars(String name) {
        Text text = text(name);
        return text == null ? "" : text.chars();
    }

    boolean isTrue(String name) {
        return chars(name).equals("true");
    }

    /** Whether a flag is true, or is not known to be false. */
    boolean mayBeTrue(String name) {
        return !chars(name).isEmpty() && !chars(name).equals("false");
    }

    /** The items of a list. An unknown list, or a lone string, is one item. */
    List<Text> texts(String name) {
        Attribute argument = attribute(name);
        if (argument == null) {
            return List.of();
        }
        if (!(value(name) instanceof Value.Seq list)) {
            return Stream.ofNullable(text(name)).toList();
        }
        List<Text> texts = new ArrayList<>();
        for (int i = 0; i < list.items().size(); i++) {
            Expr written = argument.value() instanceof Expr.Tuple tuple
                            && i < tuple.items().size()
                    ? tuple.items().get(i)
                    : argument.value();
            Text text = primitive(list.items().get(i), written.span());
            if (text != null) {
                texts.add(text);
            }
        }
        return texts;
    }

    /** The items of two arguments that are the singular and the plural of one setting, with Go templates as holes. */
    List<Text> paths(String one, String several) {
        return Stream.concat(texts(one).stream(), texts(several).stream())
                .map(GoTemplates::asHoles)
                .toList();
    }

    /** The variables of {@code environment_vars}, and of {@code env}, which wins. */
    Map<String, Text> environment() {
        Map<String, Text> variables = new TreeMap<>();
        for (Text item : texts("environment_vars")) {
            int equals = item.chars().indexOf('=');
            if (equals > 0 && item.slice(0, equals).isKnown()) {
                variables.put(item.chars().substring(0, equals), GoTemplates.asHoles(item.from(equals + 1)));
            }
        }
        Attribute env = attribute("env");
        if (env != null && value("env") instanceof Value.Obj map) {
            map.members().forEach((name, value) -> {
                Text text = primitive(value, env.nameSpan());
                if (text != null) {
                    variables.put(name, GoTemplates.asHoles(text));
                }
            });
        }
        return variables;
    }

    private static @Nullable Text primitive(Value value, Span at) {
        return Values.isPrimitive(value) || value instanceof Value.Unknown ? Values.toText(value, at) : null;
    }
}
