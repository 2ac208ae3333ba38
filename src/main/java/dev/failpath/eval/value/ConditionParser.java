package dev.failpath.eval.value;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Reads a {@link Condition} from the name that {@link Operators} gives an unknown, such as {@code ((var.os == "a") &&
 * !var.slim)}. A part that has no such form is a subject of its own.
 */
public final class ConditionParser {
    private static final List<String> OPERATORS = List.of("||", "&&", "==", "<=", ">=", "<", ">");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final String TRUE = "true";

    private ConditionParser() {}

    public static Condition parse(String name) {
        if (name.startsWith("!")) {
            return new Condition.Not(parse(name.substring(1)));
        }
        if (name.equals(TRUE) || name.equals("false")) {
            Condition never = new Condition.Any(List.of());
            return name.equals(TRUE) ? new Condition.Not(never) : never;
        }
        for (String operator : OPERATORS) {
            List<String> operands = partsOf(name, "(", " " + operator + " ");
            if (operands.size() == 2) {
                return binary(operands.get(0), operator, operands.get(1));
            }
        }
        List<String> arguments = partsOf(name, "contains(", ", ");
        List<String> items = arguments.size() == 2 ? partsOf(arguments.get(0), "[", ", ") : List.of();
        return items.isEmpty()
                ? new Condition.Equals(name, TRUE)
                : new Condition.Any(items.stream()
                        .map(item -> equality(arguments.get(1), item))
                        .toList());
    }

    private static Condition binary(String left, String operator, String right) {
        return switch (operator) {
            case "||" -> new Condition.Any(List.of(parse(left), parse(right)));
            case "&&" ->
                new Condition.Not(
                        new Condition.Any(List.of(new Condition.Not(parse(left)), new Condition.Not(parse(right)))));
            case "==" -> equality(left, right);
            case "<" -> less(left, right);
            case ">" -> less(right, left);
            case "<=" -> new Condition.Not(less(right, left));
            default -> new Condition.Not(less(left, right));
        };
    }

    private static Condition equality(String one, String other) {
        boolean isSwapped = isLiteral(one) || (!isLiteral(other) && one.compareTo(other) > 0);
        String subject = isSwapped ? other : one;
        String value = isSwapped ? one : other;
        if (!isLiteral(value) || isLiteral(subject)) {
            return new Condition.Equals("(" + subject + " == " + value + ")", TRUE);
        }
        return switch (value) {
            case TRUE, "\"true\"" -> parse(subject);
            case "false" -> new Condition.Not(parse(subject));
            case "\"\"" -> new Condition.Compares(subject, true, 0, BigDecimal.ZERO);
            default -> isNumber(value) ? comparison(subject, 0, value) : new Condition.Equals(subject, value);
        };
    }

    private static Condition less(String smaller, String larger) {
        if (isNumber(larger)) {
            return comparison(smaller, -1, larger);
        }
        return isNumber(smaller)
                ? comparison(larger, 1, smaller)
                : new Condition.Equals("(" + smaller + " < " + larger + ")", TRUE);
    }

    private static Condition comparison(String subject, int sign, String bound) {
        List<String> measured = partsOf(subject, "length(", ", ");
        boolean isLength = measured.size() == 1;
        return new Condition.Compares(isLength ? measured.get(0) : subject, isLength, sign, new BigDecimal(bound));
    }

    private static boolean isLiteral(String shown) {
        return shown.equals(TRUE)
                || shown.equals("false")
                || shown.equals("null")
                || isNumber(shown)
                || (shown.startsWith("\"") && shown.endsWith("\"") && !shown.contains("${"));
    }

    private static boolean isNumber(String shown) {
        return NUMBER.matcher(shown).matches();
    }

    /** What stands between the opening and its closing bracket, split at the top level. Empty if that is not all of it. */
    private static List<String> partsOf(String text, String opening, String separator) {
        if (!text.startsWith(opening)) {
            return List.of();
        }
        List<String> parts = new ArrayList<>();
        int start = opening.length();
        int depth = 0;
        boolean isQuoted = false;
        int at = start;
        while (at < text.length()) {
            char next = text.charAt(at);
            if (next == '"') {
                isQuoted = !isQuoted;
            } else if (isQuoted) {
                at += next == '\\' ? 1 : 0;
            } else if ("([{".indexOf(next) >= 0) {
                depth++;
            } else if (")]}".indexOf(next) >= 0 && --depth < 0) {
                parts.add(text.substring(start, at));
                return at == text.length() - 1 ? parts : List.of();
            } else if (depth == 0 && at >= start && text.startsWith(separator, at)) {
                parts.add(text.substring(start, at));
                start = at + separator.length();
            }
            at++;
        }
        return List.of();
    }
}
