package dev.failpath.cloudinit;

import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** The origin of a hole that stands for the Base64 of a text. It keeps the text, with the places where it was written. */
public record EncodedText(Text plain, boolean isGzipped) implements Hole.Origin {
    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/\\r\\n]{8,}+={0,2}");
    private static final int MOST_BYTES = 1_000_000;

    /** Decodes such a hole, or Base64 that is written out. All of the latter's text is placed at the Base64. */
    public static Optional<EncodedText> in(Text text) {
        Text bare = text.stripLeading().stripTrailing();
        Hole hole = bare.onlyHole();
        if (hole != null) {
            return hole.origin() instanceof EncodedText encoded ? Optional.of(encoded) : Optional.empty();
        }
        if (!BASE64.matcher(bare.chars()).matches()) {
            return Optional.empty();
        }
        try {
            byte[] bytes = Base64.getMimeDecoder().decode(bare.chars());
            boolean isGzipped = bytes.length > 1 && bytes[0] == 0x1f && bytes[1] == (byte) 0x8b;
            String plain = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(isGzipped ? gunzip(bytes) : bytes))
                    .toString();
            return Optional.of(new EncodedText(Text.of(plain, bare.span()), isGzipped));
        } catch (IllegalArgumentException | IOException noText) {
            return Optional.empty();
        }
    }

    private static byte[] gunzip(byte[] bytes) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            byte[] plain = in.readNBytes(MOST_BYTES);
            if (in.read() >= 0) {
                throw new IOException("too long");
            }
            return plain;
        }
    }
}
