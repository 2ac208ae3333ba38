package dev.failpath.eval;

import dev.failpath.source.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** HCL's operators. The name of an unknown negation starts with {@code !}, so that a test and its opposite agree. */
final class Operators {
    /** About the 512 bits that Terraform computes with. */
    private static final MathContext PRECISION = new MathContext(154);

    private Operators() {}

    static Value unary(String operator, Value operand) {
        if (operator.equals("-")) {
            return binary("-", Value.of(0), operand);
        }
        if (Values.isKnown(operand)) {
            return Value.of(!Values.toBool(operand));
        }
        String name = Values.show(operand);
        return Values.unknownFrom(isNegation(operand) ? name.substring(1) : "!" + name, List.of(operand));
    }

    static boolean isNegation(Value unknown) {
        return Values.show(unknown).startsWith("!");
    }

    static Value binary(String operator, Value left, Value right) {
        if (operator.equals("!=")) {
            return unary("!", binary("==", left, right));
        }
        if (Values.isKnown(left) && Values.isKnown(right)) {
            return known(operator, left, right);
        }
        if (operator.equals("==") && (surelyDiffer(left, right) || surelyDiffer(right, left))) {
            return Value.of(false);
        }
        Value decisive = Value.of(operator.equals("||"));
        if ((operator.equals("||") || operator.equals("&&")) && (left.equals(decisive) || right.equals(decisive))) {
            return decisive;
        }
        return Values.unknownFrom(
                "(" + Values.show(left) + " " + operator + " " + Values.show(right) + ")", List.of(left, right));
    }

    /** A collection or a partly known string is not null, and a string with known characters is not empty. */
    private static boolean surelyDiffer(Value partial, Value other) {
        if (other instanceof Value.Null) {
            return !(partial instanceof Value.Unknown);
        }
        return other instanceof Value.Str empty && empty.text().isEmpty() && hasKnownCharacter(partial);
    }

    static boolean hasKnownCharacter(Value value) {
        return value instanceof Value.Str string
                && string.text().chars().chars().anyMatch(c -> c != Text.HOLE);
    }

    private static Value known(String operator, Value left, Value right) {
        return switch (operator) {
            case "==" -> Value.of(Values.show(left).equals(Values.show(right)));
            case "&&" -> Value.of(Values.toBool(left) && Values.toBool(right));
            case "||" -> Value.of(Values.toBool(left) || Values.toBool(right));
            default -> numeric(operator, Values.toNumber(left), Values.toNumber(right));
        };
    }

    private static Value numeric(String operator, BigDecimal left, BigDecimal right) {
        if (right.signum() == 0 && (operator.equals("/") || operator.equals("%"))) {
            throw EvalException.notKnown();
        }
        return switch (operator) {
            case "+" -> new Value.Num(left.add(right, PRECISION));
            case "-" -> new Value.Num(left.subtract(right, PRECISION));
            case "*" -> new Value.Num(left.multiply(right, PRECISION));
            case "/" -> new Value.Num(left.divide(right, PRECISION));
            case "%" -> new Value.Num(left.remainder(right));
            case "<" -> Value.of(left.compareTo(right) < 0);
            case "<=" -> Value.of(left.compareTo(right) <= 0);
            case ">" -> Value.of(left.compareTo(right) > 0);
            default -> Value.of(left.compareTo(right) >= 0);
        };
    }
}
