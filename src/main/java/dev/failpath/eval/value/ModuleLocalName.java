package dev.failpath.eval.value;

import dev.failpath.source.Hole;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Marks an unknown whose name means something else in the caller of its module, as {@code each.value} does. A condition
 * on the one says nothing of the other.
 *
 * @param depth how many calls lie between the root and the module
 */
public record ModuleLocalName(String name, int depth) implements Hole.Mark {
    public Value unknown() {
        return new Value.Unknown(new Hole(name, false, false, depth == 0 ? Set.of() : Set.of(this)));
    }

    /** The value as {@link Values#show} writes it, but with {@code module1.each.value} for {@code each.value} at depth 1. */
    public static String qualifiedIn(Value value) {
        String shown = Values.show(value);
        List<ModuleLocalName> names = Values.holes(List.of(value)).stream()
                .flatMap(hole -> hole.marks().stream())
                .filter(ModuleLocalName.class::isInstance)
                .map(ModuleLocalName.class::cast)
                .sorted(Comparator.comparing(ModuleLocalName::depth).reversed())
                .toList();
        for (ModuleLocalName each : names) {
            shown = shown.replaceAll(
                    "(?<![\\w.\"-])" + Pattern.quote(each.name) + "(?![\\w-])", "module" + each.depth + ".$0");
        }
        return shown;
    }
}
