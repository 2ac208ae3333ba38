package dev.failpath.command;

/** Matches shell patterns with {@code *}, {@code ?} and {@code [a-z]}. A backslash quotes the next character. */
public final class Glob {
    private Glob() {}

    /** Splits a list of patterns such as {@code add|update}. */
    static String[] alternativesOf(String patterns) {
        return patterns.split("\\|", -1);
    }

    static boolean matchesAny(String[] patterns, String text) {
        for (String pattern : patterns) {
            if (matches(pattern, text)) {
                return true;
            }
        }
        return false;
    }

    public static boolean isPattern(String text) {
        return text.indexOf('*') >= 0 || text.indexOf('?') >= 0 || text.indexOf('[') >= 0;
    }

    public static boolean matches(String pattern, String text) {
        int at = 0;
        int afterStar = -1;
        int starReach = 0;
        for (int i = 0; i < text.length(); ) {
            if (pattern.startsWith("*", at)) {
                afterStar = ++at;
                starReach = i;
                continue;
            }
            int next = at < pattern.length() ? matchOne(pattern, at, text.charAt(i)) : -1;
            if (next >= 0) {
                at = next;
                i++;
            } else if (afterStar >= 0) {
                at = afterStar;
                i = ++starReach;
            } else {
                return false;
            }
        }
        while (pattern.startsWith("*", at)) {
            at++;
        }
        return at == pattern.length();
    }

    /** Returns the offset after the pattern's next element if that element matches the character, or else -1. */
    private static int matchOne(String pattern, int at, char character) {
        char first = pattern.charAt(at);
        if (first == '\\' && at + 1 < pattern.length()) {
            return pattern.charAt(at + 1) == character ? at + 2 : -1;
        }
        int end = first == '[' ? pattern.indexOf(']', at + 2) : -1;
        if (end < 0) {
            return first == '?' || first == character ? at + 1 : -1;
        }
        boolean negated = pattern.charAt(at + 1) == '!' || pattern.charAt(at + 1) == '^';
        boolean found = false;
        for (int i = negated ? at + 2 : at + 1; i < end; i++) {
            char low = pattern.charAt(i);
            i += i + 2 < end && pattern.charAt(i + 1) == '-' ? 2 : 0;
            found |= character >= low && character <= pattern.charAt(i);
        }
        return found != negated ? end + 1 : -1;
    }
}
