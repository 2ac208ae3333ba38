package dev.failpath.terraform.config;

import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import java.util.List;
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
}
