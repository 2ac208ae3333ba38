package dev.failpath.eval.function;

import dev.failpath.eval.value.EvalException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An IPv4 network. Calls on IPv6 networks stay unknown. */
record Cidr(long network, int prefix) {
    private static final Pattern FORM =
            Pattern.compile("(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})/([12]?\\d|3[0-2])");

    static Cidr parse(String written) {
        Matcher parts = FORM.matcher(written);
        if (!parts.matches()) {
            throw written.contains(":") || written.matches("[\\d.]+/0\\d+")
                    ? EvalException.notKnown()
                    : EvalException.invalid("this is no network");
        }
        long address = 0;
        for (int i = 1; i <= 4; i++) {
            // Releases of Go differ on a leading zero.
            if (parts.group(i).matches("0.+")) {
                throw EvalException.notKnown();
            }
            FunctionArguments.require(Integer.parseInt(parts.group(i)) <= 255);
            address = address << 8 | Integer.parseInt(parts.group(i));
        }
        int prefix = Integer.parseInt(parts.group(5));
        return new Cidr(address & -(1L << (32 - prefix)), prefix);
    }

    String netmask() {
        return dotted(-size());
    }

    String host(int number) {
        if (number >= size() || number < -size()) {
            throw EvalException.invalid("the network has no such host");
        }
        return dotted(network + Math.floorMod((long) number, size()));
    }

    String subnet(int newBits, int number) {
        if (newBits < 0 || number < 0) {
            throw EvalException.notKnown();
        }
        if (newBits > 32 - prefix || number >= 1L << newBits) {
            throw EvalException.invalid("the network has no such subnet");
        }
        return dotted(network + number * (size() >> newBits)) + "/" + (prefix + newBits);
    }

    private long size() {
        return 1L << (32 - prefix);
    }

    private static String dotted(long address) {
        return (address >> 24 & 255) + "." + (address >> 16 & 255) + "." + (address >> 8 & 255) + "." + (address & 255);
    }
}
