package dev.failpath.eval.value;

import java.math.BigDecimal;

/**
 * HCL's unary and binary operators. An unknown result of a comparison or a logical operator carries its {@link
 * Condition}.
 */
public final class Operators {
    private Operators() {}

    public static Value unary(String operator, Value operand) {
        if (operator.equals("-")) {
            return Values.isKnown(operand)
                    ? Arithmetic.apply("*", Values.toNum(operand), Value.Num.counted(BigDecimal.ONE.negate()))
                    : binary("-", Value.of(0), operand);
        }
        if (Values.isKnown(operand)) {
            return Value.of(!Values.toBool(operand));
        }
        return new Value.Unknown(Unknowns.negation(operand), Type.BOOL);
    }

    public static Value binary(String operator, Value left, Value right) {
        return switch (operator) {
            case "!=" -> unary("!", binary("==", left, right));
            case "==" -> {
                Equality equality = Equality.of(left, right);
                yield equality == Equality.UNKNOWN
                        ? unknown(operator, left, right)
                        : Value.of(equality == Equality.EQUAL);
            }
            case "&&", "||" -> logical(operator, left, right);
            default ->
                Values.isKnown(left) && Values.isKnown(right)
                        ? numeric(operator, Values.toNum(left), Values.toNum(right))
                        : unknown(operator, left, right);
        };
    }

    /** Whether this operand of {@code &&} or {@code ||} settles the result alone. */
    public static boolean decides(String operator, Value operand) {
        if (!Conversion.exists(operand.type(), Type.BOOL)) {
            throw EvalException.invalid("a bool is required");
        }
        return !(operand instanceof Value.Null)
                && Values.isKnown(operand)
                && Values.toBool(operand) == operator.equals("||");
    }

    /**
     * Evaluates {@code &&} or {@code ||}. A null operand gives an unknown: it is an error up to Terraform 1.11, and
     * later counts as false in some places.
     */
    private static Value logical(String operator, Value left, Value right) {
        boolean leftDecides = decides(operator, left);
        if (decides(operator, right) || leftDecides) {
            return Value.of(operator.equals("||"));
        }
        return Values.isKnown(left)
                        && Values.isKnown(right)
                        && !(left instanceof Value.Null || right instanceof Value.Null)
                ? Value.of(operator.equals("&&"))
                : unknown(operator, left, right);
    }

    private static Value unknown(String operator, Value left, Value right) {
        if ("+-*/%".contains(operator)) {
            return new Value.Unknown(Unknowns.operation(operator, left, right), Type.NUMBER);
        }
        ValueOrigin test = new ValueOrigin.Test(Conditions.of(operator, left, right));
        return new Value.Unknown(Unknowns.binary(operator, left, right, test), Type.BOOL);
    }

    private static Value numeric(String operator, Value.Num left, Value.Num right) {
        boolean printAlike = left.value().compareTo(right.value()) == 0;
        return switch (operator) {
            case "<" -> Value.of(Arithmetic.compare(left, right) < 0);
            case "<=" -> Value.of(printAlike || Arithmetic.compare(left, right) < 0);
            case ">" -> Value.of(Arithmetic.compare(left, right) > 0);
            case ">=" -> Value.of(printAlike || Arithmetic.compare(left, right) > 0);
            default -> Arithmetic.apply(operator, left, right);
        };
    }
}
