package dev.failpath.cloudinit;

import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a MIME archive into its parts, which keep the places where they were written. */
public final class MimeArchive {
    /** cloud-init looks for {@code MIME-Version} in this many characters. */
    private static final int SEARCHED = 4096;

    private static final int DEEPEST = 8;
    private static final Pattern HEADER = Pattern.compile("([!-9;-~]++):(.*+(?:\\r?\\n[ \\t].*+)*+)(?:\\r?\\n|\\z)");
    private static final Pattern BLANK_LINE = Pattern.compile("\\r?\\n");

    private MimeArchive() {}

    /** Whether cloud-init gives the text to its MIME parser. */
    static boolean isMessage(Text text) {
        return text.chars()
                .substring(0, Math.min(SEARCHED, text.length()))
                .toLowerCase(Locale.ROOT)
                .contains("mime-version:");
    }

    /** Returns the parts of user data. A text that is no archive is its own only part. */
    public static List<Part> partsOf(Text text) {
        return isMessage(text) ? partsOf(text, 0) : List.of(Part.of(text));
    }

    private static List<Part> partsOf(Text message, int depth) {
        Map<String, String> headers = new HashMap<>();
        int end = 0;
        Matcher header = HEADER.matcher(message.chars());
        for (; header.region(end, message.length()).lookingAt(); end = header.end()) {
            headers.putIfAbsent(
                    header.group(1).toLowerCase(Locale.ROOT), header.group(2).strip());
        }
        Matcher blank = BLANK_LINE.matcher(message.chars()).region(end, message.length());
        Text body = message.from(blank.lookingAt() ? blank.end() : end);
        String type = headers.getOrDefault("content-type", "");
        String boundary = parameter(type, "boundary");
        if (type.toLowerCase(Locale.ROOT).startsWith("multipart/") && !boundary.isEmpty() && depth < DEEPEST) {
            List<Text> sections = sectionsOf(body, boundary);
            if (!sections.isEmpty()) {
                return sections.stream()
                        .flatMap(section -> partsOf(section, depth + 1).stream())
                        .toList();
            }
        }
        Optional<EncodedText> encoded =
                headers.getOrDefault("content-transfer-encoding", "").equalsIgnoreCase("base64")
                        ? EncodedText.in(body)
                        : Optional.empty();
        return List.of(new Part(
                encoded.map(EncodedText::plain).orElse(body),
                encoded.filter(EncodedText::isGzipped).isPresent() ? "" : type,
                parameter(headers.getOrDefault("content-disposition", ""), "filename"),
                headers.getOrDefault("merge-type", headers.getOrDefault("x-merge-type", ""))));
    }

    /** The line end before a boundary belongs to the boundary. An archive that is never closed ends with the text. */
    private static List<Text> sectionsOf(Text body, String boundary) {
        Matcher line = Pattern.compile("(?:\\r?\\n)?^--" + Pattern.quote(boundary) + "(--)?[ \\t]*$", Pattern.MULTILINE)
                .matcher(body.chars());
        List<Text> sections = new ArrayList<>();
        int start = -1;
        while (line.find()) {
            if (start >= 0) {
                sections.add(body.slice(Math.min(start, line.start()), line.start()));
            }
            if (line.group(1) != null) {
                return sections;
            }
            int lineEnd = body.chars().indexOf('\n', line.end());
            start = lineEnd < 0 ? body.length() : lineEnd + 1;
        }
        if (start >= 0) {
            sections.add(body.from(start));
        }
        return sections;
    }

    private static String parameter(String header, String name) {
        Matcher value = Pattern.compile("(?i);\\s*" + name + "\\s*=\\s*(?:\"([^\"]*)\"|([^;\\s]+))")
                .matcher(header);
        return !value.find() ? "" : value.group(1) != null ? value.group(1) : value.group(2);
    }
}
