package dev.failpath.source;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A value that cannot be known by reading files. Holes with one name hold one value, which is how a guard on {@code
 * var.dir} is seen to protect a command on {@code var.dir}.
 *
 * @param origin what made the value unknown; a value computed from this one has an origin of its own
 * @param sensitive the value is a secret; such values are always holes, so that no report can show one
 * @param varies a second run may see another value, as with a timestamp
 * @param marks facts about the value that pass to every value computed from it
 */
public record Hole(String name, Origin origin, boolean sensitive, boolean varies, Set<Mark> marks) {
    private static final int LONGEST_NAME = 120;

    /** What made a value unknown. A layer that makes holes declares its own origins, as one sealed type. */
    public interface Origin {}

    /** The origin of a value of which only the name is known, such as {@code var.region} or {@code $HOME}. */
    public record Input() implements Origin {}

    /** A fact about a hole that also holds for every value computed from it, such as a {@link Limit}. */
    public interface Mark {}

    private record Item() implements Mark {}

    public Hole {
        // Names are built from other names, so in a chain of locals that each use the last one twice, they would keep
        // doubling.
        if (name.length() > LONGEST_NAME) {
            name = name.substring(0, LONGEST_NAME - 20) + "..." + Integer.toHexString(name.hashCode());
        }
    }

    public Hole(String name, boolean sensitive, boolean varies, Set<Mark> marks) {
        this(name, new Input(), sensitive, varies, marks);
    }

    public Hole(String name, boolean sensitive, boolean varies) {
        this(name, sensitive, varies, Set.of());
    }

    public static Hole named(String name) {
        return new Hole(name, false, false);
    }

    public static Hole varying(String name) {
        return new Hole(name, false, true);
    }

    /**
     * A hole for a value that is computed from the inputs. It is sensitive or varies if any input does, and has all
     * their marks.
     */
    public static Hole derived(String name, Iterable<Hole> inputs) {
        boolean sensitive = false;
        boolean varies = false;
        Set<Mark> marks = new HashSet<>();
        for (Hole input : inputs) {
            sensitive |= input.sensitive;
            varies |= input.varies;
            marks.addAll(input.marks);
        }
        return new Hole(name, sensitive, varies, marks.isEmpty() ? Set.of() : marks);
    }

    /** Marks the hole as standing for each item of an unknown list, as {@code $f} does in {@code while read f}. */
    public Hole asItem() {
        Set<Mark> more = new HashSet<>(marks);
        more.add(new Item());
        return new Hole(name, origin, sensitive, varies, more);
    }

    /** Whether the hole was marked by {@link #asItem}, or was computed from such a hole. */
    public boolean isItem() {
        return marks.contains(new Item());
    }

    public Hole withSensitive(boolean secret) {
        return new Hole(name, origin, secret, varies, marks);
    }

    public Hole withOrigin(Origin other) {
        return new Hole(name, other, sensitive, varies, marks);
    }

    /** Compares all but the origin: {@code f("a")} is one value, wherever its argument was written. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Hole hole
                && name.equals(hole.name)
                && sensitive == hole.sensitive
                && varies == hole.varies
                && marks.equals(hole.marks);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
