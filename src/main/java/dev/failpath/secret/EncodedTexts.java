package dev.failpath.secret;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.regex.Pattern;

/** Finds text that is written in Base64, such as user data or a key in {@code write_files}. No search sees the secrets in it. */
final class EncodedTexts {
    /** A run of the alphabet, with the further lines of a wrapped text. */
    private static final Pattern RUN = Pattern.compile(
            "(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{32,}+(?:\\r?\\n[ \\t]*+[A-Za-z0-9+/]++=*+(?=\\r?\\n|\\z))*+");

    private static final String GZIP = "H4sI";

    private EncodedTexts() {}

    static void addTo(Mask mask, String text) {
        RUN.matcher(text)
                .results()
                .filter(run -> isText(text.substring(run.start(), run.start() + 32)))
                .forEach(run -> mask.add(run.start(), run.end()));
    }

    /** A checksum or a long path has the same alphabet, but does not decode to printable characters. */
    private static boolean isText(String start) {
        return start.startsWith(GZIP)
                || new String(Base64.getDecoder().decode(start), StandardCharsets.ISO_8859_1).matches("[\\s -~]*");
    }
}
