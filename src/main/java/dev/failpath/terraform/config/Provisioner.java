package dev.failpath.terraform.config;

import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Expr;
import dev.failpath.host.HostDeclaration;
import dev.failpath.host.HostKind;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@code provisioner} block.
 *
 * @param address the address of its resource, within the module
 * @param index its position among all the provisioners of that resource, from 1
 */
public record Provisioner(String address, int index, Block block) implements HostDeclaration, ResourceStep {
    public static final String LOCAL_EXEC = "local-exec";
    public static final String REMOTE_EXEC = "remote-exec";
    public static final String FILE = "file";

    private static final Set<String> SCRIPT_ARGUMENTS = Set.of("command", "inline", "script", "scripts");
    private static final Set<String> META_ARGUMENTS = Set.of("when", "on_failure");

    public String type() {
        return block.labels().isEmpty() ? "" : block.labels().get(0);
    }

    @Override
    public HostKind hostKind() {
        return HostKind.PROVISIONER;
    }

    @Override
    public String kind() {
        return "provisioner";
    }

    @Override
    public Span header() {
        return block.header();
    }

    @Override
    public Span span() {
        return block.span();
    }

    @Override
    public List<Span> argumentSpans() {
        return arguments().stream().map(Attribute::span).toList();
    }

    @Override
    public List<Span> scriptArgumentNames() {
        return scriptArguments().stream().map(Attribute::nameSpan).toList();
    }

    @Override
    public StepPhase phase() {
        return atDestroy() ? StepPhase.DESTROY : StepPhase.CREATE;
    }

    @Override
    public boolean atDestroy() {
        return Expr.keyword(block.body().value("when")).equals("destroy");
    }

    @Override
    public boolean continuesOnFailure() {
        return Expr.keyword(block.body().value("on_failure")).equals("continue");
    }

    /**
     * The argument with which the author asks to ignore errors: {@code on_failure = continue}, or the invented {@code
     * ignore_errors = true}. Null if there is neither.
     */
    public @Nullable Attribute errorsIgnoredBy() {
        if (continuesOnFailure()) {
            return block.body().attribute("on_failure");
        }
        Attribute invented = argument("ignore_errors");
        boolean isTrue = invented != null
                && ((invented.value() instanceof Expr.BoolLiteral bool && bool.value())
                        || Expr.keyword(invented.value()).equals("true"));
        return isTrue ? invented : null;
    }

    /**
     * The invented argument with which the author asks for retries, such as {@code retry_count = 3}. Terraform rejects
     * it, but it shows that the step is flaky.
     */
    public @Nullable Attribute retriesAskedBy() {
        Attribute count = argument("retry_count");
        if (count == null) {
            return argument("retry_interval");
        }
        return count.value() instanceof Expr.NumberLiteral number
                        && number.value().signum() == 0
                ? null
                : count;
    }

    public @Nullable Block connection() {
        return block.body().block("connection");
    }

    /** The arguments written in the block itself, other than {@code when} and {@code on_failure}. */
    public List<Attribute> directArguments() {
        return block.body().attributes().stream()
                .filter(attribute -> !META_ARGUMENTS.contains(attribute.name()))
                .toList();
    }

    /**
     * The arguments in the {@code _} block. Terraform merges them with the others, but does not check them at load
     * time.
     */
    private List<Attribute> escapedArguments() {
        Block escape = block.body().block("_");
        return escape == null ? List.of() : escape.body().attributes();
    }

    public List<Attribute> arguments() {
        List<Attribute> all = new ArrayList<>(directArguments());
        all.addAll(escapedArguments());
        return all;
    }

    /** The arguments that hold a script or name its file. */
    public List<Attribute> scriptArguments() {
        return arguments().stream()
                .filter(argument -> SCRIPT_ARGUMENTS.contains(argument.name()))
                .toList();
    }

    public @Nullable Attribute argument(String name) {
        Attribute direct = META_ARGUMENTS.contains(name) ? null : block.body().attribute(name);
        Block escape = direct == null ? block.body().block("_") : null;
        return escape == null ? direct : escape.body().attribute(name);
    }
}
