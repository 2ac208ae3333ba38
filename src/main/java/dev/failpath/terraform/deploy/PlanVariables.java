package dev.failpath.terraform.deploy;

import dev.failpath.eval.TypeConstraints;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Span;
import dev.failpath.terraform.plan.PlanFile;
import dev.failpath.terraform.plan.StoredValue;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the values that a plan gives the root module's variables. */
final class PlanVariables {
    private PlanVariables() {}

    /**
     * Returns the values that the files do not give as well, converted to their types. An ephemeral variable is left
     * out, because a plan shows its default whatever was passed.
     */
    static Map<String, Value> of(PlanFile plan, ModuleScope fromFiles) {
        Map<String, Value> values = new HashMap<>();
        for (Block block : fromFiles.module().topLevel()) {
            String name = String.join(".", block.labels());
            Body declaration =
                    block.type().equals("variable") ? fromFiles.module().variable(name) : null;
            StoredValue stored = plan.variables().get(name);
            if (declaration == null
                    || stored == null
                    || declaration.isSet("ephemeral", true)
                    || (stored == StoredValue.Absent.NULL && declaration.isSet("nullable", false))) {
                continue;
            }
            Value written = ((Value.Namespace) fromFiles.root("var")).members().get(name, block.header());
            Value value = typed(stored, declaration.value("type"), fromFiles, block.header());
            if (!StoredValues.of(value, UnaryOperator.identity())
                    .equals(StoredValues.of(written, UnaryOperator.identity()))) {
                values.put(name, value);
            }
        }
        return values;
    }

    private static Value typed(StoredValue stored, @Nullable Expr type, ModuleScope scope, Span header) {
        try {
            Value value = StoredValues.ofVariable(stored, header);
            return type == null ? value : new TypeConstraints(scope).convert(value, type);
        } catch (EvalException tooLarge) {
            return Value.unknown("a stored value");
        }
    }
}
