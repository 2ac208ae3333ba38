package dev.failpath.terraform.validate;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.Lifecycle;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what the engine rejects in the structure of blocks as it loads them, even in a block that an override replaces.
 */
public final class LoadChecks {
    private static final Set<String> OWN_BLOCKS = Set.of("provisioner", "connection");
    private static final Set<String> RETIRED = Set.of("chef", "habitat", "puppet", "salt-masterless");

    private final ModuleConfig module;
    private final List<Rejection> found = new ArrayList<>();

    private LoadChecks(ModuleConfig module) {
        this.module = module;
    }

    public static List<Rejection> of(ModuleConfig module) {
        LoadChecks checks = new LoadChecks(module);
        for (Block block : module.topLevel()) {
            checks.misplaced(block, "at the top level");
            if (Set.of("data", "ephemeral", "module", "locals", "output", "variable")
                    .contains(block.type())) {
                block.body().blocks().forEach(inner -> checks.misplaced(inner, "in a `" + block.type() + "` block"));
            }
        }
        module.resourcesAsWritten().forEach(checks::resource);
        return checks.found;
    }

    static boolean isRetired(String provisionerType) {
        return RETIRED.contains(provisionerType);
    }

    private void misplaced(Block block, String where) {
        if (OWN_BLOCKS.contains(block.type())) {
            reject(
                    block.header(),
                    "A `" + block.type() + "` block is not allowed " + where,
                    "Move it into a `resource` block. `terraform_data` is made to hold one.",
                    null);
        }
    }

    private void resource(Resource resource) {
        for (Block block : resource.body().blocks()) {
            if (block.type().equals("dynamic") && block.labels().stream().anyMatch(OWN_BLOCKS::contains)) {
                reject(
                        block.header(),
                        "A `" + block.labels().get(0) + "` block cannot be dynamic",
                        "Write the block out, and put `count` or `for_each` on a `terraform_data` resource around it.",
                        null);
            } else if (block.type().equals("lifecycle")) {
                block.body().blocks().forEach(inner -> misplaced(inner, "in a `lifecycle` block"));
            }
        }
        for (Attribute attribute : resource.body().attributes()) {
            if (OWN_BLOCKS.contains(attribute.name())) {
                reject(
                        attribute.nameSpan(),
                        "`" + attribute.name() + "` is a block, not an argument",
                        attribute.name().equals("provisioner")
                                ? "Write `provisioner \"TYPE\" {`, with no `=`."
                                : "Remove the `=`.",
                        null);
            } else if (!resource.isRemoved()
                    && Resource.isProvisionerContainer(resource.type())
                    && Set.of("when", "on_failure").contains(attribute.name())) {
                reject(
                        attribute.nameSpan(),
                        "`" + attribute.name() + "` is an argument of a provisioner, not of its resource",
                        "Move it into the provisioner.",
                        null);
            }
        }
        atMostOne("connection", resource.body(), null);
        resource.provisioners().forEach(this::provisioner);
        if (resource.isRemoved()) {
            removed(resource);
        }
    }

    private void provisioner(Provisioner provisioner) {
        Body body = provisioner.block().body();
        if (provisioner.block().labels().size() != 1) {
            reject(
                    provisioner.header(),
                    "A provisioner takes one label: its type",
                    "Write `provisioner \""
                            + provisioner.block().labels().stream()
                                    .filter(Schema.PROVISIONER_TYPES::contains)
                                    .findFirst()
                                    .orElse("TYPE")
                            + "\" {`, with no name.",
                    provisioner);
        } else if (isRetired(provisioner.type())) {
            reject(
                    provisioner.header(),
                    "The `" + provisioner.type() + "` provisioner was removed in Terraform 0.15",
                    "Start the tool from `remote-exec` or from cloud-init.",
                    provisioner);
        }
        keyword(provisioner, "when", "create", "destroy");
        keyword(provisioner, "on_failure", "fail", "continue");
        atMostOne("connection", body, provisioner);
        atMostOne("_", body, provisioner);
        for (Block lifecycle : body.blocks("lifecycle")) {
            reject(
                    lifecycle.header(),
                    "A `lifecycle` block is not allowed in a provisioner",
                    "Move it out to the resource.",
                    provisioner);
        }
    }

