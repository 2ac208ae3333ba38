package dev.failpath.simulate;

import dev.failpath.terraform.scope.InstanceKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads the addresses of instances, in which the key {@code [*]} stands for a key that the files do not give. */
public final class Addresses {
    /** A name, or a key with its brackets. A string key may hold any character, as in {@code ["a.b[*]"]}. */
    private static final Pattern SEGMENT = Pattern.compile("\\[\"(?:[^\"\\\\]++|\\\\.)*+\"]|\\[[^\\]]*+]|[^.\\[]++");

    private Addresses() {}

    /** Splits {@code module.a["x"].t.b[0]} into {@code module}, {@code a}, {@code ["x"]}, {@code t}, {@code b} and {@code [0]}. */
    public static List<String> segmentsOf(String address) {
        return SEGMENT.matcher(address).results().map(MatchResult::group).toList();
    }

    public static String join(List<String> segments) {
        StringBuilder address = new StringBuilder();
        segments.forEach(segment ->
                address.append(address.isEmpty() || isKey(segment) ? "" : ".").append(segment));
        return address.toString();
    }

    public static boolean isSymbolic(String address) {
        return segmentsOf(address).contains(InstanceKey.SYMBOLIC);
    }

    /** Whether a name stands for an instance. For a symbolic key, the name may have any key, or none. */
    public static boolean names(String name, String instance) {
        List<String> written = segmentsOf(name);
        int next = 0;
        for (String segment : segmentsOf(instance)) {
            String own = next < written.size() ? written.get(next) : "";
            if (segment.equals(InstanceKey.SYMBOLIC)) {
                next += isKey(own) ? 1 : 0;
            } else if (segment.equals(own)) {
                next++;
            } else {
                return false;
            }
        }
        return next == written.size();
    }

    /** Returns an instance's address with the keys that a name of it gives in place of the symbolic ones. */
    public static String withKeysOf(String name, String instance) {
        if (!names(name, instance)) {
            return instance;
        }
        Deque<String> written = new ArrayDeque<>(segmentsOf(name));
        List<String> filled = new ArrayList<>();
        for (String segment : segmentsOf(instance)) {
            boolean isLeftOut = isKey(segment) && (written.isEmpty() || !isKey(written.getFirst()));
            String own = isLeftOut ? segment : written.removeFirst();
            filled.add(own.matches("(?s)\\[(\\d+|\".*\")]") ? own : segment);
        }
        return join(filled);
    }

    /** Whether {@code -target} with this address takes in an instance, which may be symbolic. */
    public static boolean isWithin(String instance, String target) {
        Deque<String> wanted = new ArrayDeque<>(segmentsOf(target));
        for (String segment : segmentsOf(instance)) {
            if (wanted.isEmpty()) {
                return true;
            }
            if (isKey(segment) && !isKey(wanted.getFirst())) {
                continue;
            }
            if (!wanted.removeFirst().equals(segment) && !segment.equals(InstanceKey.SYMBOLIC)) {
                return false;
            }
        }
        return wanted.isEmpty();
    }

    public static String withoutKeys(String address) {
        return join(
                segmentsOf(address).stream().filter(segment -> !isKey(segment)).toList());
    }

    private static boolean isKey(String segment) {
        return segment.startsWith("[");
    }
}
