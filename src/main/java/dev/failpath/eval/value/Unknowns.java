package dev.failpath.eval.value;

import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Makes the hole for an expression over unknown values. The hole's name reads like the expression, as in {@code
 * length(var.zones)}, and its {@link ValueOrigin} holds the parts.
 */
public final class Unknowns {
    /** The hole for {@code self} as a whole. */
    public static final Hole SELF = new Hole("self", new ValueOrigin.Self(), false, false, Set.of(new ReadsSelf()));

    private record ReadsSelf() implements Hole.Mark {}

    private Unknowns() {}

    public static Hole attribute(Hole object, String name) {
        return Hole.derived(object.name() + "." + name, List.of(object))
                .withOrigin(new ValueOrigin.Attribute(Fallbacks.without(object), name));
    }

    public static Hole index(Value collection, Value key) {
        return derived(
                Values.show(collection) + "[" + Values.show(key) + "]",
                new ValueOrigin.Index(collection, key),
                Values.holes(List.of(collection, key)));
    }

    /** The hole for an encoded form of the value. It is named after its place, since the value may be a whole file. */
    public static Value encoded(String function, Value plain, Span at) {
        return new Value.Str(Text.of(
                Hole.derived("encoded at " + at.line() + ":" + at.column(), Values.holes(List.of(plain)))
                        .withOrigin(new ValueOrigin.Encoded(function, plain)),
                at));
    }

    public static Hole splat(Hole collection) {
        return derived(collection.name() + "[*]", new ValueOrigin.Splat(collection), List.of(collection));
    }

    static Hole key(Hole collection) {
        return derived("key of " + collection.name(), new ValueOrigin.Key(collection), List.of(collection));
    }

    public static Hole call(String function, List<Value> arguments) {
        return derived(
                Values.show(arguments, function + "(", ")"),
                new ValueOrigin.Call(function, List.copyOf(arguments)),
                Values.holes(arguments));
    }

    static Hole operation(String operator, Value left, Value right) {
        return binary(operator, left, right, new ValueOrigin.Operation(operator, left, right));
    }

    static Hole binary(String operator, Value left, Value right, Hole.Origin origin) {
        return derived(
                "(" + Values.show(left) + " " + operator + " " + Values.show(right) + ")",
                origin,
                Values.holes(List.of(left, right)));
    }

    /** The hole for {@code !operand}. Negating twice gives the first name again, so that {@code !!a} equals {@code a}. */
    static Hole negation(Value operand) {
        List<Hole> inputs = Values.holes(List.of(operand));
        return originOf(operand) instanceof ValueOrigin.Negation negation
                ? Hole.derived(Values.show(negation.operand()), inputs).withOrigin(originOf(negation.operand()))
                : Hole.derived("!" + Values.show(operand), inputs).withOrigin(new ValueOrigin.Negation(operand));
    }

    /**
     * A hole whose name is long enough to be shortened does not keep its origin. That bounds the size of every origin,
     * which would otherwise double with each local in a chain such as {@code b = a || a, c = b || b}. An attribute has
     * only one part, and so always keeps its origin.
     */
    private static Hole derived(String name, Hole.Origin origin, List<Hole> inputs) {
        Hole hole = Hole.derived(name, inputs);
        return hole.name().equals(name) ? hole.withOrigin(origin) : hole;
    }

    /** The origin of an unknown, or of a string that is one hole and nothing else. Any other value counts as a plain input. */
    public static Hole.Origin originOf(Value value) {
        if (value instanceof Value.Unknown unknown) {
            return Fallbacks.without(unknown.hole()).origin();
        }
        Hole hole = value instanceof Value.Str string ? string.text().onlyHole() : null;
        return hole == null ? new Hole.Input() : Fallbacks.without(hole).origin();
    }

    /**
     * Rewrites a value as if the instance had been written in place of {@code self}: {@code lower(self.name)} becomes
     * {@code lower(aws_instance.web[0].name)}. The instance is asked for only if the value reads {@code self}.
     */
    public static Value replaceSelf(Value value, Supplier<Hole> instance) {
        return Values.mapHoles(value, hole -> replaceSelf(hole, instance));
    }

    private static Hole replaceSelf(Hole hole, Supplier<Hole> instance) {
        Hole.Origin origin = Fallbacks.without(hole).origin();
        if (origin instanceof ValueOrigin.Self) {
            return instance.get();
        }
        if (origin instanceof ValueOrigin.Attribute attribute) {
            return attribute(replaceSelf(attribute.object(), instance), attribute.name());
        }
        if (origin instanceof ValueOrigin.Index index) {
            return index(replaceSelf(index.collection(), instance), replaceSelf(index.key(), instance));
        }
        if (origin instanceof ValueOrigin.Splat splat) {
            return splat(replaceSelf(splat.collection(), instance));
        }
        if (origin instanceof ValueOrigin.Key key) {
            return key(replaceSelf(key.collection(), instance));
        }
        if (origin instanceof ValueOrigin.Call call) {
            return call(
                    call.function(),
                    call.arguments().stream()
                            .map(argument -> replaceSelf(argument, instance))
                            .toList());
        }
        if (origin instanceof ValueOrigin.Operation operation) {
            return operation(
                    operation.operator(),
                    replaceSelf(operation.left(), instance),
                    replaceSelf(operation.right(), instance));
        }
        // A hole with no origin to rewrite, such as one with a very long name, still differs between instances.
        return hole.marks().contains(new ReadsSelf())
                ? Hole.derived(hole.name() + " of " + instance.get().name(), List.of(hole))
                : hole;
    }
}
