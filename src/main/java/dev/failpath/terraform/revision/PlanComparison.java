package dev.failpath.terraform.revision;

import dev.failpath.hcl.Expr;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.graph.DependencyGraph.Node;
import dev.failpath.terraform.plan.PlanFile;
import dev.failpath.terraform.plan.ResourceChange;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells what has changed by a plan. A plan says which resources stay, and which of their values change. It holds no old
 * script, so only an earlier revision shows an edit that no resource stores.
 */
public final class PlanComparison implements Changes.Comparison {
    private final Path root;
    private final Map<String, List<ResourceChange>> byBlock;
    private final Changes.Comparison revision;
    private final ValueSources values = new ValueSources();

    private PlanComparison(Path root, Map<String, List<ResourceChange>> byBlock, Changes.Comparison revision) {
        this.root = root;
        this.byBlock = byBlock;
        this.revision = revision;
    }

    /** Returns the changes that the plan of a root module shows, together with those of {@code --since}. */
    public static Changes of(Path root, PlanFile plan, Changes revision) {
        Map<String, List<ResourceChange>> byBlock = plan.changes().stream()
                .filter(change -> change.deposedKey() == null)
                .collect(Collectors.groupingBy(change -> change.address().path()));
        return () -> new PlanComparison(root, byBlock, revision.compare());
    }

    @Override
    public boolean hasChanged(Path file, ModuleNode user) {
        return revision.hasChanged(file, user);
    }

    @Override
    public boolean hasChanged(Node holder, StepContent content) {
        return revision.hasChanged(holder, content)
                || content.sources().stream().anyMatch(this::getsOtherValue)
                || changesOf(holder).stream().anyMatch(change -> updatesInputFrom(content, holder, change));
    }

    /** Whether an attribute of an object that exists gets another value, as a renewed certificate does. */
    private boolean getsOtherValue(ValueSource source) {
        return source instanceof ValueSource.ObjectAttribute attribute
                && changesOf(attribute.object()).stream()
                        .anyMatch(change -> (change.updates() || change.replaces())
                                && change.changes(attribute.name())
                                && (change.replaces()
                                        || change.after().get(attribute.name()).isKnown()));
    }

    /** With {@code input = filesha256("setup.sh")}, an edit of that script shows as an update in place. */
    private boolean updatesInputFrom(StepContent content, Node holder, ResourceChange change) {
        Expr input = holder.resource()
                .map(resource -> resource.body().value("input"))
                .orElse(null);
        return input != null
                && change.updates()
                && change.changes("input")
                && changedParts(input, change, "input").stream()
                        .map(part -> values.of(part, holder))
                        .anyMatch(sources -> !Collections.disjoint(sources, content.sources()));
    }

    @Override
    public boolean keeps(Node holder, Set<Node> triggers) {
        return !isPlanned(holder)
                ? revision.keeps(holder, triggers)
                : changesOf(holder).stream().anyMatch(change -> change.actions().isEmpty() || change.updates());
    }

    /** Returns the values of a map's changed keys, or the whole argument if it is no literal map. */
    static List<Expr> changedParts(Expr written, ResourceChange change, String argument) {
        List<String> keys = change.changedKeys(argument);
        List<Expr> parts = written instanceof Expr.ObjectLiteral map
                ? map.entries().stream()
                        .filter(entry -> keys.contains(Expr.keyword(entry.key())))
                        .map(Expr.Entry::value)
                        .toList()
                : List.of();
        return parts.isEmpty() ? List.of(written) : parts;
    }

    private List<ResourceChange> changesOf(Node block) {
        return isPlanned(block) ? byBlock.getOrDefault(block.path(), List.of()) : List.of();
    }

    /** Another root module may call the same module at the same address. */
    private boolean isPlanned(Node block) {
        ModuleNode top = block.moduleNode();
        for (ModuleNode caller = top.caller(); caller != null; caller = top.caller()) {
            top = caller;
        }
        return top.module().folder().equals(root);
    }
}
