package dev.failpath.terraform.config;

import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import java.util.Map;
import java.util.Objects;

/** The chain of module calls from a root to a module. It decides the module's variables and paths. */
public sealed interface CallChain {
    /** The deepest nesting of module calls that is followed. */
    int DEEPEST = 16;

    ModuleConfig module();

    /** A module that is applied directly, with these inputs from variable files and the command line. */
    record Root(ModuleConfig module, Map<String, Expr> inputs) implements CallChain {}

    /** A module that its caller calls with the block at an address such as {@code module.app}. */
    record Called(ModuleConfig module, CallChain caller, String address) implements CallChain {
        public Body call() {
            return Objects.requireNonNull(caller.module().declarations().get(address));
        }
    }
}
