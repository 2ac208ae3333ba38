package dev.failpath.terraform.config;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A place where a resource sets an argument that holds a boot script.
 *
 * @param blocks the blocks that lead from the resource to the argument; a {@code dynamic} one stands for its content
 * @param name the name of the argument, or the key of a map if that is written out
 * @param keys the keys that lead from the value to the script
 */
public record BootSite(BootArgument argument, List<Block> blocks, Body body, Span name, Expr value, List<String> keys) {
    static List<BootSite> in(Body resource, BootArgument argument) {
        List<BootSite> sites = new ArrayList<>();
        find(resource, argument, List.of(), sites);
        return sites;
    }

    private static void find(Body body, BootArgument argument, List<Block> outer, List<BootSite> sites) {
        if (!blocksOf(body, argument.unless()).isEmpty()) {
            return;
        }
        List<String> rest =
                argument.path().subList(outer.size(), argument.path().size());
        Attribute attribute = body.attribute(rest.get(0));
        if (attribute != null) {
            BootSite site = new BootSite(
                    argument, outer, body, attribute.nameSpan(), attribute.value(), rest.subList(1, rest.size()));
            site.narrowed()
                    .filter(found -> !(found.value instanceof Expr.NullLiteral))
                    .ifPresent(sites::add);
        }
        for (Block block : rest.size() > 1 ? blocksOf(body, rest.get(0)) : List.<Block>of()) {
            find(
                    contentOf(block),
                    argument,
                    Stream.concat(outer.stream(), Stream.of(block)).toList(),
                    sites);
        }
    }

    /** Goes down to the key's own value in a map that is written out, or in {@code merge(var.a, { key = ... })}. */
    private Optional<BootSite> narrowed() {
        if (keys.isEmpty()) {
            return Optional.of(this);
        }
        Expr map = value instanceof Expr.Call call
                        && call.function().equals("merge")
                        && !call.arguments().isEmpty()
                ? call.arguments().stream()
                        .filter(part -> entryOf(part).isPresent())
                        .reduce((first, last) -> last)
                        .orElse(value)
                : value;
        boolean hasOnlyPlainKeys = map instanceof Expr.ObjectLiteral object
                && object.entries().stream().allMatch(entry -> entry.key() instanceof Expr.StringLiteral);
        return entryOf(map)
                .map(entry -> new BootSite(
                                argument, blocks, body, entry.key().span(), entry.value(), keys.subList(1, keys.size()))
                        .narrowed())
                .orElse(hasOnlyPlainKeys ? Optional.empty() : Optional.of(this));
    }

    private Optional<Expr.Entry> entryOf(Expr map) {
        return map instanceof Expr.ObjectLiteral object
                ? object.entries().stream()
                        .filter(entry -> entry.key() instanceof Expr.StringLiteral key
                                && key.text().chars().equals(keys.get(0)))
                        .reduce((first, last) -> last)
                : Optional.empty();
    }

    /** The blocks of a type in written order, with the {@code dynamic} blocks that make such blocks. */
    public static List<Block> blocksOf(Body body, String type) {
        return body.blocks().stream()
                .filter(block -> block.type().equals(type)
                        || (block.type().equals("dynamic") && block.labels().equals(List.of(type))))
                .toList();
    }

    public static Body contentOf(Block block) {
        Block content = block.type().equals("dynamic") ? block.body().block("content") : null;
        return content == null ? block.body() : content.body();
    }

    /** The text of the argument, from its name to the end of its value. */
    public Span span() {
        return name.through(value.span());
    }
}
