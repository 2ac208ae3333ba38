package dev.failpath.eval.function;

import dev.failpath.eval.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The address tests of HashiCorp's {@code assert} provider. As the filter in {@code [for ip in var.dns : ip if
 * provider::assert::ipv4(ip)]}, an unknown answer would make a variant of the script for each subset of the list.
 */
final class AssertFunctions {
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
    private static final Pattern GROUP = Pattern.compile("\\p{XDigit}{1,4}");

    private AssertFunctions() {}

    /** Returns null for any other function, and for a string that is not plainly an IPv4 or IPv6 address. */
    static @Nullable Value call(String name, FunctionArguments args) {
        boolean wantsFour = name.equals("provider::assert::ipv4");
        if (!wantsFour && !name.equals("provider::assert::ipv6")) {
            return null;
        }
        String address = args.string(0);
        if (IPV4.matcher(address).matches()) {
            return Value.of(wantsFour);
        }
        return isIpv6(address) ? Value.of(!wantsFour) : null;
    }

    /**
     * An address that starts with zeros does not count: it may be an IPv4 address in another form, such as {@code
     * ::ffff:102:304}.
     */
    private static boolean isIpv6(String address) {
        String[] halves = address.split("::", -1);
        List<String> groups = Arrays.stream(halves)
                .filter(half -> !half.isEmpty())
                .flatMap(half -> Arrays.stream(half.split(":", -1)))
                .toList();
        return !address.startsWith("0")
                && !address.startsWith(":")
                && !groups.isEmpty()
                && groups.stream().allMatch(group -> GROUP.matcher(group).matches())
                && (halves.length == 1 ? groups.size() == 8 : halves.length == 2 && groups.size() < 8);
    }
}
