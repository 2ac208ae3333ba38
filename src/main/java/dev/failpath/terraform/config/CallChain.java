package dev.failpath.terraform.config;

import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import java.util.Map;
import java.util.Objects;

/** One way in which a module is used, which decides its variables and its paths. */
public sealed interface CallChain {
    /** Module calls within each other. */
    int DEEPEST = 16;

    ModuleConfig module();

    /** Applied directly, with these values from variable files and the command line. */
    record Root(ModuleConfig module, Map<String, Expr> inputs) implements CallChain {}

    /** The call is the block at an address such as {@code module.app} in the caller. */
    record Called(ModuleConfig module, CallChain caller, String address) implements CallChain {
        public Body call() {
            return Objects.requireNonNull(caller.module().declarations().get(address));
        }
    }
}
