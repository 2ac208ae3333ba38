package dev.failpath.terraform;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Reference;
import dev.failpath.source.Span;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the resource argument that a piece of text ends up in. Editing such text changes a plan, and may replace live
 * infrastructure. It goes by names, and errs on the side of finding one.
 */
public record Feeds(ModuleConfig module) {
    /** A whole folder may be hashed or packed. */
    private static final Pattern READS_FOLDER = Pattern.compile("fileset\\s*\\(|^\"?source_dir\\b");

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
                                    || READS_FOLDER.matcher(written).find()));
        });
    }

    /** Locals, variables and data sources only pass a value on. Where an output or a module's input goes is not followed. */
    private Optional<String> reached(Predicate<Attribute> isSource) {
        Set<String> carriers = new HashSet<>();
        int known;
        do {
            known = carriers.size();
            for (Block block : module.topLevel()) {
                for (Attribute attribute : attributesOf(block.body())
                        .filter(each -> isSource.test(each) || reads(each, carriers))
                        .toList()) {
                    String name = String.join(".", block.labels());
                    switch (block.type()) {
                        case "locals" -> carriers.add("local." + attribute.name());
                        case "variable" -> carriers.add("var." + name);
                        case "data" -> carriers.add("data." + name);
                        case "resource" -> {
                            return Optional.of("`" + attribute.name() + "` of `" + name + "`");
                        }
                        case "module", "output" -> {
                            return Optional.of("`" + attribute.name() + "` of `" + block.type() + "." + name + "`");
                        }
                        default -> {}
                    }
                }
            }
        } while (carriers.size() > known);
        return Optional.empty();
    }

    private static boolean reads(Attribute attribute, Set<String> carriers) {
        return !carriers.isEmpty()
                && Reference.in(attribute.value()).stream()
                        .anyMatch(reference -> carriers.contains(String.join(
                                ".",
                                reference
                                        .names()
                                        .subList(
                                                0,
                                                Math.min(
                                                        reference.names().size(),
                                                        reference.root().equals("data") ? 3 : 2)))));
    }

    private static Stream<Attribute> attributesOf(Body body) {
        return Stream.concat(
                body.attributes().stream().filter(attribute -> !attribute.name().equals("description")),
                body.blocks().stream()
                        .filter(block -> !block.type().equals("provisioner")
                                && !block.type().equals("connection"))
                        .flatMap(block -> attributesOf(block.body())));
    }
}
