package dev.failpath.eval.value;

import dev.failpath.source.Hole;
import java.math.BigDecimal;
import java.util.List;

/**
 * Builds the {@link Condition} of an unknown bool. Tests that mean the same get one form, so that a variant cannot take
 * them both ways: {@code var.n >= 3} and {@code !(3 > var.n)} both become "not {@code var.n < 3}".
 */
public final class Conditions {
    private static final String TRUE = "true";

    private Conditions() {}

    /** The condition under which a value is true. A value whose origin shows no test is a subject of its own. */
    public static Condition of(Value value) {
        if (value instanceof Value.Bool bool) {
            Condition never = new Condition.Any(List.of());
            return bool.value() ? new Condition.Not(never) : never;
        }
        Hole.Origin origin = Unknowns.originOf(value);
        if (origin instanceof ValueOrigin.Test test) {
            return test.condition();
        }
        if (origin instanceof ValueOrigin.Negation negation) {
            return new Condition.Not(of(negation.operand()));
        }
        if (origin instanceof ValueOrigin.Call call
                && call.function().equals("contains")
                && call.arguments().size() == 2
                && call.arguments().get(0) instanceof Value.Seq list
                && !list.items().isEmpty()) {
            return new Condition.Any(list.items().stream()
                    .map(item -> equality(call.arguments().get(1), item))
                    .toList());
        }
        return new Condition.Equals(Condition.Subject.of(value), TRUE);
    }

    /** The condition of {@code left operator right}, for {@code &&}, {@code ||} and each comparison but {@code !=}. */
    static Condition of(String operator, Value left, Value right) {
        return switch (operator) {
            case "||" -> new Condition.Any(List.of(of(left), of(right)));
            case "&&" ->
                new Condition.Not(
                        new Condition.Any(List.of(new Condition.Not(of(left)), new Condition.Not(of(right)))));
            case "==" -> equality(left, right);
            case "<" -> less(left, right);
            case ">" -> less(right, left);
            case "<=" -> new Condition.Not(less(right, left));
            case ">=" -> new Condition.Not(less(left, right));
            default -> throw new IllegalArgumentException(operator);
        };
    }

    /** Puts a literal on the right, and two unknowns in a fixed order, so that {@code a == b} is {@code b == a}. */
    private static Condition equality(Value one, Value other) {
        boolean isSwapped =
                isLiteral(one) || (!isLiteral(other) && Values.show(one).compareTo(Values.show(other)) > 0);
        Value subject = isSwapped ? other : one;
        Value value = isSwapped ? one : other;
        if (!isLiteral(value) || isLiteral(subject)) {
            return opaque("==", subject, value);
        }
        if (value instanceof Value.Num number) {
            return comparison(subject, 0, number);
        }
        if (value instanceof Value.Bool bool) {
            return bool.value() ? of(subject) : new Condition.Not(of(subject));
        }
        if (Values.isEmptyString(value)) {
            return new Condition.Compares(Condition.Subject.of(subject), true, 0, BigDecimal.ZERO);
        }
        return value instanceof Value.Str string && string.text().chars().equals(TRUE)
                ? of(subject)
                : new Condition.Equals(Condition.Subject.of(subject), Values.show(value));
    }

    private static Condition less(Value smaller, Value larger) {
        if (larger instanceof Value.Num bound) {
            return comparison(smaller, -1, bound);
        }
        return smaller instanceof Value.Num bound ? comparison(larger, 1, bound) : opaque("<", smaller, larger);
    }

    private static Condition comparison(Value subject, int sign, Value.Num bound) {
        if (Unknowns.originOf(subject) instanceof ValueOrigin.Call call
                && call.function().equals("length")
                && call.arguments().size() == 1) {
            return new Condition.Compares(Condition.Subject.of(call.arguments().get(0)), true, sign, bound.value());
        }
        return new Condition.Compares(Condition.Subject.of(subject), false, sign, bound.value());
    }

    /** A comparison of two unknowns is a subject of its own, and says nothing of either operand. */
    private static Condition opaque(String operator, Value left, Value right) {
        return of(new Value.Unknown(Unknowns.binary(operator, left, right, new Hole.Input())));
    }

    private static boolean isLiteral(Value value) {
        return value instanceof Value.Null || (Values.isPrimitive(value) && Values.isKnown(value));
    }
}
