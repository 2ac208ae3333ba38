package dev.failpath.eval.value;

import java.math.BigDecimal;
import java.util.List;

/** An unknown condition as a formula over tests of unknown values, which are its subjects. */
public sealed interface Condition {
    record Not(Condition operand) implements Condition {}

    /** True if any operand is. {@code a && b} is {@code !(!a || !b)}. */
    record Any(List<Condition> operands) implements Condition {}

    sealed interface Test extends Condition {
        String subject();
    }

    /** The literal is written as by {@link Values#show}. A bare {@code var.on} equals {@code true}. */
    record Equals(String subject, String literal) implements Test {}

    /**
     * The subject, or its length, compared with a number.
     *
     * @param sign -1 for {@code <}, 0 for {@code ==} and 1 for {@code >}
     */
    record Compares(String subject, boolean isLength, int sign, BigDecimal bound) implements Test {}

    default void addTestsTo(List<Test> tests) {
        if (this instanceof Test test) {
            tests.add(test);
        } else if (this instanceof Not not) {
            not.operand().addTestsTo(tests);
        } else {
            ((Any) this).operands().forEach(operand -> operand.addTestsTo(tests));
        }
    }
}
