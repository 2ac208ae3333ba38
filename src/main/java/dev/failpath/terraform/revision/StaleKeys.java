package dev.failpath.terraform.revision;

import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.MovedBlock;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds the references in a cleanup to a key that the objects made by an earlier revision do not have. */
public record StaleKeys(ModuleRevision revision) {
    /**
     * A reference that fails on the existing objects.
     *
     * @param lacking completes the sentence "the existing objects ..."
     * @param isReplacedFirst the cleanup meets the old object before any apply can store the key
     */
    public record StaleReference(ProvisionerReference use, String lacking, boolean isReplacedFirst) {}

    /**
     * All the stale references. A reference in a branch or in {@code try} is left out, since it is most likely guarded
     * for just this reason.
     */
    public List<StaleReference> all() {
        List<StaleReference> stale = new ArrayList<>();
        for (Resource resource : revision.current().resources().stream()
                .filter(ModuleRevision::runsCleanup)
                .toList()) {
            ModuleRevision.declared(revision.earlier(), resource.address())
                    .or(() -> movedTo(resource.address()))
                    .filter(before -> !revision.hasNoInstances(before.body(), revision.earlier(), true))
                    .ifPresent(before -> ProvisionerReference.allIn(resource).stream()
                            .filter(use -> use.atDestroy() && use.reference().guard() == Reference.Guard.NONE)
                            .forEach(use -> (use.reference().root().equals("self")
                                            ? inAttribute(use, before)
                                            : inInstanceKey(use, before))
                                    .ifPresent(stale::add)));
        }
        return stale;
    }

    /**
     * Checks a use of {@code count} or {@code each}. Terraform moves a single object to index 0 by itself, and a {@code
     * moved} block can give the object any key.
     */
    private Optional<StaleReference> inInstanceKey(ProvisionerReference use, Resource before) {
        String root = use.reference().root();
        String repetition = root.equals("each") ? "for_each" : root;
        boolean keeps = !(root.equals("each") || root.equals("count"))
                || before.body().attribute(repetition) != null
                || (root.equals("count") && !InstanceScope.isRepeated(before.body()))
                || MovedBlock.allIn(revision.current()).stream()
                        .anyMatch(move -> move.to().startsWith(use.resource().address() + "["));
        return keeps
                ? Optional.empty()
                : Optional.of(new StaleReference(use, "were made without `" + repetition + "`", true));
    }

    private Optional<StaleReference> inAttribute(ProvisionerReference use, Resource before) {
        List<String> segments = use.reference().segments().stream()
                .map(segment -> segment.replaceAll("^\\[\"?|\"?]$", ""))
                .toList();
        String argument = segments.size() < 3 ? "" : segments.get(1).equals("output") ? "input" : segments.get(1);
        if (!Resource.isProvisionerContainer(before.type())
                || !(argument.equals("input") || ProviderData.triggerArguments().contains(argument))) {
            return Optional.empty();
        }
        boolean isReplacedFirst =
                !argument.equals("input") || use.resource().isRemoved() || triggerChanges(before, use.resource());
        // The old object is then deposed, and runs no cleanup at all.
        if (isReplacedFirst && Lifecycle.of(use.resource().body()).createBeforeDestroy() != null) {
            return Optional.empty();
        }
        return firstMissing(valueOf(argument, before, revision.earlier()), segments.subList(2, segments.size()))
                .map(key -> new StaleReference(use, "have no `" + key + "` in `" + argument + "`", isReplacedFirst));
    }

    /**
     * Whether {@code triggers_replace} has changed. The folders of an earlier revision are not searched, so an
     * unchanged {@code fileset} may be known now and unknown then, which is no change.
     */
    private boolean triggerChanges(Resource before, Resource now) {
        Value earlier = valueOf("triggers_replace", before, revision.earlier());
        Value current = valueOf("triggers_replace", now, revision.current());
        boolean isOnlyKnownBetter = Values.holes(List.of(current)).size()
                        < Values.holes(List.of(earlier)).size()
                && writtenTrigger(before).equals(writtenTrigger(now));
        return !isOnlyKnownBetter && !Values.show(earlier).equals(Values.show(current));
    }

    private static String writtenTrigger(Resource resource) {
        Expr trigger = resource.body().value("triggers_replace");
        return trigger == null ? "" : trigger.span().text();
    }

    private static Optional<String> firstMissing(Value stored, List<String> keys) {
        if (keys.isEmpty()
                || stored instanceof Value.Unknown
                || (stored instanceof Value.Str string && string.text().onlyHole() != null)) {
            return Optional.empty();
        }
        String key = keys.get(0);
        Value member = stored instanceof Value.Obj map
                ? map.members().get(key)
                : stored instanceof Value.Seq list
                                && key.matches("\\d{1,9}")
                                && Integer.parseInt(key) < list.items().size()
                        ? list.items().get(Integer.parseInt(key))
                        : null;
        return member == null ? Optional.of(key) : firstMissing(member, keys.subList(1, keys.size()));
    }

    private static Value valueOf(String argument, Resource resource, ModuleConfig module) {
        return Objects.requireNonNullElse(
                ModuleScope.valueOf(
                        resource.body().value(argument), InstanceScope.symbolic(ModuleScope.forAnyInput(module))),
                new Value.Null());
    }

    private Optional<Resource> movedTo(String address) {
        return MovedBlock.allIn(revision.current()).stream()
                .filter(move -> ModuleRevision.withoutKeys(move.to()).equals(address))
                .flatMap(move ->
                        ModuleRevision.declared(revision.earlier(), ModuleRevision.withoutKeys(move.from())).stream())
                .findFirst();
    }
}
