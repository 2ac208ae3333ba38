package dev.failpath.terraform.order;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Text;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import dev.failpath.terraform.scope.ResourceAttributes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a resource, a data source, or another declaration that evaluates expressions.
 *
 * @param address the address from the root module, with instance keys
 * @param modules the address of each module instance from the root down to the block's own
 * @param isPresumed the instance is the second of an unknown number, or lies in such an instance of a module
 */
public record BlockInstance(
        DependencyGraph.Node node,
        Block block,
        String address,
        List<String> modules,
        boolean isPresumed,
        InstanceScope scope) {

    /** A resource's type, such as {@code local_file} or {@code data.local_file}. */
    String type() {
        return ResourceAttributes.typeOf(node.address());
    }

    /** The value of an expression, or null if that is no string. */
    @Nullable
    Text textOf(@Nullable Expr expression) {
        Value value = ModuleScope.valueOf(expression, scope);
        try {
            return expression != null && (value instanceof Value.Str || value instanceof Value.Unknown)
                    ? Values.toText(value, expression.span())
                    : null;
        } catch (EvalException wrongType) {
            return null;
        }
    }
}
