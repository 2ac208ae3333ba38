package dev.failpath.terraform;

import dev.failpath.eval.Assumption;
import dev.failpath.eval.Value;
import dev.failpath.eval.Values;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Reference;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * A module as it is, beside the same folder at an earlier revision.
 *
 * @param earlierModules loads any folder as it was then
 * @param placements the ways in which the module is used now
 */
public record Revision(
        ModuleConfig earlier,
        ModuleConfig current,
        Function<Path, ModuleConfig> earlierModules,
        List<Placement> placements) {
    private static final int DEEPEST_CALL = 16;

    /** A resource with a cleanup that has left the configuration, alone or with the module call that made it. */
    public record Dropped(String address, String deletedBlock) {}

    /** A reference in a cleanup to something that the objects in the state do not have. */
    public record Stale(Use use, String lacking, boolean isReplacedFirst) {}

    public List<Dropped> dropped() {
        List<Dropped> dropped = new ArrayList<>();
        for (String block : earlier.declarations().keySet()) {
            if (!current.declarations().containsKey(block)) {
                cleanupsOf(earlier, block, 0).stream()
                        .filter(address -> !isLookedAfter(address))
                        .forEach(address -> dropped.add(new Dropped(address, block)));
            }
        }
        return dropped;
    }

    /** The resources with a cleanup that one block makes. A block with no instances has been destroyed already. */
    private List<String> cleanupsOf(ModuleConfig module, String address, int depth) {
        Body body = module.declarations().get(address);
        if (body == null
                || depth > DEEPEST_CALL
                || Key.allOf(body, defaultsOf(module, depth == 0 && placements.get(0) instanceof Placement.Root))
                        .isEmpty()) {
            return List.of();
        }
        return module.calleeOf(address)
                .map(earlierModules)
                .map(callee -> callee.declarations().keySet().stream()
                        .flatMap(inner -> cleanupsOf(callee, inner, depth + 1).stream())
                        .map(inner -> address + "." + inner)
                        .toList())
                .orElse(
                        declared(module, address)
                                        .filter(Resource::hasDestroyProvisioner)
                                        .isPresent()
                                ? List.of(address)
                                : List.of());
    }

    /** Only a root module's variables are sure to have their defaults. */
    private static ModuleScope defaultsOf(ModuleConfig module, boolean isRoot) {
        return isRoot
                ? ModuleScope.of(new Placement.Root(module, Map.of()), Assumption.NONE, path -> {})
                        .get(0)
                : ModuleScope.forAnyInput(module);
    }

    private boolean isLookedAfter(String address) {
        return placements.stream().allMatch(placement -> isLookedAfter(address, placement));
    }

    /** By a {@code moved} or {@code removed} block here or in a caller. Forgetting an object on purpose counts. */
    private static boolean isLookedAfter(String address, Placement placement) {
        ModuleConfig module = placement.module();
        boolean isMoved = Move.allIn(module).stream().anyMatch(move -> covers(withoutKeys(move.from()), address));
        boolean isRemoved = module.resources().stream()
                .anyMatch(block -> block.isRemoved()
                        && covers(block.address(), address)
                        && (block.hasDestroyProvisioner()
                                || Lifecycle.of(block.body()).forgets(Engine.TERRAFORM)));
        return isMoved
                || isRemoved
                || (placement instanceof Placement.Called called
                        && isLookedAfter(called.address() + "." + address, called.caller()));
    }

    public List<Stale> stale() {
        List<Stale> stale = new ArrayList<>();
        for (Resource resource : current.resources().stream()
                .filter(Resource::hasDestroyProvisioner)
                .toList()) {
            Resource before = declared(earlier, resource.address())
                    .or(() -> movedTo(resource.address()))
                    .orElse(null);
            for (Use use : before == null ? List.<Use>of() : Use.allIn(resource)) {
                if (use.atDestroy() && use.reference().guard() != Reference.Guard.TRY) {
                    staleIn(use, Objects.requireNonNull(before)).ifPresent(stale::add);
                }
            }
        }
        return stale;
    }

    private Optional<Stale> staleIn(Use use, Resource before) {
        List<String> names = use.reference().names();
        String repetition =
                names.get(0).equals("each") ? "for_each" : names.get(0).equals("count") ? "count" : null;
        if (repetition != null) {
            // Terraform moves a single object to index 0 by itself, and a `moved` block can give it any key.
            boolean keeps = before.body().attribute(repetition) != null
                    || (repetition.equals("count") && !InstanceScope.isRepeated(before.body()))
                    || Move.allIn(current).stream()
                            .anyMatch(
                                    move -> move.to().startsWith(use.resource().address() + "["));
            return keeps
                    ? Optional.empty()
                    : Optional.of(new Stale(use, "were made without `" + repetition + "`", true));
        }
        String argument = names.size() < 3 || !names.get(0).equals("self")
                ? ""
                : names.get(1).equals("output") ? "input" : names.get(1);
        if (!Resource.isHolder(before.type()) || !(argument.equals("input") || Instances.TRIGGERS.contains(argument))) {
            return Optional.empty();
        }
        Value stored = valueOf(argument, before, earlier);
        boolean lacks = stored instanceof Value.Obj map
                ? !map.members().containsKey(names.get(2))
                : !(stored instanceof Value.Unknown)
                        && !(stored instanceof Value.Str string && string.text().onlyHole() != null)
                        && !names.get(2).matches("\\d+");
        boolean isReplacedFirst = !argument.equals("input")
                || use.resource().isRemoved()
                || !Values.show(valueOf("triggers_replace", before, earlier))
                        .equals(Values.show(valueOf("triggers_replace", use.resource(), current)));
        return lacks
                ? Optional.of(new Stale(use, "have no `" + names.get(2) + "` in `" + argument + "`", isReplacedFirst))
                : Optional.empty();
    }

    private static Value valueOf(String argument, Resource resource, ModuleConfig module) {
        return Objects.requireNonNullElse(
                ModuleScope.valueOf(
                        resource.body().value(argument), InstanceScope.symbolic(ModuleScope.forAnyInput(module))),
                new Value.Null());
    }

    private Optional<Resource> movedTo(String address) {
        return Move.allIn(current).stream()
                .filter(move -> withoutKeys(move.to()).equals(address))
                .flatMap(move -> declared(earlier, withoutKeys(move.from())).stream())
                .findFirst();
    }

    private static Optional<Resource> declared(ModuleConfig module, String address) {
        return module.resources().stream()
                .filter(resource -> !resource.isRemoved() && resource.address().equals(address))
                .findFirst();
    }

    private static boolean covers(String outer, String address) {
        return (address + ".").startsWith(outer + ".");
    }

    private static String withoutKeys(String address) {
        return address.replaceAll("\\[(\\d+|\"(\\\\.|[^\"\\\\])*\")]", "");
    }

    /** Where a finding on a deleted block can stand: at the start of its file, or of another file of the module. */
    public Span placeFor(String deletedBlock) {
        Path then = earlier.topLevel().stream()
                .filter(block -> deletedBlock.equals(
                        (block.type().equals("module") ? "module." : "") + String.join(".", block.labels())))
                .map(block -> block.header().file().path())
                .findFirst()
                .orElse(current.folder());
        Path now = current.files().contains(then) || current.files().isEmpty()
                ? then
                : current.files().get(0);
        return new SourceFile(now, "").whole();
    }
}
