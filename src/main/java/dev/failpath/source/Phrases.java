package dev.failpath.source;

import java.util.Collection;
import java.util.stream.Collectors;

/** Wording that many messages share. */
public final class Phrases {
    public static final String RETRY_LOOP =
            "`n=0; until COMMAND; do n=$((n + 1)); [ \"$n\" -lt 5 ] || exit 1; sleep 10; done`";

    private Phrases() {}

    /** Returns a sentence in the form that continues another. */
    public static String lowerFirst(String sentence) {
        boolean isAcronym = sentence.length() > 1 && Character.isUpperCase(sentence.charAt(1));
        return isAcronym ? sentence : Character.toLowerCase(sentence.charAt(0)) + sentence.substring(1);
    }

    /** Lists at most {@code most} items, and counts the rest: "a, b and 3 more". */
    public static String abbreviated(Collection<String> all, int most) {
        return all.stream().limit(most).collect(Collectors.joining(", "))
                + (all.size() > most ? " and " + (all.size() - most) + " more" : "");
    }
}
