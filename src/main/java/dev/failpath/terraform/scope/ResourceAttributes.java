package dev.failpath.terraform.scope;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.Conversion;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Value;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Hole;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The few resource attributes that follow from the configuration alone, and that carry scripts or their inputs. */
public final class ResourceAttributes {
    private static final Set<String> SECRETS = Set.of(
            "password",
            "admin_password",
            "administrator_login_password",
            "master_password",
            "private_key_pem",
            "private_key_openssh",
            "secret_string",
            "secret_data",
            "primary_access_key",
            "random_password.result",
            "aws_iam_access_key.secret",
            "aws_ssm_parameter.value",
            "aws_eks_cluster_auth.token",
            "azurerm_key_vault_secret.value",
            "google_service_account_key.private_key",
            "vault_generic_secret.data",
            "vault_kv_secret_v2.data");

    private ResourceAttributes() {}

    /** Null if only the provider can tell. */
    public static @Nullable Value known(String address, Body body, String name, Supplier<Scope> scope) {
        return switch (typeOf(address) + "." + name) {
            case "terraform_data.input", "terraform_data.triggers_replace" ->
                ModuleScope.valueOf(body.value(name), scope.get());
            case "null_resource.triggers" -> typed(body.value(name), Type.mapOf(Type.STRING), scope.get());
            case "local_file.filename", "local_file.content" -> typed(body.value(name), Type.STRING, scope.get());
            case "terraform_data.store" -> store(body.block(name), address, scope.get());
            case "terraform_data.output" -> ModuleScope.valueOf(body.value("input"), scope.get());
            case "data.template_file.rendered", "template_file.rendered" -> rendered(body, scope.get());
            default -> null;
        };
    }

    /** Provider schemas are not read, so these are the attributes that are well known to be marked sensitive. */
    static boolean isSecret(String address, String name) {
        String type = typeOf(address);
        return SECRETS.contains(name) || SECRETS.contains(type.substring(type.lastIndexOf('.') + 1) + "." + name);
    }

    private static String typeOf(String address) {
        return address.substring(0, Math.max(0, address.lastIndexOf('.')));
    }

    /** A provider gives an argument back in its own type: with {@code triggers = { n = 1 }}, {@code n} is {@code "1"}. */
    private static @Nullable Value typed(@Nullable Expr argument, Type type, Scope scope) {
        return argument == null
                ? null
                : new Conversion(argument.span()).orAsGiven(Evaluator.evaluate(argument, scope), type);
    }

    /** Its {@code input} is write-only, and comes back as {@code output}, or as {@code sensitive_output} if so marked. */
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
