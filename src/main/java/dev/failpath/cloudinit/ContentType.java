package dev.failpath.cloudinit;

import dev.failpath.source.Text;
import java.util.Locale;
import java.util.stream.Stream;

/** The types of content that cloud-init tells apart, each with the start of a text and the MIME type that select it. */
public enum ContentType {
    // A start stands before any other that it begins with.
    ARCHIVE("#cloud-config-archive", "text/cloud-config-archive"),
    JSON_PATCH("#cloud-config-jsonp", "text/cloud-config-jsonp"),
    CLOUD_CONFIG("#cloud-config", "text/cloud-config"),
    BOOTHOOK("#cloud-boothook", "text/cloud-boothook"),
    INCLUDE_ONCE("#include-once", "text/x-include-once-url"),
    INCLUDE("#include", "text/x-include-url"),
    PART_HANDLER("#part-handler", "text/part-handler"),
    JINJA("## template: jinja", "text/jinja2"),
    SCRIPT("#!", "text/x-shellscript"),
    SCRIPT_PER_BOOT("", "text/x-shellscript-per-boot"),
    SCRIPT_PER_INSTANCE("", "text/x-shellscript-per-instance"),
    SCRIPT_PER_ONCE("", "text/x-shellscript-per-once"),
    /** A text that declares no type and has none of the starts, which cloud-init passes over with a warning. */
    UNTYPED("", "text/plain"),
    /** A MIME type that is meant for another reader, such as {@code application/node.eks.aws}. */
    OTHER("", "");

    private final String start;
    private final String mimeType;

    ContentType(String start, String mimeType) {
        this.start = start;
        this.mimeType = mimeType;
    }

    public String mimeType() {
        return mimeType;
    }

    /** Types a text by its start, ignoring case and leading whitespace. */
    public static ContentType ofStart(String text) {
        String bare = text.stripLeading();
        return Stream.of(values())
                .filter(type ->
                        !type.start.isEmpty() && bare.regionMatches(true, 0, type.start, 0, type.start.length()))
                .findFirst()
                .orElse(UNTYPED);
    }

    /** Types a part. Its start decides if it is declared as plain text or as a script, and otherwise its MIME type does. */
    static ContentType of(Part part) {
        String name = part.mimeType().split(";", -1)[0].strip().toLowerCase(Locale.ROOT);
        ContentType declared = name.isEmpty() || name.equals("text/x-not-multipart") || name.indexOf(Text.HOLE) >= 0
                ? UNTYPED
                : Stream.of(values())
                        .filter(type -> type.mimeType.equals(name))
                        .findFirst()
                        .orElse(OTHER);
        ContentType byStart = declared == UNTYPED || declared == SCRIPT
                ? ofStart(part.content().chars())
                : UNTYPED;
        return byStart == UNTYPED ? declared : byStart;
    }
}
