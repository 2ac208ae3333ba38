package dev.failpath.terraform.config;

import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The chain of module calls from a root to a module. It decides the module's variables and paths. */
public sealed interface CallChain {
    /** The deepest nesting of module calls that is followed. */
    int DEEPEST = 16;

    ModuleConfig module();

    default Root root() {
        return this instanceof Called called ? called.caller().root() : (Root) this;
    }

    /**
     * The folder of the module that is called at an address such as {@code module.app}: a local module, or else one that
     * is installed for the root of this chain.
     */
    default Optional<Path> calleeOf(String address) {
        return module().callsRemote(address)
                ? root().module()
                        .manifest()
                        .get()
                        .flatMap(manifest -> manifest.folderOf(
                                keyOf(address),
                                Objects.requireNonNull(module().declarations().get(address))))
                : module().calleeOf(address);
    }

    /** The key of one of the module's calls in the root's manifest: {@code app.vpc} for {@code module.vpc} in {@code module.app}. */
    default String keyOf(String address) {
        String name = address.substring("module.".length());
        return this instanceof Called called ? called.caller().keyOf(called.address()) + "." + name : name;
    }

    /** Whether the chain leads through a remote call, so that its module is an installed copy. */
    default boolean isInstalled() {
        return this instanceof Called called
                && (called.caller().module().callsRemote(called.address())
                        || called.caller().isInstalled());
    }

    /** A module that is applied directly, with these inputs from variable files and the command line. */
    record Root(ModuleConfig module, Map<String, Expr> inputs) implements CallChain {}

    /** A module that its caller calls with the block at an address such as {@code module.app}. */
    record Called(ModuleConfig module, CallChain caller, String address) implements CallChain {
        public Body call() {
            return Objects.requireNonNull(caller.module().declarations().get(address));
        }
    }
}
