package dev.failpath.terraform.plan;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.ProviderData;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The modules under a root, for the two questions that a plan raises: what to keep of it, and whether it is theirs. */
public final class ModuleTree {
    /** A name after a dot or in brackets: {@code self.public_ip}, {@code node["name"]}. */
    private static final Pattern ATTRIBUTE = Pattern.compile("(?:\\.|\\[\\\\?\")([A-Za-z_][\\w-]*+)");

    private final ModuleNode root;

    public ModuleTree(ModuleNode root) {
        this.root = root;
    }

    /**
     * The names of the attributes that the modules may read, with the trigger arguments and {@code input}. The text is
     * searched, since an object may pass through locals, loops and outputs before its attribute is named.
     */
    public Set<String> attributesRead() {
        Set<String> names = new HashSet<>(ProviderData.triggerArguments());
        names.addAll(List.of("input", "output"));
        Set<Path> seen = new HashSet<>();
        walk(root, node -> {
            if (!seen.add(node.module().folder())) {
                return false;
            }
            node.module()
                    .topLevel()
                    .forEach(block ->
                            ATTRIBUTE.matcher(block.span().text()).results().forEach(name -> names.add(name.group(1))));
            return true;
        });
        return names;
    }

    /**
     * Throws {@link InvalidPlanException} unless the plan has the same resources and provisioners as the modules. A
     * module that is not in the project, or has a file that cannot be parsed, is taken to agree.
     */
    public void requireSourceOf(PlanFile plan) {
        Map<String, List<PlannedProvisioner>> planned = plan.resources();
        Stream.concat(
                        planned == null
                                ? Stream.empty()
                                : planned.keySet().stream().flatMap(path -> ObjectAddress.parse(path).stream()),
                        plan.changes().stream()
                                .filter(change -> change.creates() || change.updates())
                                .map(ResourceChange::address))
                .filter(this::lacks)
                .findFirst()
                .ifPresent(address -> {
                    throw mismatch("it has " + address.path() + ", which is not declared here");
                });
        if (planned != null) {
            walk(root, node -> {
                node.module().resources().stream()
                        .filter(resource -> !resource.isRemoved()
                                && node.module().problems().isEmpty())
                        .forEach(resource -> compare(
                                node.prefix() + resource.address(),
                                resource,
                                planned.get(node.prefix() + resource.address())));
                return true;
            });
        }
    }

    /** Whether the modules are sure not to declare the block of an object. */
    public boolean lacks(ObjectAddress address) {
        ModuleNode node = root;
        for (ObjectAddress call : address.calls()) {
            ModuleNode callee = node.callee(call.resource()).orElse(null);
            if (callee == null) {
                return lacks(node.module(), call.resource());
            }
            node = callee;
        }
        return lacks(node.module(), address.resource());
    }

    private static boolean lacks(ModuleConfig module, String address) {
        return module.problems().isEmpty() && !module.declarations().containsKey(address);
    }

    private static void compare(String path, Resource resource, @Nullable List<PlannedProvisioner> planned) {
        if (planned == null) {
            throw mismatch("it lacks " + path);
        }
        if (!planned.stream()
                .map(PlannedProvisioner::type)
                .toList()
                .equals(resource.provisioners().stream().map(Provisioner::type).toList())) {
            throw mismatch(path + " has other provisioners in it");
        }
        for (Provisioner provisioner : resource.provisioners()) {
            for (Attribute script : provisioner.scriptArguments()) {
                if (differs(
                        script.value(),
                        planned.get(provisioner.index() - 1).constants().get(script.name()))) {
                    throw mismatch(path + ":" + provisioner.index() + " has another `" + script.name() + "` in it");
                }
            }
        }
    }

    /** Compares literal strings. Spaces and characters outside ASCII are left out, as checkouts and shells change them. */
    private static boolean differs(Expr written, @Nullable StoredValue planned) {
        if (written instanceof Expr.Tuple list && planned instanceof StoredValue.Items lines) {
            return list.items().size() != lines.items().size()
                    || IntStream.range(0, list.items().size())
                            .anyMatch(i ->
                                    differs(list.items().get(i), lines.items().get(i)));
        }
        return written instanceof Expr.StringLiteral literal
                && planned instanceof StoredValue.Scalar constant
                && !visible(literal.text().chars()).equals(visible(constant.text()));
    }

    private static String visible(String text) {
        return text.replaceAll("[^!-~]+", "");
    }

    /** Visits a module and, if the visitor returns true, the modules that it calls. A module that calls itself ends the walk. */
    private static void walk(ModuleNode node, Predicate<ModuleNode> visitor) {
        for (ModuleNode outer = node.caller(); outer != null; outer = outer.caller()) {
            if (outer.module().folder().equals(node.module().folder())) {
                return;
            }
        }
        if (visitor.test(node)) {
            node.module()
                    .declarations()
                    .keySet()
                    .forEach(address -> node.callee(address).ifPresent(callee -> walk(callee, visitor)));
        }
    }

    private static InvalidPlanException mismatch(String difference) {
        return new InvalidPlanException("is a plan of another configuration: " + difference
                + "; name the root module that it was made in, or plan again with " + PlanReader.HOW_TO_PLAN);
    }
}
