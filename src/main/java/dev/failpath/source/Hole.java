package dev.failpath.source;

import java.util.HashSet;
import java.util.Set;

/**
 * A value that cannot be known by reading files. Holes with one name hold one value, which is how a guard on
 * {@code var.dir} is seen to protect a command on {@code var.dir}.
 *
 * @param sensitive it is a secret; secrets are always holes, so that no report can show one
 * @param varies a second run may see another value, as with a timestamp
 * @param sources marks that whoever made a hole put on it; they pass to every value that is computed from it
 */
public record Hole(String name, boolean sensitive, boolean varies, Set<Object> sources) {
    private static final int LONGEST_NAME = 120;

    private enum Mark {
        ITEM
    }

    public Hole {
        // Names are built from other names, and would otherwise double with every step of a doubling local.
        if (name.length() > LONGEST_NAME) {
            name = name.substring(0, LONGEST_NAME - 20) + "..." + Integer.toHexString(name.hashCode());
        }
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

    /** A value computed from others, which is as secret and as unsteady as any of them. */
    public static Hole derived(String name, Iterable<Hole> inputs) {
        boolean sensitive = false;
        boolean varies = false;
        Set<Object> sources = new HashSet<>();
        for (Hole input : inputs) {
            sensitive |= input.sensitive;
            varies |= input.varies;
            sources.addAll(input.sources);
        }
        return new Hole(name, sensitive, varies, sources.isEmpty() ? Set.of() : sources);
    }

    /** As the stand-in for each item of a list that is not known, such as the {@code $f} of {@code while read f}. */
    public Hole asItem() {
        Set<Object> marks = new HashSet<>(sources);
        marks.add(Mark.ITEM);
        return new Hole(name, sensitive, varies, marks);
    }

    /** Whether it is such a stand-in, or was computed from one. */
    public boolean isItem() {
        return sources.contains(Mark.ITEM);
    }

    public Hole withSensitive(boolean secret) {
        return new Hole(name, secret, varies, sources);
    }
}
