package dev.failpath.terraform.scope;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Choices;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import java.util.List;

/**
 * The conditions that switch a block on. Under {@code count = var.ha ? 3 : 0}, a script never takes the branch for
 * {@code !var.ha}.
 */
public final class EnablingConditions {
    private EnablingConditions() {}

    /** Restricts the current variant so that the block, and each module call above it, has instances. */
    public static void require(Body block, ModuleScope module, Choices choices) {
        ModuleScope.Call call = module.call();
        if (call != null) {
            require(call.block(), call.caller(), choices);
        }
        for (String name : List.of("count", "for_each")) {
            if (block.value(name) instanceof Expr.Conditional choice
                    && isEmpty(choice.whenTrue()) != isEmpty(choice.whenFalse())) {
                Value condition = Evaluator.evaluate(choice.condition(), module);
                if (!Values.isKnown(condition)) {
                    choices.require(condition, isEmpty(choice.whenFalse()));
                }
            }
        }
    }

    private static boolean isEmpty(Expr instances) {
        return (instances instanceof Expr.NumberLiteral number && number.value().signum() == 0)
                || (instances instanceof Expr.Tuple tuple && tuple.items().isEmpty())
                || (instances instanceof Expr.ObjectLiteral object
                        && object.entries().isEmpty())
                || (instances instanceof Expr.Call call
                        && call.function().equals("toset")
                        && call.arguments().stream().allMatch(EnablingConditions::isEmpty));
    }
}
