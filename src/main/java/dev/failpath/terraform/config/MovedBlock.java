package dev.failpath.terraform.config;

import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@code moved} block. Both addresses are relative to the block's module. */
public record MovedBlock(String from, String to) {
    public static List<MovedBlock> allIn(ModuleConfig module) {
        return module.topLevel().stream()
                .filter(block -> block.type().equals("moved"))
                .map(block -> new MovedBlock(
                        addressIn(block.body().value("from")),
                        addressIn(block.body().value("to"))))
                .filter(move -> !move.from.isEmpty() && !move.to.isEmpty())
                .toList();
    }

    private static String addressIn(@Nullable Expr value) {
        return value == null || Reference.in(value).isEmpty()
                ? ""
                : Reference.in(value).get(0).address();
    }

    /**
     * Returns where the block moves an instance, whose address is relative to the block's module. Without a key at the
     * end of either address, all instances move and keep their keys. With one, as in {@code a.b} to {@code a.b[0]}, only
     * the instance that is named moves.
     */
    public Optional<String> destinationOf(String address) {
        if (!address.startsWith(from)) {
            return Optional.empty();
        }
        String rest = address.substring(from.length());
        boolean isMoved = rest.isEmpty() || rest.startsWith(".") || (rest.startsWith("[") && !isKeyed());
        return isMoved ? Optional.of(to + rest) : Optional.empty();
    }

    /** Whether the block moves one instance, and leaves the others of its resource or module call where they are. */
    public boolean isKeyed() {
        return from.endsWith("]") || to.endsWith("]");
    }
}
