package dev.failpath.eval.value;

import java.math.BigDecimal;
import java.util.List;
import java.util.Set;

/** An unknown condition, as a formula over tests of unknown values. The tested values are called its subjects. */
public sealed interface Condition {
    /**
     * Identifies an unknown value that is tested.
     *
     * @param name the value as {@link Values#show} writes it
     * @param localNames tell {@code each.value} in a module from {@code each.value} in its caller
     */
    record Subject(String name, Set<ModuleLocalName> localNames) {
        public static Subject of(Value value) {
            return new Subject(Values.show(value), ModuleLocalName.allIn(value));
        }
    }

    record Not(Condition operand) implements Condition {}

    /** True if any operand is true. {@code a && b} is held as {@code !(!a || !b)}. */
    record Any(List<Condition> operands) implements Condition {}

    sealed interface Test extends Condition {
        Subject subject();
    }

    /**
     * The subject equals a literal, which is written as by {@link Values#show}. A bare {@code var.on} is the test that
     * it equals {@code true}.
     */
    record Equals(Subject subject, String literal) implements Test {}

    /**
     * The subject, or its length, compared with a number.
     *
     * @param sign -1 for {@code <}, 0 for {@code ==} and 1 for {@code >}
     */
    record Compares(Subject subject, boolean isLength, int sign, BigDecimal bound) implements Test {}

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
