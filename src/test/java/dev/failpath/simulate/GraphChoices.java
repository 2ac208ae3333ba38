package dev.failpath.simulate;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * The seeded choices behind one generated graph. Both versions of a change are written as one text, in which an edit
 * has its earlier and its current form: {@code count = «3|2»}.
 */
final class GraphChoices {
    private static final Pattern EDIT = Pattern.compile("«([^|]*)\\|([^»]*)»");

    /** Whether edits are made at all. */
    final boolean isChange;

    private final Random random;

    GraphChoices(long seed, boolean isChange) {
        this.isChange = isChange;
        // The first numbers of neighbouring seeds are nearly the same.
        random = new Random(new Random(seed).nextLong());
    }

    static String earlier(String text) {
        return EDIT.matcher(text).replaceAll("$1");
    }

    static String current(String text) {
        return EDIT.matcher(text).replaceAll("$2");
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean chance(int percent) {
        return below(100) < percent;
    }

    <T> T pick(List<T> items) {
        return items.get(below(items.size()));
    }

    boolean edits(int percent) {
        return isChange && chance(percent);
    }

    /** Returns a line that a change may add or take away. */
    String sometimesEdited(String line) {
        return !edits(30) ? line : chance(50) ? "«" + line + "|»" : "«|" + line + "»";
    }
}