    private void keyword(Provisioner provisioner, String name, String first, String second) {
        Expr value = provisioner.block().body().value(name);
        if (value != null && !Set.of(first, second).contains(Expr.keyword(value))) {
            reject(
                    value.span(),
                    "`" + name + "` must be the word `" + first + "` or `" + second + "`",
                    name.equals("when")
                            ? "Write one of the two; no expression is allowed. To run a step on a condition, move it to a `terraform_data` resource with `count`."
                            : "Write `fail`, unless the failure does not matter; no expression is allowed. To retry, loop inside the script.",
                    provisioner);
        }
    }

    private void atMostOne(String type, Body body, @Nullable Provisioner provisioner) {
        List<Block> blocks = body.blocks(type);
        for (int i = 0; i < blocks.size(); i++) {
            if (i > 0) {
                reject(
                        blocks.get(i).header(),
                        "Only one `" + type + "` block is allowed here",
                        "Merge it into the first.",
                        provisioner);
            } else if (!blocks.get(i).labels().isEmpty()) {
                reject(
                        blocks.get(i).header(),
                        "A `" + type + "` block takes no label",
                        "Remove the label.",
                        provisioner);
            }
        }
    }

    private void removed(Resource removed) {
        Span header = removed.block().header();
        Expr from = removed.body().value("from");
        if (from == null) {
            reject(header, "This `removed` block has no `from`", "Add `from = TYPE.NAME`.", null);
        } else if (!(from instanceof Expr.Traversal address)
                || address.traversers().stream().anyMatch(traverser -> !(traverser instanceof Expr.Member))) {
            reject(
                    from.span(),
                    "`from` must be a plain address, with no quotes and no instance key",
                    "Write `from = TYPE.NAME`, which covers all instances. To remove only one, delete this block and take the instance out of `count` or `for_each`.",
                    null);
        }
        if (from != null && AddressKind.of(removed.address()) == AddressKind.DATA) {
            reject(from.span(), "A data source needs no `removed` block", "Delete the block.", null);
        }
        for (Attribute setting : Lifecycle.of(removed.body()).body().attributes()) {
            if (!setting.name().equals("destroy")
                    || !Reference.in(setting.value()).isEmpty()) {
                reject(
                        setting.span(),
                        "The `lifecycle` of a `removed` block takes only `destroy`, as true or false",
                        setting.name().equals("destroy")
                                        || Lifecycle.of(removed.body()).body().attribute("destroy") == null
                                ? "In its place, write `destroy = true` to destroy the object, or `destroy = false` to keep it."
                                : "Remove it.",
                        null);
            }
        }
        for (Provisioner provisioner : removed.provisioners()) {
            if (removed.type().equals("module")
                    && from instanceof Expr.Traversal whole
                    && whole.traversers().stream().allMatch(Expr.Member.class::isInstance)) {
                reject(
                        provisioner.header(),
                        "A `removed` block for a whole module cannot have provisioners",
                        "Write one `removed` block for each resource that needs one, with `from = module.NAME.TYPE.NAME` and `lifecycle { destroy = true }`.",
                        provisioner);
            } else if (!provisioner.atDestroy()) {
                reject(
                        provisioner.header(),
                        "A provisioner in a `removed` block needs `when = destroy`",
                        "Add `when = destroy`.",
                        provisioner);
            }
        }
        for (Attribute attribute : removed.body().attributes()) {
            if (!attribute.name().equals("from") && !OWN_BLOCKS.contains(attribute.name())) {
                reject(
                        attribute.nameSpan(),
                        "A `removed` block has no argument `" + attribute.name() + "`",
                        attribute.name().equals("destroy")
                                ? "Move it into a `lifecycle` block."
                                : "Remove it: `self` is read from the state.",
                        null);
            }
        }
        Block connection = removed.connection();
        if (module.engine() == Engine.OPENTOFU && connection != null) {
            reject(
                    connection.header(),
                    "OpenTofu allows no `connection` directly in a `removed` block",
                    "Move it into the provisioner.",
                    null);
        }
        if (module.engine() == Engine.OPENTOFU
                && Engine.isOverride(header.file().path())) {
            reject(
                    header,
                    "OpenTofu allows no `removed` block in an override file",
                    "Move it to an ordinary file.",
                    null);
        }
    }

    private void reject(Span span, String message, String help, @Nullable Provisioner provisioner) {
        found.add(new Rejection(span, message, help, provisioner));
    }
}
