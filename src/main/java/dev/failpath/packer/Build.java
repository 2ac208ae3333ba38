package dev.failpath.packer;

import dev.failpath.eval.Scope;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code build} block.
 *
 * @param address {@code build.} and the build's name or, if that is not a plain string, its first source as it is written
 * @param steps the provisioners, then the post-processors, and last the provisioner that runs after an error
 * @param scope decides every unknown condition one way, for what must be the same in all variants
 */
record Build(Block block, String address, List<Source> sources, List<Step> steps, Scope scope) {
    static List<Build> allIn(TemplateFolder templates, LocalFiles files) {
        Map<Path, Scope> scopes = new HashMap<>();
        List<Build> builds = new ArrayList<>();
        for (Block block : templates.builds()) {
            Scope scope = scopes.computeIfAbsent(
                    block.header().file().path(),
                    file -> new FileScope(templates, file, files, Assumption.CONDITIONS_HOLD));
            List<ExpandedBlock> blocks = ExpandedBlock.allIn(block.body(), scope);
            List<Step> steps = Stream.of("provisioner", "post-processor", "error-cleanup-provisioner")
                    .flatMap(type ->
                            blocks.stream().filter(each -> each.block().type().equals(type)))
                    .map(Step::new)
                    .toList();
            if (steps.stream().anyMatch(step -> step.kind() != Step.Kind.OTHER)) {
                builds.add(new Build(
                        block, addressOf(block), Source.allOf(block, blocks, scope, templates), steps, scope));
            }
        }
        return builds;
    }

    Path file() {
        return block.header().file().path();
    }

    /** The sources that a step may run on. One that runs on none of them is checked as if it ran on the first. */
    List<Source> sourcesOf(Step step, Scope exact) {
        List<Source> chosen =
                sources.stream().filter(source -> step.mayRunOn(source, exact)).toList();
        return chosen.isEmpty() ? sources.subList(0, 1) : chosen;
    }

    /** Baselines store the address, so it does not depend on any variable. */
    private static String addressOf(Block block) {
        Body body = block.body();
        return Stream.of(
                        Stream.of(literal(body.value("name"))),
                        body.value("sources") instanceof Expr.Tuple list
                                ? list.items().stream().map(Build::literal)
                                : Stream.<String>empty(),
                        body.blocks("source").stream().flatMap(source -> source.labels().stream()))
                .flatMap(names -> names)
                .filter(name -> !name.isEmpty())
                .findFirst()
                .map(name -> "build." + name.replaceFirst("^source\\.", ""))
                .orElse("build");
    }

    private static String literal(@Nullable Expr value) {
        return value instanceof Expr.StringLiteral string ? string.text().chars() : "";
    }
}
