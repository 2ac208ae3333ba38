package dev.failpath.terraform.config;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The version of a registry module, such as {@code 1.4.0} or {@code 2.0.0-rc1}.
 *
 * @param numbers as many as were written, which matters to {@code ~>}
 */
record ModuleVersion(List<Long> numbers, String prerelease) {
    private static final Pattern VERSION =
            Pattern.compile("v?(\\d{1,18}+(?:\\.\\d{1,18}+){0,8}+)(?:-?([\\w.~-]+))?(?:\\+[\\w.~-]+)?");
    private static final Pattern CONDITION = Pattern.compile("(!=|>=|<=|~>|[=<>]?)\\s*+(\\S+)");

    static Optional<ModuleVersion> parse(String text) {
        Matcher version = VERSION.matcher(text);
        return version.matches()
                ? Optional.of(new ModuleVersion(
                        Stream.of(version.group(1).split("\\.", -1))
                                .map(Long::valueOf)
                                .toList(),
                        Objects.toString(version.group(2), "")))
                : Optional.empty();
    }

    /** Whether the version meets a constraint such as {@code ~> 1.2, != 1.3.1}. None meets a faulty constraint. */
    boolean meets(String constraint) {
        return Stream.of(constraint.split(",", -1)).allMatch(text -> {
            Matcher condition = CONDITION.matcher(text.strip());
            return condition.matches()
                    && parse(condition.group(2))
                            .filter(bound -> meets(condition.group(1), bound))
                            .isPresent();
        });
    }

    private boolean meets(String operator, ModuleVersion bound) {
        int byNumbers = compareNumbers(bound, Math.max(numbers.size(), bound.numbers.size()));
        int order = byNumbers != 0 ? byNumbers : comparePrereleases(prerelease, bound.prerelease);
        // A range holds a prerelease only if its bound is a prerelease of the same version.
        boolean isComparable = prerelease.isEmpty() || (!bound.prerelease.isEmpty() && byNumbers == 0);
        return switch (operator) {
            case "!=" -> order != 0;
            case ">" -> isComparable && order > 0;
            case ">=" -> isComparable && order >= 0;
            case "<" -> isComparable && order < 0;
            case "<=" -> isComparable && order <= 0;
            case "~>" ->
                isComparable
                        && prerelease.isEmpty() == bound.prerelease.isEmpty()
                        && order >= 0
                        && compareNumbers(bound, bound.numbers.size() - 1) == 0;
            default -> order == 0;
        };
    }

    private int compareNumbers(ModuleVersion other, int count) {
        return IntStream.range(0, count)
                .map(i -> Long.compare(number(i), other.number(i)))
                .filter(order -> order != 0)
                .findFirst()
                .orElse(0);
    }

    private long number(int index) {
        return index < numbers.size() ? numbers.get(index) : 0;
    }

    /** A release comes after its prereleases, and {@code rc.10} after {@code rc.9}. */
    private static int comparePrereleases(String one, String other) {
        if (one.isEmpty() || other.isEmpty()) {
            return Boolean.compare(one.isEmpty(), other.isEmpty());
        }
        return Arrays.compare(
                one.split("\\.", -1),
                other.split("\\.", -1),
                Comparator.comparingInt((String part) -> part.matches("\\d+") ? part.length() : Integer.MAX_VALUE)
                        .thenComparing(Comparator.naturalOrder()));
    }
}
