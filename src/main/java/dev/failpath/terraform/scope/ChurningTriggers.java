package dev.failpath.terraform.scope;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.source.PosixPaths;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.Resource;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the triggers that replace a resource more often than its author is likely to mean. */
public record ChurningTriggers(ModuleConfig module, Resource resource) {
    /** The first trigger that is different on every run, as {@code timestamp()} is. */
    public Optional<Expr> varying() {
        Scope scope = InstanceScope.symbolic(ModuleScope.forAnyInput(module));
        return entries().filter(entry -> varies(entry, scope)).findFirst();
    }

    /** A conditional counts only if both branches vary: {@code var.force ? timestamp() : ""} is a deliberate switch. */
    private static boolean varies(Expr value, Scope scope) {
        return value instanceof Expr.Conditional choice
                ? varies(choice.whenTrue(), scope) && varies(choice.whenFalse(), scope)
                : Evaluator.varies(value, scope);
    }

    /**
     * The first trigger that holds the absolute path of the checkout, as {@code abspath(path.module)} and {@code path.cwd} do.
     * What is only computed from the path, such as its {@code basename} or a file's hash, may be the same everywhere.
     */
    public Optional<Expr> holdingCheckoutPath() {
        Scope scope = InstanceScope.symbolic(ModuleScope.forAnyInput(module));
        return entries()
                .filter(entry -> Values.holes(List.of(Evaluator.evaluate(entry, scope))).stream()
                        .anyMatch(hole -> hole.name().equals(PosixPaths.WORKING_FOLDER)))
                .findFirst();
    }

    /** The first trigger that gives every instance the whole collection that the instances come from. */
    public Optional<Expr> sharedByAll() {
        Expr count = resource.body().value("count");
        Expr repetition = count != null ? count : resource.body().value("for_each");
        Set<String> collections =
                repetition == null ? Set.of() : collectionsIn(repetition, count != null, new HashSet<>());
        return collections.isEmpty()
                ? Optional.empty()
                : entries()
                        .filter(entry -> readsWhole(entry, collections, new HashSet<>()))
                        .findFirst();
    }

    /** The single values in the trigger arguments, without the values whose changes are ignored. */
    private Stream<Expr> entries() {
        Lifecycle lifecycle = Lifecycle.of(resource.body());
        return resource.body().attributes().stream()
                .filter(argument -> ProviderData.triggerArguments().contains(argument.name())
                        && !lifecycle.ignores(argument.name()))
                .flatMap(argument -> argument.value() instanceof Expr.ObjectLiteral map
                        ? map.entries().stream()
                                .filter(entry -> !lifecycle.ignores(argument.name(), Expr.keyword(entry.key())))
                                .map(Expr.Entry::value)
                        : argument.value() instanceof Expr.Tuple list
                                ? list.items().stream()
                                : Stream.of(argument.value()));
    }

    /**
     * The addresses of the collections that {@code count} or {@code for_each} repeats over. What a condition reads is
     * left out, since a condition only switches the resource on and off.
     */
    private Set<String> collectionsIn(Expr repetition, boolean isCount, Set<String> seen) {
        Set<String> names = new HashSet<>();
        if (repetition instanceof Expr.Conditional choice) {
            names.addAll(collectionsIn(choice.whenTrue(), isCount, seen));
            names.addAll(collectionsIn(choice.whenFalse(), isCount, seen));
            return names;
        }
        for (Reference reference :
                Reference.in(repetition instanceof Expr.For loop ? loop.loop().collection() : repetition)) {
            Expr local = localOf(reference, seen);
            if (local == null || !isCount || !(local instanceof Expr.Conditional)) {
                names.add(reference.address());
            }
            names.addAll(local == null ? Set.of() : collectionsIn(local, isCount, seen));
        }
        return names;
    }

    private boolean readsWhole(Expr entry, Set<String> collections, Set<String> seen) {
        List<Reference> references = Reference.in(entry);
        if (references.stream()
                .anyMatch(reference ->
                        reference.root().equals("count") || reference.root().equals("each"))) {
            return false;
        }
        for (Reference reference : references) {
            Expr local = localOf(reference, seen);
            if (collections.contains(reference.address())
                    || isRepeatedOverSame(reference, collections)
                    || (local != null && readsWhole(local, collections, seen))) {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether the reference is to all the instances of another resource that is repeated over one of the collections.
     */
    private boolean isRepeatedOverSame(Reference reference, Set<String> collections) {
        Body other = module.declarations().get(reference.address());
        return other != null
                && Stream.of("count", "for_each").anyMatch(name -> {
                    Expr repetition = other.value(name);
                    return repetition != null
                            && !Collections.disjoint(
                                    collections, collectionsIn(repetition, name.equals("count"), new HashSet<>()));
                });
    }

    private @Nullable Expr localOf(Reference reference, Set<String> seen) {
        return reference.root().equals("local") && reference.segments().size() == 2 && seen.add(reference.member())
                ? module.locals().get(reference.member())
                : null;
    }
}
