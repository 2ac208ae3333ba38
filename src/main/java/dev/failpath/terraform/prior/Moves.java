package dev.failpath.terraform.prior;

import dev.failpath.hcl.Body;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.MovedBlock;
import dev.failpath.terraform.plan.ObjectAddress;
import dev.failpath.terraform.scope.InstanceScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out where the {@code moved} blocks under a root take an object, and the moves that Terraform makes by itself. */
public final class Moves {
    private final ModuleNode root;
    private final Map<Path, List<MovedBlock>> blocks = new HashMap<>();

    public Moves(ModuleNode root) {
        this.root = root;
    }

    public ObjectAddress destinationOf(ObjectAddress start) {
        // Terraform rejects a cycle of moves; here it ends where it began.
        Set<ObjectAddress> seen = new HashSet<>();
        Set<MovedBlock> used = new HashSet<>();
        ObjectAddress address = start;
        while (seen.add(address)) {
            address = nextMove(address, used).orElse(address);
        }
        return address;
    }

    private Optional<ObjectAddress> nextMove(ObjectAddress address, Set<MovedBlock> used) {
        List<ObjectAddress> steps = new ArrayList<>(address.calls());
        steps.add(address);
        ModuleNode node = root;
        for (int i = 0; i < steps.size() && node != null; i++) {
            ObjectAddress step = steps.get(i);
            String relative = address.toString().substring(step.module().length());
            for (MovedBlock block : blocksOf(node.module())) {
                Optional<String> target = block.destinationOf(relative);
                if (target.isPresent() && used.add(new MovedBlock(step.module() + block.from(), block.to()))) {
                    return ObjectAddress.parse(step.module() + target.get());
                }
            }
            Optional<String> implied = impliedMove(step, node.module()).flatMap(block -> block.destinationOf(relative));
            if (implied.isPresent()) {
                return ObjectAddress.parse(step.module() + implied.get());
            }
            node = node.callee(step.resource()).orElse(null);
        }
        return Optional.empty();
    }

    /**
     * A resource that gains or loses {@code count} moves to or from {@code [0]}, unless a {@code moved} block names it.
     * Only OpenTofu does the same for a module call.
     */
    private Optional<MovedBlock> impliedMove(ObjectAddress step, ModuleConfig module) {
        String block = step.resource();
        Body body = module.declarations().get(block);
        if (body == null
                || (AddressKind.of(block) == AddressKind.MODULE && module.engine() != Engine.OPENTOFU)
                || blocksOf(module).stream()
                        .flatMap(move -> Stream.of(move.from(), move.to()))
                        .anyMatch(named -> named.equals(block) || named.startsWith(block + "["))) {
            return Optional.empty();
        }
        if (body.attribute("count") != null) {
            return Optional.of(new MovedBlock(block, block + "[0]"));
        }
        return InstanceScope.isRepeated(body) ? Optional.empty() : Optional.of(new MovedBlock(block + "[0]", block));
    }

    private List<MovedBlock> blocksOf(ModuleConfig module) {
        return blocks.computeIfAbsent(module.folder(), unused -> MovedBlock.allIn(module));
    }
}
