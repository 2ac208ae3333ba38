package dev.failpath.eval.value;

import dev.failpath.source.Hole;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps with an unknown the value that takes its place when it is absent. The value stays unknown: only a caller that
 * would otherwise read nothing, as for a provisioner's {@code interpreter}, asks for the fallback.
 */
public final class Fallbacks {
    private Fallbacks() {}

    /** Gives a wholly unknown value a fallback, behind any that it already has. Other values stay as they are. */
    public static Value attach(Value value, Supplier<Optional<Value>> fallback) {
        Hole hole = onlyHole(value);
        if (hole == null) {
            return value;
        }
        Supplier<Optional<Value>> both = hole.origin() instanceof ValueOrigin.WithFallback earlier
                ? () -> earlier.fallback().get().or(fallback)
                : fallback;
        return Values.mapHoles(
                value,
                unused -> hole.withOrigin(
                        new ValueOrigin.WithFallback(without(hole).origin(), both)));
    }

    /** The fallback of a wholly unknown value, or the fallback of that if it is unknown too. */
    public static Optional<Value> of(Value value) {
        Hole hole = onlyHole(value);
        if (hole == null || !(hole.origin() instanceof ValueOrigin.WithFallback origin)) {
            return Optional.empty();
        }
        return origin.fallback().get().flatMap(next -> onlyHole(next) == null ? Optional.of(next) : of(next));
    }

    /** Passes an object's fallback on to one of its attributes. A null attribute is no fallback. */
    public static Value ofAttribute(Value attribute, Value.Unknown object, String name) {
        return object.hole().origin() instanceof ValueOrigin.WithFallback
                ? attach(
                        attribute,
                        () -> of(object)
                                .map(whole -> whole instanceof Value.Obj known
                                        ? known.members().get(name)
                                        : null)
                                .filter(member -> !(member instanceof Value.Null)))
                : attribute;
    }

    /** Drops a fallback that is null, as a variable with {@code nullable = false} does. */
    public static Value withoutNull(Value.Unknown unknown) {
        return attach(
                new Value.Unknown(without(unknown.hole()), unknown.type()),
                () -> of(unknown).filter(value -> !(value instanceof Value.Null)));
    }

    static Hole without(Hole hole) {
        return hole.origin() instanceof ValueOrigin.WithFallback origin ? hole.withOrigin(origin.tried()) : hole;
    }

    private static @Nullable Hole onlyHole(Value value) {
        if (value instanceof Value.Unknown unknown) {
            return unknown.hole();
        }
        return value instanceof Value.Str string ? string.text().onlyHole() : null;
    }
}
