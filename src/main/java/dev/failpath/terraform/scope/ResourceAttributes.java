package dev.failpath.terraform.scope;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.Conversion;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.shell.Symbols;
import dev.failpath.source.Hole;
import dev.failpath.terraform.config.ProviderData;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the few resource attributes that follow from the configuration alone, and that carry scripts or their
 * inputs.
 */
public final class ResourceAttributes {
    /** The resource and data source types that have such attributes. */
    private enum EvaluatedType {
        TERRAFORM_DATA,
        NULL_RESOURCE,
        LOCAL_FILE,
        LOCAL_SENSITIVE_FILE,
        TEMPLATE_FILE;

        static @Nullable EvaluatedType named(String type) {
            return switch (type) {
                case "terraform_data" -> TERRAFORM_DATA;
                case "null_resource" -> NULL_RESOURCE;
                case "local_file" -> LOCAL_FILE;
                case "local_sensitive_file" -> LOCAL_SENSITIVE_FILE;
                case "template_file" -> TEMPLATE_FILE;
                default -> null;
            };
        }
    }

    private static final String DEFAULT_PASSWORD_SYMBOLS = "!@#$%&*()-_=+[]{}<>:?";

    private ResourceAttributes() {}

    /** Whether {@link #known} evaluates any attribute of a type, such as {@code local_file}, written without {@code data.}. */
    public static boolean isEvaluated(String resourceType) {
        return EvaluatedType.named(resourceType) != null || CloudInitConfig.isType(resourceType);
    }

    /** The value of an attribute of the resource at an address, or null if only the provider can tell. */
    public static @Nullable Value known(String address, Body body, String name, Supplier<Scope> scope) {
        String written = typeOf(address);
        if (written.equals("data.local_file")) {
            Expr argument = name.equals("content") ? LocalFile.contentReadBy(body) : body.value(name);
            Value value = typed(argument, Type.STRING, scope.get());
            return value instanceof Value.Str ? value : null;
        }
        if (CloudInitConfig.isType(written.substring(written.indexOf('.') + 1))) {
            return name.equals("rendered") ? CloudInitConfig.rendered(body, scope.get()) : null;
        }
        EvaluatedType type = EvaluatedType.named(written.equals("data.template_file") ? "template_file" : written);
        if (type == null) {
            return null;
        }
        return switch (type) {
            case TERRAFORM_DATA ->
                switch (name) {
                    case "input", "triggers_replace" -> ModuleScope.valueOf(body.value(name), scope.get());
                    case "output" -> ModuleScope.valueOf(body.value("input"), scope.get());
                    case "store" -> store(body.block(name), address, scope.get());
                    default -> null;
                };
            case NULL_RESOURCE ->
                name.equals("triggers") ? typed(body.value(name), Type.mapOf(Type.STRING), scope.get()) : null;
            case LOCAL_FILE ->
                name.equals("filename") || name.equals("content")
                        ? typed(body.value(name), Type.STRING, scope.get())
                        : null;
            case LOCAL_SENSITIVE_FILE ->
                name.equals("filename") ? typed(body.value(name), Type.STRING, scope.get()) : null;
            case TEMPLATE_FILE -> name.equals("rendered") ? rendered(body, scope.get()) : null;
        };
    }

    /** Whether an attribute of the resource or data source at an address is known to be sensitive. */
    static boolean isSecret(String address, String name) {
        String type = typeOf(address);
        return ProviderData.isSensitive(type.substring(type.lastIndexOf('.') + 1), name);
    }

    /** Marks a generated password with the special characters that it is drawn from. */
    static Set<Hole.Mark> marksOf(String address, Body body, Supplier<Scope> scope) {
        if (!typeOf(address).equals("random_password")
                || (body.value("special") != null && !body.isSet("special", true))) {
            return Set.of();
        }
        Value own = ModuleScope.valueOf(body.value("override_special"), scope.get());
        return Set.of(Symbols.in(
                own == null
                        ? DEFAULT_PASSWORD_SYMBOLS
                        : own instanceof Value.Str symbols ? symbols.text().chars() : ""));
    }

    /** The address without its last segment: {@code aws_instance} or {@code data.template_file}. */
    public static String typeOf(String address) {
        return address.substring(0, Math.max(0, address.lastIndexOf('.')));
    }

    /**
     * An argument converted to its type in the provider's schema: with {@code triggers = { n = 1 }}, {@code n} is
     * {@code "1"}.
     */
    private static @Nullable Value typed(@Nullable Expr argument, Type type, Scope scope) {
        return argument == null
                ? null
                : new Conversion(argument.span()).convertOrKeep(Evaluator.evaluate(argument, scope), type);
    }

    /**
     * The {@code store} attribute of a {@code terraform_data}. The block's {@code input} is write-only, and comes back
     * as {@code output}, or as {@code sensitive_output} if it is marked sensitive.
     */
    private static @Nullable Value store(@Nullable Block block, String address, Scope scope) {
        if (block == null) {
            return null;
        }
        Map<String, Value> members = new HashMap<>();
        for (String name : List.of("input", "version", "sensitive", "replace")) {
            members.put(
                    name,
                    Objects.requireNonNullElse(ModuleScope.valueOf(block.body().value(name), scope), new Value.Null()));
        }
        Value input = Objects.requireNonNull(members.put("input", new Value.Null()));
        boolean isPlain =
                block.body().value("sensitive") == null || block.body().isSet("sensitive", false);
        Value secret = new Value.Unknown(
                Hole.named(address + ".store.sensitive_output").withSensitive(true));
        members.put("output", isPlain ? input : Value.unknown(address + ".store.output"));
        members.put("sensitive_output", isPlain ? new Value.Null() : secret);
        return Value.object(members);
    }

    private static @Nullable Value rendered(Body body, Scope scope) {
        Value variables = typed(body.value("vars"), Type.mapOf(Type.STRING), scope);
        return ModuleScope.valueOf(body.value("template"), scope) instanceof Value.Str template
                ? Evaluator.render(template.text(), variables == null ? Value.object(Map.of()) : variables, scope)
                : null;
    }
}
