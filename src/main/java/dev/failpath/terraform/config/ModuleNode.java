package dev.failpath.terraform.config;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One module in the tree of calls under a root. A module that is called twice has two nodes. */
public final class ModuleNode {

    private final CallChain chain;
    private final @Nullable ModuleNode caller;
    private final Function<Path, ModuleConfig> modules;
    private final Map<String, Optional<ModuleNode>> callees = new HashMap<>();
    private final Map<String, Optional<Path>> calleeFolders = new HashMap<>();
    private final int depth;

    private ModuleNode(CallChain chain, @Nullable ModuleNode caller, Function<Path, ModuleConfig> modules) {
        this.chain = chain;
        this.caller = caller;
        this.modules = modules;
        this.depth = caller == null ? 0 : caller.depth + 1;
    }

    /** The node at the end of a chain of calls. Other modules are loaded only when a reference leads into them. */
    public static ModuleNode of(CallChain chain, Function<Path, ModuleConfig> modules) {
        return allOf(List.of(chain), modules).get(0);
    }

    /**
     * The nodes at the ends of several chains. Chains with a caller in common share the caller's node, so its part of
     * the graph is walked once.
     */
    public static List<ModuleNode> allOf(List<CallChain> chains, Function<Path, ModuleConfig> modules) {
        IdentityHashMap<CallChain, ModuleNode> known = new IdentityHashMap<>();
        return chains.stream().map(chain -> of(chain, modules, known)).toList();
    }

    private static ModuleNode of(
            CallChain chain, Function<Path, ModuleConfig> modules, IdentityHashMap<CallChain, ModuleNode> known) {
        ModuleNode node = known.get(chain);
        if (node == null) {
            ModuleNode caller = chain instanceof CallChain.Called called ? of(called.caller(), modules, known) : null;
            node = new ModuleNode(chain, caller, modules);
            if (caller != null) {
                caller.callees.put(node.address(), Optional.of(node));
            }
            known.put(chain, node);
        }
        return node;
    }

    public CallChain chain() {
        return chain;
    }

    public ModuleConfig module() {
        return chain.module();
    }

    /** The start of every address in this module, without instance keys: {@code module.app.}, or empty for a root. */
    public String prefix() {
        return caller == null ? "" : caller.prefix() + address() + ".";
    }

    /** The address of this module's call within its caller, such as {@code module.app}. Empty for a root. */
    public String address() {
        return chain instanceof CallChain.Called called ? called.address() : "";
    }

    public @Nullable ModuleNode caller() {
        return caller;
    }

    /**
     * The node of the module that is called at an address. Empty if the address is no call of a local or an installed
     * module.
     */
    public Optional<ModuleNode> callee(String address) {
        if (AddressKind.of(address) != AddressKind.MODULE) {
            return Optional.empty();
        }
        return callees.computeIfAbsent(
                address,
                unused -> calleeFolder(address)
                        .filter(folder -> depth < CallChain.DEEPEST)
                        .map(folder -> new ModuleNode(
                                new CallChain.Called(modules.apply(folder), chain, address), this, modules)));
    }

    /** The folder of the module that is called at an address. Asking does not load the module. */
    public Optional<Path> calleeFolder(String address) {
        return calleeFolders.computeIfAbsent(address, chain::calleeOf);
    }
}
