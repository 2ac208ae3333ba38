package dev.failpath.terraform.userdata;

import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.variant.Choices;
import dev.failpath.hcl.Body;
import dev.failpath.source.Hole;
import dev.failpath.source.UnknownCause;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import dev.failpath.terraform.scope.VariantScopes;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Scopes in which the outputs of some module calls are evaluated, for user data that another module renders. Only the
 * calls that a whole script comes from are followed, since each costs the loading of its module.
 */
public final class OutputScopes {
    private final VariantScopes scopes;
    private final Consumer<Path> onRead;
    private final Set<String> calls;

    /** The calls are addresses such as {@code module.user_data}. */
    public OutputScopes(Choices choices, Consumer<Path> onRead, Set<String> calls) {
        this.scopes = new VariantScopes(choices, onRead);
        this.onRead = onRead;
        this.calls = calls;
    }

    public ModuleScope of(ModuleNode node) {
        for (ModuleNode each = node; each != null && !calls.isEmpty(); each = each.caller()) {
            ModuleNode caller = each;
            scopes.of(caller.chain()).withObjects(address -> outputsOf(caller, address));
        }
        return scopes.of(node.chain());
    }

    private @Nullable Value outputsOf(ModuleNode caller, String address) {
        Body call = calls.contains(address) ? caller.module().declarations().get(address) : null;
        ModuleNode callee = call == null || InstanceScope.isRepeated(call)
                ? null
                : caller.callee(address).orElse(null);
        if (callee == null) {
            return null;
        }
        callee.module().files().forEach(onRead);
        Hole unknown = new UnknownCause(UnknownCause.Kind.MODULE_OUTPUT, address).explaining(Hole.named(address));
        return new Value.Namespace(unknown, (name, at) -> {
            Body output = callee.module().declarations().get("output." + name);
            Hole hole = Unknowns.attribute(unknown, name);
            return output == null || output.isSet("sensitive", true)
                    ? new Value.Unknown(hole.withSensitive(output != null))
                    : scopes.of(caller.chain())
                            .memoized(hole.name(), () -> ModuleScope.valueOf(output.value("value"), of(callee)));
        });
    }
}
