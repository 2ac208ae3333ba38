package dev.failpath.hcl;

import java.util.Map;
import java.util.Set;

/**
 * The schema that JSON syntax needs: which keys of a body are blocks, and how its strings are read.
 *
 * @param labels how many levels of keys are labels, before the body starts
 * @param templates whether strings are templates; if not, they are plain text
 * @param bareExpressions the arguments whose string holds an expression, such as a type or an address
 */
public record BlockShape(int labels, boolean templates, Set<String> bareExpressions, Map<String, BlockShape> blocks) {
    /** The shape of a variable file: constant values, and no blocks. */
    public static final BlockShape CONSTANTS = new BlockShape(0, false, Set.of(), Map.of());

    public static BlockShape of(int labels, Map<String, BlockShape> blocks) {
        return new BlockShape(labels, true, Set.of(), blocks);
    }
}
