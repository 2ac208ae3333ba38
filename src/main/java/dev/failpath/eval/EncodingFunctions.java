package dev.failpath.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.hcl.Json;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Encoding and hash functions. */
final class EncodingFunctions {
    private EncodingFunctions() {}

    static @Nullable Value call(String name, Arguments in) {
        return switch (name) {
            case "jsonencode" -> new Value.Str(JsonEncoder.encode(in.get(0), in.span()));
            case "jsondecode" -> decodeJson(in);
            case "yamlencode" -> YamlEncoder.encode(in.get(0), in.span());
            case "base64encode" ->
                in.computed(Base64.getEncoder().encodeToString(in.string(0).getBytes(UTF_8)));
            case "base64decode" -> in.computed(decodeBase64(in.string(0)));
            case "urlencode" ->
                in.computed(URLEncoder.encode(in.string(0), UTF_8)
                        .replace("*", "%2A")
                        .replace("%7E", "~"));
            case "md5" -> in.computed(hash("MD5", in.string(0)));
            case "sha1" -> in.computed(hash("SHA-1", in.string(0)));
            case "sha256" -> in.computed(hash("SHA-256", in.string(0)));
            case "sha512" -> in.computed(hash("SHA-512", in.string(0)));
            default -> null;
        };
    }

    /** Holes inside strings survive, so a value can pass through {@code triggers} as JSON and be read again. */
    private static Value decodeJson(Arguments in) {
        Text json = in.text(0);
        try {
            return in.evaluator().value(Json.parse(json));
        } catch (SyntaxException broken) {
            throw json.isKnown() ? EvalException.invalid("this is not JSON") : EvalException.notKnown();
        }
    }

    private static String decodeBase64(String encoded) {
        try {
            return new String(
                    Base64.getDecoder().decode(encoded.replace("\r", "").replace("\n", "")), UTF_8);
        } catch (IllegalArgumentException broken) {
            throw EvalException.invalid("this is not Base64");
        }
    }

    private static String hash(String algorithm, String chars) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(chars.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException disabled) {
            throw EvalException.notKnown();
        }
    }
}
