package dev.failpath.flow.state;

/** Tells numbers from other words. A regular expression would be the slowest part of running {@code test}. */
public final class Numbers {
    private Numbers() {}

    /** Whether the word is only digits, and fits an {@code int}. */
    public static boolean isNatural(String word) {
        return word.length() <= 9 && areDigits(word, 0);
    }

    /** Whether the word is a whole number that fits a {@code long}. */
    public static boolean isInteger(String word) {
        return word.length() <= 18 && areDigits(word, word.startsWith("-") ? 1 : 0);
    }

    public static String withoutDigits(String text) {
        StringBuilder kept = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            if (!Character.isDigit(text.charAt(i))) {
                kept.append(text.charAt(i));
            }
        }
        return kept.toString();
    }

    private static boolean areDigits(String word, int from) {
        for (int i = from; i < word.length(); i++) {
            if (word.charAt(i) < '0' || word.charAt(i) > '9') {
                return false;
            }
        }
        return word.length() > from;
    }
}
