package dev.failpath.terragrunt;

import dev.failpath.eval.value.Value;
import dev.failpath.hcl.Block;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A labelled block, such as a hook, with the scope of the file that holds it. */
record NamedBlock(Block block, ConfigScope scope) {
    /** Returns the blocks of one type in {@code terraform}. A unit's block takes the place of an included one with its name, and its others come last. */
    static List<NamedBlock> merged(ConfigScope config, String type) {
        Map<String, NamedBlock> byName = new LinkedHashMap<>();
        for (ConfigScope layer : config.layers()) {
            Set<String> own = new HashSet<>();
            for (Block block : layer.terraformBlocks(type)) {
                NamedBlock named = new NamedBlock(block, layer);
                // Two blocks of one file may share a name, and both count.
                byName.put(own.add(named.name()) ? named.name() : named.name() + block.header(), named);
            }
        }
        return List.copyOf(byName.values());
    }

    String name() {
        return String.join(".", block.labels());
    }

    Value value(String argument) {
        return scope.value(block.body().value(argument));
    }

    List<String> strings(String argument) {
        return scope.strings(block.body().value(argument));
    }

    /** Whether an argument is known to be this boolean. */
    boolean isSet(String argument, boolean to) {
        return ConfigScope.known(value(argument))
                .filter(String.valueOf(to)::equals)
                .isPresent();
    }
}
