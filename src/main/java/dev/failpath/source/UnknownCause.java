package dev.failpath.source;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Why a value is unknown. As a mark it passes to every value that is computed from the hole, so that a report can say
 * that {@code trimspace(var.setup)} is unknown for want of {@code var.setup}.
 *
 * @param name the address, argument or function that the kind speaks of. It holds no value, and so no secret
 */
public record UnknownCause(Kind kind, String name) implements Hole.Mark {
    /** In the order in which they are reported: giving a variable a value is no use while a resource is read too. */
    public enum Kind {
        /** A function such as {@code file} names a file that the project lacks. */
        MISSING_FILE,
        /** A resource or a data source, or one of their attributes. */
        COMPUTED,
        MODULE_OUTPUT,
        /** A variable of the root module, with no value and no default. */
        UNSET_VARIABLE,
        /** {@code count} or {@code for_each} gives no instance with the current values. */
        NO_INSTANCES
    }

    /** The cause to report for these holes. */
    public static Optional<UnknownCause> firstIn(List<Hole> holes) {
        return holes.stream()
                .flatMap(hole -> hole.marks().stream())
                .filter(UnknownCause.class::isInstance)
                .map(UnknownCause.class::cast)
                .min(Comparator.comparing(UnknownCause::kind).thenComparing(UnknownCause::name));
    }

    /** Returns the hole with this as its only cause. */
    public Hole explaining(Hole hole) {
        Set<Hole.Mark> marks = new HashSet<>(hole.marks());
        marks.removeIf(UnknownCause.class::isInstance);
        marks.add(this);
        return new Hole(hole.name(), hole.origin(), hole.sensitive(), hole.varies(), marks);
    }
}
