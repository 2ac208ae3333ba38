package dev.failpath.source;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the name that a misspelt one was meant to be. */
public final class Spelling {
    public static final int MOST_OFFERED = 3;

    private Spelling() {}

    public static Optional<String> nearest(String typed, Collection<String> names) {
        int tolerance = typed.length() < 6 ? 1 : 2;
        return names.stream()
                .filter(name -> Math.abs(name.length() - typed.length()) <= tolerance)
                .filter(name -> distance(typed, name) <= tolerance)
                .min(Comparator.comparingInt((String name) -> distance(typed, name))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** The name that is most like the typed one, however different it is. There must be at least one name. */
    public static String mostAlike(String typed, Collection<String> names) {
        return byLikeness(typed, names).findFirst().orElseThrow();
    }

    /** A comma-separated list of a few names, the most alike first, for the end of a message. */
    public static String listClosest(String typed, Collection<String> names) {
        return byLikeness(typed, names).limit(MOST_OFFERED).collect(Collectors.joining(", "));
    }

    private static Stream<String> byLikeness(String typed, Collection<String> names) {
        Map<String, Integer> distances = new HashMap<>();
        names.forEach(name -> distances.put(name, distance(typed, name)));
        return names.stream().sorted(Comparator.comparing(distances::get));
    }

    private static int distance(String a, String b) {
        int[] row = new int[b.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
