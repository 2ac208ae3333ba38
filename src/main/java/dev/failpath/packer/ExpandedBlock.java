package dev.failpath.packer;

import dev.failpath.eval.Scope;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A block of a build, as it is written or as a {@code dynamic} block makes it. All the blocks that one {@code dynamic} block makes
 * have its header.
 *
 * @param iterator binds the iterator of a {@code dynamic} block; otherwise empty
 */
record ExpandedBlock(Block block, Map<String, Value> iterator) {
    /** Returns the blocks of a body in order. An unknown {@code for_each} makes one block. */
    static List<ExpandedBlock> allIn(Body body, Scope scope) {
        List<ExpandedBlock> blocks = new ArrayList<>();
        for (Block block : body.blocks()) {
            switch (block.type()) {
                case "dynamic" -> blocks.addAll(madeBy(block, scope));
                case "post-processors" -> blocks.addAll(allIn(block.body(), scope));
                default -> blocks.add(new ExpandedBlock(block, Map.of()));
            }
        }
        return blocks;
    }

    String label() {
        return String.join(".", block.labels());
    }

    Arguments argumentsIn(Scope scope) {
        return new Arguments(block.body(), new FileScope.Extended(scope, iterator));
    }

    private static List<ExpandedBlock> madeBy(Block dynamic, Scope scope) {
        Block content = dynamic.body().block("content");
        if (content == null) {
            return List.of();
        }
        String type = String.join(".", dynamic.labels());
        String named = Expr.keyword(dynamic.body().value("iterator"));
        String name = named.isEmpty() ? type : named;
        List<ExpandedBlock> blocks = new ArrayList<>();
        for (Value element : elementsOf(new Arguments(dynamic.body(), scope).value("for_each"), name)) {
            Map<String, Value> iterator = Map.of(name, element);
            List<String> labels = new Arguments(dynamic.body(), new FileScope.Extended(scope, iterator))
                    .texts("labels").stream().map(Text::chars).toList();
            blocks.add(new ExpandedBlock(
                    new Block(type, labels, dynamic.header(), content.body(), dynamic.span()), iterator));
        }
        return blocks;
    }

    /** A collection that is empty with today's values counts as unknown, so that the block is still checked. */
    private static List<Value> elementsOf(Value collection, String name) {
        List<Value> elements = new ArrayList<>();
        if (collection instanceof Value.Seq list) {
            list.items()
                    .forEach(
                            item -> elements.add(element(name, list.isSet() ? item : Value.of(elements.size()), item)));
        } else if (collection instanceof Value.Obj map) {
            map.members()
                    .forEach((key, member) -> elements.add(new Value.Namespace(
                            name, (part, at) -> part.equals("key") ? new Value.Str(Text.of(key, at)) : member)));
        }
        return elements.isEmpty() ? List.of(Values.unknownFrom(name, List.of(collection))) : elements;
    }

    private static Value element(String name, Value key, Value value) {
        return new Value.Namespace(name, (part, at) -> part.equals("key") ? key : value);
    }
}
