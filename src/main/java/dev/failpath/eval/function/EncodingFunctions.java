package dev.failpath.eval.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.JsonEncoder;
import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.ValueOrigin;
import dev.failpath.hcl.Json;
import dev.failpath.source.FileProblem;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Functions that encode and decode JSON, YAML, CSV, Base64 and URLs. */
final class EncodingFunctions {
    private EncodingFunctions() {}

    static @Nullable Value call(String name, FunctionArguments args) {
        Value plain = args.context().skipsEncoding() ? plainArgument(name, args) : null;
        if (plain != null) {
            return Unknowns.encoded(name, plain, args.span());
        }
        if (args.count() == 1
                && Unknowns.originOf(args.get(0)) instanceof ValueOrigin.Encoded encoded
                && encoded.function().replace("encode", "decode").equals(name)
                && name.endsWith("decode")) {
            return encoded.plain();
        }
        return switch (name) {
            case "jsonencode" -> new Value.Str(JsonEncoder.encode(args.get(0), args.span()));
            case "jsondecode" -> decodeJson(args);
            case "yamlencode" -> YamlEncoder.encode(args.get(0), args.span());
            case "base64encode" ->
                args.computed(
                        Base64.getEncoder().encodeToString(args.exactString(0).getBytes(UTF_8)));
            case "base64decode" -> args.computed(decodeBase64(args.string(0)));
            case "urlencode" ->
                args.computed(URLEncoder.encode(args.exactString(0), UTF_8)
                        .replace("*", "%2A")
                        .replace("%7E", "~"));
            case "yamldecode" -> YamlDecoder.decode(structured(args), args.context());
            case "csvdecode" -> decodeCsv(args);
            default -> null;
        };
    }

    /**
     * The text to decode. A hole may hold a line break or a comma, so a text with holes is decoded only under an
     * assumption.
     */
    private static Text structured(FunctionArguments args) {
        return args.assumes() && args.text(0).stripTrailing().onlyHole() == null ? args.text(0) : args.knownText(0);
    }

    /** Terraform takes a byte order mark for a part of the first column's name. */
    private static Value decodeCsv(FunctionArguments args) {
        Text text = structured(args);
        args.context().spendOnParsing(text);
        return CsvDecoder.decode(
                args.lacksByteOrderMark(0) ? Text.of("\uFEFF", args.span()).plus(text) : text);
    }

    /** Holes inside strings survive, so a value can pass through {@code triggers} as JSON and be read again. */
    private static Value decodeJson(FunctionArguments args) {
        Text json = args.text(0);
        FunctionArguments.require(!args.lacksByteOrderMark(0));
        try {
            return args.context().value(Json.parse(json));
        } catch (SyntaxException broken) {
            throw json.isKnown() && broken.problem().kind() == FileProblem.Kind.SYNTAX
                    ? EvalException.invalid("this is not JSON")
                    : EvalException.unparsed(broken, "JSON");
        }
    }

    /** Go, unlike Java, insists on the padding; and Terraform insists that the bytes are UTF-8. */
    private static String decodeBase64(String encoded) {
        String joined = encoded.replace("\r", "").replace("\n", "");
        FunctionArguments.require(joined.length() % 4 == 0);
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(Base64.getDecoder().decode(joined)))
                    .toString();
        } catch (IllegalArgumentException | CharacterCodingException broken) {
            throw EvalException.invalid("this is not text in Base64");
        }
    }

    /** What the function encodes, or null if it is no encoder. */
    private static @Nullable Value plainArgument(String name, FunctionArguments args) {
        return switch (name) {
            case "base64encode", "base64gzip" -> args.get(0);
            case "jsonencode", "yamlencode" -> args.get(0) instanceof Value.Unknown ? null : args.get(0);
            case "filebase64" -> FileFunctions.call("file", args);
            default -> null;
        };
    }
}
