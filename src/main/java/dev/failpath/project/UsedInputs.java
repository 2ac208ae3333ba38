package dev.failpath.project;

import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.LocalFile;
import dev.failpath.terraform.scope.ResourceAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the root variables that can reach the provisioners at the end of a chain of calls. Environments that agree on
 * these give the same scripts, and a root module may have hundreds of environments.
 */
final class UsedInputs {

    /** The chain at each of its modules: the called module first, and the root last. */
    private final List<CallChain> suffixes = new ArrayList<>();

    private final Set<Use> seen = new HashSet<>();
    private final Deque<Use> pending = new ArrayDeque<>();
    private final Set<String> used = new TreeSet<>();

    /** A name such as {@code local.compute.machines}, in the module of one link. */
    private record Use(int depth, List<String> names) {}

    private UsedInputs(CallChain chain) {
        CallChain link = chain;
        for (; link instanceof CallChain.Called called; link = called.caller()) {
            suffixes.add(link);
        }
        suffixes.add(link);
    }

    static Set<String> of(CallChain chain) {
        UsedInputs search = new UsedInputs(chain);
        for (Resource resource : chain.module().resources()) {
            // A `local_file` may write the script that a provisioner runs.
            if (!resource.provisioners().isEmpty() || LocalFile.isResource(resource.type())) {
                search.addBody(0, resource.body());
            }
        }
        chain.module().scriptBlocks().in(chain.module()).forEach(block -> search.addBody(0, block));
        // A call with no instances takes the provisioners out of an environment.
        for (int link = 0; search.suffixes.get(link) instanceof CallChain.Called called; link++) {
            search.add(link + 1, InstanceScope.repetitionOf(called.call()), List.of(), null);
            search.addBody(link + 1, Lifecycle.of(called.call()).body());
        }
        while (!search.pending.isEmpty()) {
            search.follow(search.pending.remove());
        }
        return search.used;
    }

    /**
     * Whether the result of {@link #of} is complete. It is not for a remote script, which any other module may have
     * uploaded with other values.
     */
    static boolean areAllThatMatter(ModuleConfig module) {
        return module.resources().stream()
                .flatMap(resource -> resource.provisioners().stream())
                .noneMatch(provisioner -> provisioner.type().equals(Provisioner.REMOTE_EXEC));
    }

    private void follow(Use use) {
        List<String> names = use.names();
        CallChain link = suffixes.get(use.depth());
        if (names.size() < 2) {
            return;
        }
        List<String> members = names.subList(2, names.size());
        if (names.get(0).equals("local")) {
            add(use.depth(), link.module().locals().get(names.get(1)), members, null);
        } else if (!names.get(0).equals("var")) {
            int type = names.get(0).equals("data") ? 1 : 0;
            if (ResourceAttributes.isEvaluated(names.get(type)) && names.size() > type + 1) {
                addBody(use.depth(), link.module().declarations().get(String.join(".", names.subList(0, type + 2))));
            }
        } else if (link instanceof CallChain.Called called) {
            Body call = called.caller().module().declarations().get(called.address());
            add(use.depth() + 1, call == null ? null : call.value(names.get(1)), members, call);
        } else {
            used.add(names.get(1));
        }
    }

    private void addBody(int link, @Nullable Body body) {
        if (body != null) {
            body.attributes().forEach(attribute -> add(link, attribute.value(), List.of(), null));
            body.blocks().forEach(block -> addBody(link, block.body()));
        }
    }

    /**
     * Adds the references in a value. For member {@code a} of {@code { a = var.a, b = var.b }}, only {@code var.a} is
     * added.
     */
    private void add(int link, @Nullable Expr value, List<String> members, @Nullable Body call) {
        if (value == null) {
            return;
        }
        if (!members.isEmpty() && value instanceof Expr.ObjectLiteral object && hasPlainKeys(object)) {
            object.entries().stream()
                    .filter(entry -> Expr.keyword(entry.key()).equals(members.get(0)))
                    .forEach(entry -> add(link, entry.value(), members.subList(1, members.size()), call));
            return;
        }
        for (Reference reference : Reference.in(value)) {
            if (call != null
                    && (reference.root().equals("each") || reference.root().equals("count"))) {
                Stream.of("for_each", "count").forEach(name -> add(link, call.value(name), List.of(), null));
            } else if (seen.add(new Use(link, reference.names()))) {
                pending.add(new Use(link, reference.names()));
            }
        }
    }

    private static boolean hasPlainKeys(Expr.ObjectLiteral object) {
        return object.entries().stream().allMatch(entry -> entry.key() instanceof Expr.StringLiteral);
    }
}
