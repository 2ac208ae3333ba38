package dev.failpath.terraform.plan;

import dev.failpath.hcl.Reference;
import dev.failpath.terraform.config.AddressKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The address of a resource instance, such as {@code module.app["a"].aws_instance.web[0]}.
 *
 * @param module the module instance with its keys and a closing dot, {@code module.app["a"].}; empty for the root
 * @param modulePath the same without keys, {@code module.app.}
 * @param resource the address within the module, {@code aws_instance.web} or {@code data.aws_ami.base}
 * @param key the instance key as in an address: empty, {@code [0]} or {@code ["a"]}
 */
public record ObjectAddress(String module, String modulePath, String resource, String key) {
    private static final String KEY = "\\[(?:\\d{1,9}|\\*|\"(?:[^\"\\\\]++|\\\\.)*+\")]";
    private static final String NAME = "[^.\\[\\]\"\\s]++";
    private static final Pattern CALL = Pattern.compile("(module\\." + NAME + ")(" + KEY + ")?\\.");
    private static final Pattern INSTANCE =
            Pattern.compile("((?:data\\.|ephemeral\\.)?" + NAME + "\\." + NAME + ")(" + KEY + ")?");
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\u\\p{XDigit}{4}|\\\\U000\\p{XDigit}{5}|\\\\.|\\$\\$\\{|%%\\{");

    /** Parses an address as Terraform prints it. Returns nothing for any other text. */
    public static Optional<ObjectAddress> parse(String address) {
        StringBuilder module = new StringBuilder();
        StringBuilder path = new StringBuilder();
        Matcher call = CALL.matcher(address);
        int at = 0;
        while (call.region(at, address.length()).lookingAt()) {
            module.append(call.group(1)).append(normalized(call.group(2))).append('.');
            path.append(call.group(1)).append('.');
            at = call.end();
        }
        Matcher instance = INSTANCE.matcher(address).region(at, address.length());
        return instance.matches()
                ? Optional.of(new ObjectAddress(
                        module.toString(), path.toString(), instance.group(1), normalized(instance.group(2))))
                : Optional.empty();
    }

    /** Spells a key as the rest of failpath does, since the engines' versions differ in what they escape. */
    private static String normalized(@Nullable String key) {
        return key == null ? "" : key.startsWith("[\"") ? Reference.keySuffix(nameOf(key)) : key;
    }

    /** The index or the key itself: {@code 0} for {@code [0]}, and {@code a} for {@code ["a"]}. */
    public static String nameOf(String key) {
        if (!key.startsWith("[\"")) {
            return key.isEmpty() ? "" : key.substring(1, key.length() - 1);
        }
        return ESCAPE.matcher(key.substring(2, key.length() - 2))
                .replaceAll(escape -> Matcher.quoteReplacement(unescaped(escape.group())));
    }

    private static String unescaped(String escape) {
        if (escape.length() > 3) {
            return Character.toString(Integer.parseInt(escape.substring(2), 16));
        }
        return switch (escape) {
            case "\\n" -> "\n";
            case "\\r" -> "\r";
            case "\\t" -> "\t";
            default -> escape.substring(1);
        };
    }

    /** The calls that lead to the module, outermost first, each as the address of a {@code module} block with its key. */
    public List<ObjectAddress> calls() {
        List<ObjectAddress> calls = new ArrayList<>();
        String path = "";
        for (Matcher call = CALL.matcher(module); call.find(); ) {
            calls.add(new ObjectAddress(
                    module.substring(0, call.start()),
                    path,
                    call.group(1),
                    Objects.requireNonNullElse(call.group(2), "")));
            path += call.group(1) + ".";
        }
        return calls;
    }

    /** The address of the block, without any key: {@code module.app.aws_instance.web}. */
    public String path() {
        return modulePath + resource;
    }

    public boolean isManaged() {
        return AddressKind.of(resource) == AddressKind.RESOURCE;
    }

    /** The whole address. */
    @Override
    public String toString() {
        return module + resource + key;
    }
}
