package dev.failpath.terraform.provision;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Lazy;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Evaluates single arguments of a module's provisioners at each of its places, with unknown conditions left unknown. */
public final class StepArguments {
    private final Supplier<List<ModuleScope>> scopes;

    /** The value of an argument at one place of its module. */
    public record Evaluated(Text text, Span written, ModuleScope scope) {}

    public StepArguments(List<ModuleNode> nodes) {
        this.scopes = new Lazy<>(() -> nodes.stream()
                .flatMap(node -> ModuleScope.of(node.chain(), Assumption.NONE, unused -> {}).stream()
                        .limit(1))
                .toList());
    }

    public List<ModuleScope> scopes() {
        return scopes.get();
    }

    /** Returns the values of a provisioner's argument. Each item of a list is one. */
    public List<Evaluated> of(ProvisionerHost host, String name) {
        Attribute argument = host.provisioner().argument(name);
        return valuesOf(host, argument == null ? null : argument.value());
    }

    public List<Evaluated> ofConnection(ProvisionerHost host, String name) {
        return valuesOf(host, host.resource().connectionArgument(host.provisioner(), name));
    }

    private List<Evaluated> valuesOf(ProvisionerHost host, @Nullable Expr written) {
        if (written instanceof Expr.Tuple list) {
            return list.items().stream()
                    .flatMap(item -> valuesOf(host, item).stream())
                    .toList();
        }
        List<Evaluated> values = new ArrayList<>();
        for (ModuleScope scope : written == null ? List.<ModuleScope>of() : scopes()) {
            Expr expression = Objects.requireNonNull(written);
            Value value = Evaluator.evaluate(
                    expression,
                    InstanceScope.symbolic(scope)
                            .withSelf(host.resource(), host.provisioner().atDestroy()));
            for (Value item : value instanceof Value.Seq list ? list.items() : List.of(value)) {
                if (item instanceof Value.Str || item instanceof Value.Unknown) {
                    values.add(new Evaluated(Values.toText(item, expression.span()), expression.span(), scope));
                }
            }
        }
        return values;
    }
}
