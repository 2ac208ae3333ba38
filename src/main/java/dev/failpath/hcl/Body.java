package dev.failpath.hcl;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The contents of a file or a block, in written order. */
public record Body(List<Attribute> attributes, List<Block> blocks) {
    public @Nullable Attribute attribute(String name) {
        for (Attribute attribute : attributes) {
            if (attribute.name().equals(name)) {
                return attribute;
            }
        }
        return null;
    }

    public @Nullable Expr value(String name) {
        Attribute attribute = attribute(name);
        return attribute == null ? null : attribute.value();
    }

    /** Whether an argument is the given boolean, written bare or in quotes. */
    public boolean isSet(String flag, boolean to) {
        Expr value = value(flag);
        return value instanceof Expr.BoolLiteral bool
                ? bool.value() == to
                : Expr.keyword(value).equals(String.valueOf(to));
    }

    public List<Block> blocks(String type) {
        List<Block> found = new ArrayList<>();
        for (Block block : blocks) {
            if (block.type().equals(type)) {
                found.add(block);
            }
        }
        return found;
    }

    /** Returns the first block of a type, or null if there is none. */
    public @Nullable Block block(String type) {
        for (Block block : blocks) {
            if (block.type().equals(type)) {
                return block;
            }
        }
        return null;
    }
}
