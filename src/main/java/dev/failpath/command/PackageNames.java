package dev.failpath.command;

import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Relates the names of packages, programs and services by their words. The package {@code postgresql15-server} has the
 * words {@code postgresql} and {@code server}, and so provides the service {@code postgresql-15}.
 */
public final class PackageNames {
    /** A word leaves out a closing version, and the {@code d} of a daemon: {@code chronyd} comes with {@code chrony}. */
    private static final Pattern WORD =
            Pattern.compile("(?<![a-z0-9\\uFFFC])([a-z][a-z0-9]{0,40}?[a-z])d?\\d*(?![a-z0-9])");

    private PackageNames() {}

    /** Returns the words of a name, or of the last part of a path. A URL has those of all its parts. */
    public static List<Text> wordsOf(Text name) {
        List<Text> words = new ArrayList<>();
        Matcher word = WORD.matcher(name.chars())
                .region(
                        name.chars().contains("://")
                                ? name.chars().indexOf(':')
                                : name.chars().lastIndexOf('/') + 1,
                        name.length());
        while (word.find()) {
            words.add(name.slice(word.start(1), word.end(1)));
        }
        return words;
    }
}
