package dev.failpath.terraform;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Reference;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the resource argument that a piece of text ends up in. Editing such text changes a plan, and may replace live
 * infrastructure. It goes by names, and errs on the side of finding one.
 */
public final class Feeds {

    private final List<Argument> arguments = new ArrayList<>();
    private final Lazy<Map<String, List<Argument>>> readers = new Lazy<>(this::indexReaders);

    private record Argument(Block block, Attribute attribute) {}

    public Feeds(ModuleConfig module) {
        module.topLevel().forEach(block -> collect(block, block.body()));
    }

    /** For text in one of the module's own files. Empty inside a provisioner, which no plan looks at. */
    public Optional<String> of(Span text) {
        return reached(attribute -> attribute.span().holds(text));
    }

    /** For a script or a template. With {@code byFolder}, any argument that reads a whole folder counts. */
    public Optional<String> ofFile(Path file, boolean byFolder) {
        String name = String.valueOf(file.getFileName());
        String computedName = "}" + name.substring(Math.max(0, name.lastIndexOf('.'))) + "\"";
        return reached(attribute -> {
            String written = attribute.span().text();
            return written.contains(name)
                    || (byFolder
                            && (written.contains(computedName)
                                    || written.contains("fileset")
                                    || attribute.name().equals("source_dir")));
        });
    }

    /** Locals, variables and data sources only pass a value on. Where an output or a module's input goes is not followed. */
    private Optional<String> reached(Predicate<Attribute> isSource) {
        Set<String> carriers = new HashSet<>();
        Deque<Argument> waiting = new ArrayDeque<>(arguments.stream()
                .filter(argument -> isSource.test(argument.attribute()))
                .toList());
        while (!waiting.isEmpty()) {
            Argument argument = waiting.remove();
            String type = argument.block().type();
            String name = String.join(".", argument.block().labels());
            if (type.equals("resource") || type.equals("module") || type.equals("output")) {
                return Optional.of("`" + argument.attribute().name() + "` of `"
                        + (type.equals("resource") ? "" : type + ".") + name + "`");
            }
            String carrier = type.equals("locals")
                    ? "local." + argument.attribute().name()
                    : (type.equals("variable") ? "var" : type) + "." + name;
            if (carriers.add(carrier)) {
                waiting.addAll(readers.get().getOrDefault(carrier, List.of()));
            }
        }
        return Optional.empty();
    }

    private Map<String, List<Argument>> indexReaders() {
        Map<String, List<Argument>> byName = new HashMap<>();
        for (Argument argument : arguments) {
            for (Reference reference : Reference.in(argument.attribute().value())) {
                List<String> names = reference.names();
                String name = String.join(".", names.subList(0, Math.min(names.size(), reference.addressLength())));
                byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(argument);
            }
        }
        return byName;
    }

    private void collect(Block owner, Body body) {
        for (Attribute attribute : body.attributes()) {
            if (!attribute.name().equals("description")) {
                arguments.add(new Argument(owner, attribute));
            }
        }
        for (Block block : body.blocks()) {
            if (!block.type().equals("provisioner") && !block.type().equals("connection")) {
                collect(owner, block.body());
            }
        }
    }
}
