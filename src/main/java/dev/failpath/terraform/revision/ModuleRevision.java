package dev.failpath.terraform.revision;

import dev.failpath.eval.variant.Assumption;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.MovedBlock;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.scope.InstanceKey;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Compares a module with the same folder at an earlier revision.
 *
 * @param earlierModules loads any folder as it was at that revision
 * @param earlierInputs each set of values that the module may have been applied with at that revision, as a root
 * @param callChains the ways in which the module is used now
 */
public record ModuleRevision(
        ModuleConfig earlier,
        ModuleConfig current,
        Function<Path, ModuleConfig> earlierModules,
        Supplier<List<Map<String, Expr>>> earlierInputs,
        List<CallChain> callChains) {

    /** A resource with a cleanup that has left the configuration, alone or with the module call that made it. */
    public record DroppedResource(String address, String deletedBlock) {}

    public List<DroppedResource> dropped() {
        List<DroppedResource> dropped = new ArrayList<>();
        for (String block : earlier.declarations().keySet()) {
            if (!current.declarations().containsKey(block)) {
                cleanupsOf(earlier, block, 0).stream()
                        .filter(address -> !isMovedOrRemoved(address))
                        .forEach(address -> dropped.add(new DroppedResource(address, block)));
            }
        }
        return dropped;
    }

    /** The resources with a cleanup that one block makes. A block with no instances has been destroyed already. */
    private List<String> cleanupsOf(ModuleConfig module, String address, int depth) {
        Body body = module.declarations().get(address);
        if (body == null || depth > CallChain.DEEPEST || hasNoInstances(body, module, depth == 0)) {
            return List.of();
        }
        return module.calleeOf(address)
                .map(earlierModules)
                .map(callee -> callee.declarations().keySet().stream()
                        .flatMap(inner -> cleanupsOf(callee, inner, depth + 1).stream())
                        .map(inner -> address + "." + inner)
                        .toList())
                .orElse(
                        declared(module, address)
                                        .filter(ModuleRevision::runsCleanup)
                                        .isPresent()
                                ? List.of(address)
                                : List.of());
    }

    /**
     * Whether the resource runs a cleanup. With {@code destroy = false} it never does, so no cleanup can be lost or
     * meet an old object.
     */
    static boolean runsCleanup(Resource resource) {
        return resource.hasDestroyProvisioner() && Lifecycle.of(resource.body()).skipDestroy() == null;
    }

    /**
     * Whether a block had no instances at the earlier revision. The values of variables are known only for a root
     * module.
     */
    boolean hasNoInstances(Body block, ModuleConfig module, boolean isThisModule) {
        if (!InstanceScope.isRepeated(block)) {
            return false;
        }
        Stream<ModuleScope> scopes = isThisModule && callChains.get(0) instanceof CallChain.Root
                ? earlierInputs.get().stream()
                        .flatMap(inputs ->
                                ModuleScope.of(new CallChain.Root(module, inputs), Assumption.NONE, path -> {})
                                        .stream())
                : Stream.of(ModuleScope.forAnyInput(module));
        return scopes.allMatch(scope -> InstanceKey.allOf(block, scope).isEmpty());
    }

    private boolean isMovedOrRemoved(String address) {
        return callChains.stream().allMatch(chain -> isMovedOrRemoved(address, chain));
    }

    /**
     * Whether, in every use of the module, a {@code moved} or {@code removed} block in the module or a caller covers
     * the address. Forgetting an object on purpose counts.
     */
    private static boolean isMovedOrRemoved(String address, CallChain chain) {
        ModuleConfig module = chain.module();
        boolean isMoved = MovedBlock.allIn(module).stream()
                .anyMatch(move -> covers(withoutKeys(move.from()), address)
                        && isDeclaredOrMovedOn(withoutKeys(move.to()), module));
        boolean isRemoved = module.resources().stream()
                .anyMatch(block -> block.isRemoved()
                        && covers(block.address(), address)
                        && (block.hasDestroyProvisioner()
                                || Lifecycle.of(block.body()).forgets(Engine.TERRAFORM)));
        return isMoved
                || isRemoved
                || (chain instanceof CallChain.Called called
                        && isMovedOrRemoved(called.address() + "." + address, called.caller()));
    }

    /**
     * Whether a block declares the target of a move, or moves it further. An object that is moved to an address with no
     * block is destroyed all the same.
     */
    private static boolean isDeclaredOrMovedOn(String address, ModuleConfig module) {
        return Stream.of(
                        module.declarations().keySet().stream(),
                        module.resources().stream().map(Resource::address),
                        MovedBlock.allIn(module).stream().map(move -> withoutKeys(move.from())))
                .flatMap(Function.identity())
                .anyMatch(block -> covers(block, address));
    }

    static Optional<Resource> declared(ModuleConfig module, String address) {
        return module.resources().stream()
                .filter(resource -> !resource.isRemoved() && resource.address().equals(address))
                .findFirst();
    }

    private static boolean covers(String outer, String address) {
        return (address + ".").startsWith(outer + ".");
    }

    static String withoutKeys(String address) {
        return address.replaceAll("\\[(\\d+|\"(\\\\.|[^\"\\\\])*\")]", "");
    }

    /**
     * The span for a finding on a deleted block: the start of its file or, if that is gone, of another file of the
     * module.
     */
    public Span spanFor(String deletedBlock) {
        Path then = earlier.topLevel().stream()
                .filter(block -> deletedBlock.equals(
                        (block.type().equals("module") ? "module." : "") + String.join(".", block.labels())))
                .map(block -> block.header().file().path())
                .findFirst()
                .orElse(current.folder());
        Path now = current.files().contains(then) || current.files().isEmpty()
                ? then
                : current.files().get(0);
        return new SourceFile(now, "").whole();
    }
}
