package dev.failpath.terraform.config;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.hcl.Reference;
import dev.failpath.source.SyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An index of the references within one module, by referrer and by target. It looks into no other module. */
public final class ReferenceIndex {
    private final Map<String, List<Link>> byReferrer = new HashMap<>();
    private final Map<String, List<Link>> byTarget = new HashMap<>();
    private final Map<String, Resource> declared = new HashMap<>();
    private final Set<String> addresses;

    /**
     * One reference from the block or local at one address to another address.
     *
     * @param argument the referrer's argument or nested block that holds the reference
     * @param key the literal instance key after the target, or empty
     * @param member the name after the target and its key, or empty
     */
    public record Link(String referrer, String argument, String target, String key, String member) {}

    private ReferenceIndex(Set<String> addresses) {
        this.addresses = addresses;
    }

    static ReferenceIndex of(
            List<Block> topLevel, Map<String, Body> declarations, Map<String, Expr> locals, List<Resource> resources) {
        ReferenceIndex index = new ReferenceIndex(declarations.keySet());
        locals.forEach((name, value) -> index.add("local." + name, "", value));
        declarations.forEach((address, body) -> {
            // A variable's validation may refer to other objects, but that makes no dependency.
            if (AddressKind.of(address) != AddressKind.VARIABLE) {
                index.addBody(address, null, body);
            }
        });
        index.addProviders(topLevel);
        index.addResources(resources);
        return index;
    }

    private void addProviders(List<Block> topLevel) {
        for (Block block : topLevel) {
            if (block.type().equals("provider") && !block.labels().isEmpty()) {
                String alias = Expr.keyword(block.body().value("alias"));
                addBody("provider." + block.labels().get(0) + (alias.isEmpty() ? "" : "." + alias), null, block.body());
            }
        }
    }

    /** Records each resource, and its link to the provider that it names or that its type implies. */
    private void addResources(List<Resource> resources) {
        for (Resource resource :
                resources.stream().filter(each -> !each.isRemoved()).toList()) {
            declared.putIfAbsent(resource.address(), resource);
            Expr chosen = resource.body().value("provider");
            String provider = chosen == null || Reference.in(chosen).isEmpty()
                    ? resource.type().split("_", -1)[0]
                    : Reference.in(chosen).get(0).address();
            addLink(new Link(resource.address(), "provider", "provider." + provider, "", ""));
        }
    }

    public Optional<Resource> resourceAt(String address) {
        return Optional.ofNullable(declared.get(address));
    }

    public List<Link> from(String referrer) {
        return byReferrer.getOrDefault(referrer, List.of());
    }

    public List<Link> to(String target) {
        return byTarget.getOrDefault(target, List.of());
    }

    private void addBody(String referrer, @Nullable String within, Body body) {
        for (Attribute attribute : body.attributes()) {
            if (!attribute.name().equals("ignore_changes")) {
                add(
                        referrer,
                        within != null ? within : attribute.name(),
                        attribute.name().equals("depends_on") ? unquoted(attribute.value()) : attribute.value());
            }
        }
        for (Block block : body.blocks()) {
            if (isWaitedFor(block)) {
                addBody(referrer, within != null ? within : block.type(), block.body());
            }
        }
    }

    /** A resource does not wait for what only runs after it, so an {@code after_create} action may read the resource. */
    private static boolean isWaitedFor(Block block) {
        return switch (block.type()) {
            case "provisioner" -> !new Provisioner("", 0, block).atDestroy();
            case "action_trigger" -> new ActionTrigger(block).events().stream().anyMatch(StepPhase::isBeforeChange);
            default -> true;
        };
    }

    /** Parses the quoted addresses in {@code depends_on}, which are strings in JSON and in old configurations. */
    private static Expr unquoted(Expr list) {
        try {
            return list instanceof Expr.Tuple items
                    ? new Expr.Tuple(
                            items.items().stream()
                                    .map(item -> item instanceof Expr.StringLiteral address
                                            ? Hcl.parseExpression(address.text())
                                            : item)
                                    .toList(),
                            list.span())
                    : list;
        } catch (SyntaxException noAddress) {
            return list;
        }
    }

    private void add(String referrer, String argument, Expr expression) {
        for (Reference reference : Reference.in(expression)) {
            List<String> segments = reference.segments();
            int length = Math.min(segments.size(), reference.addressLength());
            String target = String.join(".", segments.subList(0, length));
            String key = length < segments.size() && segments.get(length).startsWith("[") ? segments.get(length) : "";
            int memberAt = key.isEmpty() ? length : length + 1;
            if (AddressKind.of(target) == AddressKind.LOCAL || addresses.contains(target)) {
                addLink(new Link(
                        referrer, argument, target, key, memberAt < segments.size() ? segments.get(memberAt) : ""));
            }
        }
    }

    private void addLink(Link link) {
        byReferrer.computeIfAbsent(link.referrer(), unused -> new ArrayList<>()).add(link);
        byTarget.computeIfAbsent(link.target(), unused -> new ArrayList<>()).add(link);
    }
}
