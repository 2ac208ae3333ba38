package dev.failpath.hcl;

import java.util.Map;
import java.util.Set;

/**
 * What JSON cannot say by itself: which keys of a body are blocks, and what its strings are.
 *
 * @param labels how many levels of keys are labels, before the body starts
 * @param templates whether strings are templates; if not, they are plain text
 * @param bareExpressions the arguments whose string holds an expression, such as a type or an address
 */
public record BlockShape(int labels, boolean templates, Set<String> bareExpressions, Map<String, BlockShape> blocks) {
    /** Constant values and no blocks, as in a variable file. */
    public static final BlockShape CONSTANTS = new BlockShape(0, false, Set.of(), Map.of());

    public static BlockShape of(int labels, Map<String, BlockShape> blocks) {
        return new BlockShape(labels, true, Set.of(), blocks);
    }
}
