package dev.failpath.terraform.userdata;

import dev.failpath.cloudinit.EncodedText;
import dev.failpath.cloudinit.MimeArchive;
import dev.failpath.cloudinit.Part;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.ValueOrigin;
import dev.failpath.eval.value.Values;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.BootArgument;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.zip.Deflater;

/**
 * The value of a boot argument, behind its outermost encoding.
 *
 * @param text all of it; for a {@code cloudinit_config}, the contents of its parts
 * @param isSure false if a setting of its encoding is unknown, or if it is a hole that may be in either form
 */
record Payload(Text text, List<Part> parts, boolean isBase64, boolean isGzipped, boolean isSure) {
    static Payload of(Text value) {
        Text bare = value.stripLeading().stripTrailing();
        Hole hole = bare.onlyHole();
        ValueOrigin.Encoded archive = hole == null ? null : Encodings.encodingOf(hole);
        if (archive != null && archive.plain() instanceof Value.Obj config) {
            return ofArchive(config.members(), bare.origin());
        }
        Optional<EncodedText> encoded = EncodedText.in(value);
        if (encoded.isEmpty()) {
            return new Payload(
                    value,
                    MimeArchive.partsOf(value),
                    false,
                    false,
                    Values.hasKnownCharacter(new Value.Str(bare))
                            && !bare.chars().matches("[\\w+/=\\r\\n" + Text.HOLE + "]*+"));
        }
        // In `base64encode(data.cloudinit_config.a.rendered)`, the archive may be in Base64 already.
        Payload inner = of(encoded.get().plain());
        return new Payload(
                inner.text, inner.parts, true, encoded.get().isGzipped() || inner.isGzipped, !inner.isBase64);
    }

    private static Payload ofArchive(Map<String, Value> config, Span at) {
        List<Part> parts = new ArrayList<>();
        for (Value part : Values.partsOf(config.getOrDefault("parts", new Value.Null()))) {
            Function<String, Text> argument =
                    name -> Encodings.textOf(Values.toMembers(part).get(name), at);
            parts.add(new Part(
                    argument.apply("content"),
                    argument.apply("content_type").chars(),
                    argument.apply("filename").chars(),
                    argument.apply("merge_type").chars()));
        }
        Text gzip = Encodings.textOf(config.get("gzip"), at);
        Text base64 = Encodings.textOf(config.get("base64_encode"), at);
        return new Payload(
                Text.concat(parts.stream().map(Part::content).toList(), at),
                parts,
                !base64.chars().equals("false"),
                !gzip.chars().equals("false"),
                base64.isKnown());
    }

    /** The fewest bytes that the provider counts. What is unknown counts as nothing. */
    int leastSize(BootArgument.Measure measure) {
        int decoded = bytesOf(text, isGzipped).length;
        return measure == BootArgument.Measure.BASE64 || (measure == BootArgument.Measure.ARGUMENT && isBase64)
                ? (decoded + 2) / 3 * 4
                : decoded;
    }

    private static byte[] bytesOf(Text text, boolean isGzipped) {
        StringBuilder known = new StringBuilder();
        for (Text piece : text.pieces()) {
            Hole hole = piece.onlyHole();
            if (hole == null) {
                known.append(piece.chars());
            } else if (hole.origin() instanceof EncodedText inner) {
                known.append(Base64.getEncoder().encodeToString(bytesOf(inner.plain(), inner.isGzipped())));
            }
        }
        byte[] bytes = known.toString().getBytes(StandardCharsets.UTF_8);
        return isGzipped ? deflated(bytes) : bytes;
    }

    /** The best compression gives a little less than Terraform's gzip does. */
    private static byte[] deflated(byte[] bytes) {
        Deflater deflater = new Deflater(Deflater.BEST_COMPRESSION, true);
        deflater.setInput(bytes);
        deflater.finish();
        byte[] out = new byte[bytes.length + bytes.length / 100 + 64];
        int length = deflater.deflate(out);
        deflater.end();
        return Arrays.copyOf(out, length);
    }
}
