package dev.failpath.terraform.order;

import dev.failpath.eval.value.ModuleLocalName;
import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.ValueOrigin;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import dev.failpath.source.UnknownCause;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A value in a form that can be compared across instances. Unknowns of one name differ between the instances of a
 * module, as {@code random_id.cache.hex} does, so the form includes whose unknowns they are.
 *
 * @param owners the addresses of the instances, and the unknown collections, that the value's unknowns belong to
 */
record Identity(String shown, Set<String> owners) {
    static final Identity NONE = new Identity("", Set.of());

    /** Two such identities are equal only if the values are surely the same. */
    static Identity ofName(String shown, List<Hole> holes, BlockInstance instance) {
        Set<String> owners = ownersOf(holes, instance);
        if (holes.stream().anyMatch(hole -> depthOf(hole) < 0 && !isOfRoot(hole))) {
            owners.add(instance.modules().get(instance.modules().size() - 1));
        }
        owners.remove("");
        return new Identity(shown, owners);
    }

    /** Two such identities differ only if the values come from different sources. */
    static Identity ofContent(List<Text> parts, BlockInstance instance) {
        return new Identity(
                parts.stream().map(Text::show).collect(Collectors.joining(" ")),
                ownersOf(parts.stream().flatMap(part -> part.holes().stream()).toList(), instance));
    }

    /** Whether Terraform fills in the unknown. What a script finds out as it runs may differ between any two runs. */
    static boolean isFromConfiguration(Hole hole) {
        return !hole.varies()
                && !hole.isItem()
                && (depthOf(hole) >= 0 || UnknownCause.firstIn(List.of(hole)).isPresent());
    }

    static boolean readsSelf(Hole hole) {
        return hole.marks().containsAll(Unknowns.SELF.marks());
    }

    private static Set<String> ownersOf(List<Hole> holes, BlockInstance instance) {
        Set<String> owners = new HashSet<>();
        for (Hole hole : holes) {
            if (readsSelf(hole)) {
                owners.add(instance.address());
            }
            int depth = Math.min(depthOf(hole), instance.modules().size() - 1);
            if (depth > 0) {
                owners.add(instance.modules().get(depth));
            }
            for (Hole.Mark mark : hole.marks()) {
                if (mark instanceof SampledInstances.ElementOf element) {
                    owners.add(element.collection());
                }
            }
        }
        return owners;
    }

    /** The depth of the innermost module whose names the unknown was computed from, or -1 if it has no such mark. */
    private static int depthOf(Hole hole) {
        return hole.marks().stream()
                .mapToInt(mark -> mark instanceof ModuleLocalName name ? name.depth() : -1)
                .max()
                .orElse(-1);
    }

    /** A secret and a splat have no mark of their module, so the lack of a mark alone does not show the root. */
    private static boolean isOfRoot(Hole hole) {
        return UnknownCause.firstIn(List.of(hole))
                .filter(cause -> cause.kind() != UnknownCause.Kind.COMPUTED
                        || (hole.origin() instanceof ValueOrigin.Attribute attribute
                                && !(attribute.object().origin() instanceof ValueOrigin.Splat)))
                .isPresent();
    }
}
