package dev.failpath.eval.value;

import dev.failpath.source.Hole;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Marks an unknown whose name means something else in the caller of its module, as {@code each.value} does. A condition
 * on the module's value says nothing of the caller's value.
 *
 * @param depth how many calls lie between the root and the module
 */
public record ModuleLocalName(String name, int depth) implements Hole.Mark {
    public Hole hole() {
        return new Hole(name, false, false, depth == 0 ? Set.of() : Set.of(this));
    }

    /** The module-local names that a value was computed from. */
    static Set<ModuleLocalName> allIn(Value value) {
        Set<ModuleLocalName> names = new HashSet<>();
        for (Hole hole : Values.holes(List.of(value))) {
            for (Hole.Mark mark : hole.marks()) {
                if (mark instanceof ModuleLocalName name) {
                    names.add(name);
                }
            }
        }
        return names;
    }
}
