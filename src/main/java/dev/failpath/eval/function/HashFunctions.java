package dev.failpath.eval.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failpath.eval.value.BinaryDigest;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.source.Hole;
import dev.failpath.source.SourceFile;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The hashes of strings and files. Only a call that needs one loads the security providers. */
final class HashFunctions {
    private static final int CHARACTERS_PER_WEIGHT = 100;

    private HashFunctions() {}

    static @Nullable Value call(String name, FunctionArguments args) {
        boolean ofFile = name.startsWith("file");
        String hash = ofFile ? name.substring("file".length()) : name;
        String algorithm =
                switch (hash) {
                    case "md5" -> "MD5";
                    case "sha1" -> "SHA-1";
                    case "sha256", "base64sha256" -> "SHA-256";
                    case "sha512", "base64sha512" -> "SHA-512";
                    default -> null;
                };
        if (algorithm == null) {
            return null;
        }
        if (args.context().skipsHashes()) {
            throw EvalException.notKnown();
        }
        SourceFile file = ofFile ? FileFunctions.open(args) : null;
        if (file != null) {
            args.context().spend(file.text().length() / CHARACTERS_PER_WEIGHT);
            // A file that is not UTF-8 has lost bytes in reading, so its hash is unknown.
            if (!file.isEditable()) {
                return new Value.Unknown(new Hole(
                        name + "(...)",
                        false,
                        false,
                        Set.of(new BinaryDigest(file.text().hashCode()))));
            }
        }
        byte[] digest = digest(algorithm, file != null ? file.textOnDisk() : args.exactString(0));
        return args.computed(
                hash.startsWith("base64")
                        ? Base64.getEncoder().encodeToString(digest)
                        : HexFormat.of().formatHex(digest));
    }

    private static byte[] digest(String algorithm, String chars) {
        try {
            return MessageDigest.getInstance(algorithm).digest(chars.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException disabled) {
            throw EvalException.notKnown();
        }
    }
}
