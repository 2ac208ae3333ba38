package dev.failpath.terraform.config;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code lifecycle} block of a resource or of a {@code removed} block. Only literals count here; {@link #withPreventDestroy} puts a value in place of an expression. */
public record Lifecycle(Body body) {
    public static Lifecycle of(Body resource) {
        Block block = resource.block("lifecycle");
        return new Lifecycle(block == null ? new Body(List.of(), List.of()) : block.body());
    }

    /** The {@code create_before_destroy} argument if it is set to true, and otherwise null. */
    public @Nullable Attribute createBeforeDestroy() {
        return is("create_before_destroy", true) ? body.attribute("create_before_destroy") : null;
    }

    /** The {@code prevent_destroy} argument if it is set to true, and otherwise null. */
    public @Nullable Attribute preventDestroy() {
        return preventsDestroy() ? body.attribute("prevent_destroy") : null;
    }

    public boolean preventsDestroy() {
        return is("prevent_destroy", true);
    }

    /**
     * The argument {@code destroy = false}, or null. With it, the object is dropped from the state where it would be
     * destroyed.
     */
    public @Nullable Attribute skipDestroy() {
        return is("destroy", false) ? body.attribute("destroy") : null;
    }

    /** Whether a {@code removed} block drops its object from the state without destroying it. */
    public boolean forgets(Engine engine) {
        return is("destroy", false) || (engine == Engine.OPENTOFU && body.attribute("destroy") == null);
    }

    public List<Expr> replaceTriggeredBy() {
        return body.value("replace_triggered_by") instanceof Expr.Tuple list ? list.items() : List.of();
    }

    public boolean ignoresAny() {
        return ignores()
                || (body.value("ignore_changes") instanceof Expr.Tuple list
                        && !list.items().isEmpty());
    }

    /** Whether {@code ignore_changes} covers an argument or, given a second name, that key of the argument. */
    public boolean ignores(String... names) {
        Expr ignored = body.value("ignore_changes");
        if (!(ignored instanceof Expr.Tuple list)) {
            return Expr.keyword(ignored).equals("all");
        }
        return list.items().stream()
                .map(item -> Reference.in(item).isEmpty()
                        ? List.of(Expr.keyword(item))
                        : Reference.in(item).get(0).names())
                .anyMatch(path -> path.size() <= names.length
                        && path.equals(List.of(names).subList(0, path.size())));
    }

    private boolean is(String name, boolean expected) {
        return body.isSet(name, expected);
    }

    /** Returns the block with the value of {@code prevent_destroy} as a literal. OpenTofu takes a variable there. */
    public Lifecycle withPreventDestroy(boolean value) {
        return new Lifecycle(new Body(
                body.attributes().stream()
                        .map(argument -> argument.name().equals("prevent_destroy")
                                ? new Attribute(
                                        argument.name(),
                                        argument.nameSpan(),
                                        new Expr.BoolLiteral(
                                                value, argument.value().span()))
                                : argument)
                        .toList(),
                body.blocks()));
    }
}
