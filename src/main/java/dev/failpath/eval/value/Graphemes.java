package dev.failpath.eval.value;

import java.util.List;
import java.util.regex.Pattern;

/** Splits a string into grapheme clusters, which are what Terraform counts as characters. An emoji with a skin tone is one. */
public final class Graphemes {
    private Graphemes() {}

    public static List<String> of(String chars) {
        return chars.isEmpty() ? List.of() : List.of(Pattern.compile("\\b{g}").split(chars));
    }
}
