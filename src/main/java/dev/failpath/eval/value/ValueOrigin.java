package dev.failpath.eval.value;

import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The expression that an unknown value is the result of. Code that needs to know what an unknown stands for reads its
 * origin, and never its name. {@link Unknowns} makes the holes that have these origins.
 */
public sealed interface ValueOrigin extends Hole.Origin {
    /** {@code self}, in a provisioner or a connection. */
    record Self() implements ValueOrigin {}

    /**
     * A managed resource, such as {@code aws_instance.web}, or one instance of it.
     *
     * @param key the instance's index or key, or null for the resource as a whole
     */
    record Resource(String type, String address, @Nullable Text key) implements ValueOrigin {}

    /** {@code object.name}. */
    record Attribute(Hole object, String name) implements ValueOrigin {}

    /** {@code collection[key]}. */
    record Index(Value collection, Value key) implements ValueOrigin {}

    /** {@code collection[*]}, or the one symbolic element that a {@code for} expression takes from an unknown collection. */
    record Splat(Hole collection) implements ValueOrigin {}

    /** The key of the one symbolic element that a {@code for} expression takes from an unknown collection. */
    record Key(Hole collection) implements ValueOrigin {}

    /** {@code function(arguments)}. */
    record Call(String function, List<Value> arguments) implements ValueOrigin {}

    /** An arithmetic operation, such as {@code left + right}. */
    record Operation(String operator, Value left, Value right) implements ValueOrigin {}

    /** A comparison, {@code &&} or {@code ||}, whose result is true where the condition holds. */
    record Test(Condition condition) implements ValueOrigin {}

    /** {@code !operand}. The operand is never a negation, since {@code !!a} is {@code a}. */
    record Negation(Value operand) implements ValueOrigin {}

    /**
     * An unknown for which the configuration names a replacement, as {@code try(each.value.shell, "bash")} does.
     *
     * @param tried the origin that the unknown has by itself
     * @param fallback evaluated only on request, since few callers want it and its conditions would make variants
     */
    record WithFallback(Hole.Origin tried, Supplier<Optional<Value>> fallback) implements ValueOrigin {}

    /** The result of a function such as {@code base64gzip}, under an assumption that {@code skipsEncoding}. */
    record Encoded(String function, Value plain) implements ValueOrigin {}
}
