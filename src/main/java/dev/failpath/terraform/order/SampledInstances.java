package dev.failpath.terraform.order;

import dev.failpath.eval.value.ModuleLocalName;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.variant.Choices;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Hole;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.graph.DependencyGraph;
import dev.failpath.terraform.scope.EnablingConditions;
import dev.failpath.terraform.scope.InstanceKey;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Expands blocks into their first few instances, in one variant of one root module. Instances that collide do so among
 * the first few as well, so more would only cost time.
 */
final class SampledInstances {
    private static final int MOST_INSTANCES = 3;

    private final Choices choices;
    private final boolean enablesBlocks;
    private final Map<ModuleNode, List<Module>> modules = new HashMap<>();

    /** Marks {@code each} of an unknown collection, so that the keys of two collections do not seem to be equal. */
    record ElementOf(String collection) implements Hole.Mark {}

    private record Module(ModuleScope scope, List<String> prefixes, boolean isPresumed) {
        String prefix() {
            return prefixes.get(prefixes.size() - 1);
        }
    }

    private record Key(String suffix, Map<String, Value> names, boolean isPresumed) {}

    /** With {@code enablesBlocks}, a condition that is still open is decided so that its block has instances. */
    SampledInstances(Choices choices, boolean enablesBlocks) {
        this.enablesBlocks = enablesBlocks;
        this.choices = choices;
    }

    List<BlockInstance> of(DependencyGraph.Node node, Block block) {
        return instancesOf(node.moduleNode()).stream()
                .flatMap(module -> keysOf(block.body(), module).stream()
                        .map(key -> new BlockInstance(
                                node,
                                block,
                                module.prefix() + node.address() + key.suffix(),
                                module.prefixes(),
                                module.isPresumed() || key.isPresumed(),
                                new InstanceScope(module.scope(), key.names()))))
                .toList();
    }

    private List<Module> instancesOf(ModuleNode node) {
        List<Module> found = modules.get(node);
        if (found == null) {
            ModuleNode caller = node.caller();
            found = caller != null && node.chain() instanceof CallChain.Called called
                    ? instancesOf(caller).stream()
                            .flatMap(outer -> calledFrom(outer, called))
                            .limit(MOST_INSTANCES)
                            .toList()
                    : List.of(new Module(
                            ModuleScope.of(node.chain(), choices, path -> {}).get(0), List.of(""), false));
            modules.put(node, found);
        }
        return found;
    }

    private Stream<Module> calledFrom(Module outer, CallChain.Called called) {
        return keysOf(called.call(), outer).stream()
                .map(key -> new Module(
                        ModuleScope.calledBy(new InstanceScope(outer.scope(), key.names()), called),
                        Stream.concat(
                                        outer.prefixes().stream(),
                                        Stream.of(outer.prefix() + called.address() + key.suffix() + "."))
                                .toList(),
                        outer.isPresumed() || key.isPresumed()));
    }

    /** A block with an unknown number of instances gets two, since an author who tells them apart expects several. */
    private List<Key> keysOf(Body block, Module module) {
        if (enablesBlocks) {
            EnablingConditions.require(block, module.scope(), choices);
        }
        List<InstanceKey> keys = InstanceKey.allOf(block, module.scope());
        if (keys.size() != 1 || !keys.get(0).isSymbolic()) {
            return keys.stream()
                    .limit(MOST_INSTANCES)
                    .map(key -> new Key(key.suffix(), key.names(), false))
                    .toList();
        }
        Expr collection = block.value("for_each");
        return IntStream.range(0, 2)
                .mapToObj(index -> collection == null
                        ? new Key(
                                "[" + index + "]",
                                Map.of("count", Value.object(Map.of("index", Value.of(index)))),
                                index > 0)
                        : new Key(
                                index == 0 ? "[*]" : "[**]",
                                Map.of("each", element(collection, index, module)),
                                index > 0))
                .toList();
    }

    private static Value element(Expr collection, int index, Module module) {
        return new Value.Unknown(new Hole(
                index == 0 ? "each" : "another each",
                false,
                false,
                Set.of(
                        new ElementOf(collection.span().text()),
                        new ModuleLocalName("each", module.prefixes().size() - 1))));
    }
}
