package dev.failpath.terraform.revision;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Body;
import dev.failpath.source.FileTree;
import dev.failpath.source.Text;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.graph.DependencyGraph.Node;
import dev.failpath.terraform.scope.InstanceKey;
import dev.failpath.terraform.scope.InstanceScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tells what has changed by evaluating the configuration as it is, and as it was at the revision of {@code --since}. */
public final class RevisionComparison implements Changes.Comparison {
    private static final int DEEPEST_FOLDER = 8;

    private final Function<Path, ModuleConfig> earlierModules;
    private final Map<ModuleNode, Optional<ModuleNode>> earlierNodes = new HashMap<>();
    private final Map<Path, Boolean> changedFiles = new HashMap<>();
    private final Map<Node, Boolean> unchangedObjects = new HashMap<>();
    private final ValueSources values = new ValueSources();

    /** @param earlierModules loads any folder as it was at that revision */
    public RevisionComparison(Function<Path, ModuleConfig> earlierModules) {
        this.earlierModules = earlierModules;
    }

    @Override
    public boolean hasChanged(Path file, ModuleNode user) {
        FileTree now = user.module().tree();
        FileTree then = earlierModules.apply(user.module().folder()).tree();
        return changedFiles.computeIfAbsent(
                file, unused -> filesAt(file, now).anyMatch(each -> differs(each, then, now)));
    }

    private static Stream<Path> filesAt(Path path, FileTree tree) {
        try {
            return tree.find(path).isPresent()
                    ? Stream.of(path)
                    : tree.filesUnder(path, DEEPEST_FOLDER).stream().map(path::resolve);
        } catch (UnreadableException noFolder) {
            return Stream.empty();
        }
    }

    /** A file that the revision lacks may be one that git ignores, so it shows no change. */
    private static boolean differs(Path file, FileTree then, FileTree now) {
        return then.find(file)
                .flatMap(before ->
                        now.find(file).map(after -> !linesOf(before.text()).equals(linesOf(after.text()))))
                .orElse(false);
    }

    /** The lines that matter. Nobody wants a step to run again for a comment, a blank line or other line ends. */
    private static List<String> linesOf(String text) {
        return text.lines()
                .map(String::stripTrailing)
                .filter(line -> !line.isEmpty() && (!line.stripLeading().startsWith("#") || line.startsWith("#!")))
                .toList();
    }

    /** The text must be new to the resource: a provisioner that has only moved among the others has not changed. */
    @Override
    public boolean hasChanged(Node holder, StepContent content) {
        Node earlier = earlier(holder).orElse(null);
        Optional<List<String>> now = textOf(content.argument(), holder);
        // A file that is only renamed has the same text, so the value of `source` shows no change.
        if (earlier == null || now.isEmpty() || content.namesFiles()) {
            return false;
        }
        return earlier.resource().stream()
                .flatMap(resource -> resource.provisioners().stream())
                .filter(step -> !step.atDestroy())
                .flatMap(step ->
                        Stream.ofNullable(step.argument(content.argument().name())))
                .map(argument -> textOf(argument, earlier))
                .noneMatch(before -> before.isEmpty() || before.equals(now));
    }

    /** The lines of an argument with all unknown values alike, or empty if none of it is known. */
    private Optional<List<String>> textOf(Attribute argument, Node holder) {
        InstanceScope scope = scopeOf(holder);
        Value value = Evaluator.evaluate(
                argument.value(),
                holder.resource()
                        .map(resource -> scope.withSelf(resource, false))
                        .orElse(scope));
        List<String> lines = new ArrayList<>();
        for (Value item : value instanceof Value.Seq list ? list.items() : List.of(value)) {
            lines.addAll(
                    linesOf(item instanceof Value.Str string ? string.text().chars() : String.valueOf(Text.HOLE)));
        }
        return lines.stream().allMatch(String.valueOf(Text.HOLE)::equals) ? Optional.empty() : Optional.of(lines);
    }

    @Override
    public boolean keeps(Node holder, Set<Node> triggers) {
        return hasInstances(holder)
                && earlier(holder).filter(this::hasInstances).isPresent()
                && hasSameCauses(holder, false)
                && triggers.stream()
                        .allMatch(object ->
                                unchangedObjects.computeIfAbsent(object, unused -> hasSameCauses(object, true)));
    }

    private boolean hasInstances(Node block) {
        Body body = ValueSources.bodyOf(block);
        ModuleNode caller = block.moduleNode().caller();
        return body != null
                && !InstanceKey.allOf(body, values.scopeOf(block.moduleNode())).isEmpty()
                && (caller == null
                        || hasInstances(new Node(caller, block.moduleNode().address())));
    }

    private boolean hasSameCauses(Node object, boolean withUpdates) {
        return earlier(object)
                .filter(before -> causesOf(before, withUpdates).equals(causesOf(object, withUpdates)))
                .isPresent();
    }

    /** Each cause as written and as evaluated, since an unknown value may show its change in only one of them. */
    private List<String> causesOf(Node object, boolean withUpdates) {
        return Triggers.causesOf(object, withUpdates).stream()
                .flatMap(cause ->
                        Stream.of(cause.span().text(), Values.show(Evaluator.evaluate(cause, scopeOf(object)))))
                .toList();
    }

    private InstanceScope scopeOf(Node block) {
        return InstanceScope.symbolic(values.scopeOf(block.moduleNode()));
    }

    private Optional<Node> earlier(Node block) {
        return earlier(block.moduleNode())
                .map(module -> new Node(module, block.address()))
                .filter(before -> ValueSources.bodyOf(before) != null);
    }

    /** The module at the same address in the earlier tree of calls. The root has today's inputs at both revisions. */
    private Optional<ModuleNode> earlier(ModuleNode module) {
        Optional<ModuleNode> found = earlierNodes.get(module);
        if (found == null) {
            found = module.chain() instanceof CallChain.Root root
                    ? Optional.of(ModuleNode.of(
                            new CallChain.Root(
                                    earlierModules.apply(root.module().folder()), root.inputs()),
                            earlierModules))
                    : earlier(Objects.requireNonNull(module.caller()))
                            .flatMap(caller -> caller.callee(module.address()));
            earlierNodes.put(module, found);
        }
        return found;
    }
}
