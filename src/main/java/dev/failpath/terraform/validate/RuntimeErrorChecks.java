package dev.failpath.terraform.validate;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.Value;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.shell.Dialect;
import dev.failpath.source.Span;
import dev.failpath.source.Spelling;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what passes {@code validate} and then fails when the provisioner runs, whatever the variables are. */
public final class RuntimeErrorChecks {
    private final Resource resource;
    private final Scope scope;
    private final List<Rejection> found;

    private RuntimeErrorChecks(Resource resource, Scope scope, List<Rejection> found) {
        this.resource = resource;
        this.scope = scope;
        this.found = found;
    }

    public static List<Rejection> of(ModuleConfig module) {
        InstanceScope instance = InstanceScope.symbolic(ModuleScope.forAnyInput(module));
        List<Rejection> found = new ArrayList<>();
        for (Resource resource : module.resources()) {
            RuntimeErrorChecks checks = new RuntimeErrorChecks(resource, instance.withSelf(resource, false), found);
            resource.provisioners().forEach(checks::provisioner);
            ProvisionerReference.allIn(resource).forEach(checks::selfKey);
        }
        return found;
    }

    private void provisioner(Provisioner provisioner) {
        if (provisioner.type().equals(Provisioner.LOCAL_EXEC)) {
            localExec(provisioner);
        } else if (Schema.PROVISIONER_TYPES.contains(provisioner.type())) {
            connection(provisioner);
            inline(provisioner);
        }
    }

    private void localExec(Provisioner provisioner) {
        Attribute command = provisioner.argument("command");
        Value value = valueOf(command);
        if (command != null && isEmpty(value)) {
            reject(
                    command.value().span(),
                    "The command is " + (value instanceof Value.Null ? "null" : "empty"),
                    "Give it a command; `true` does nothing and succeeds.",
                    provisioner);
        }
        Attribute interpreter = provisioner.argument("interpreter");
        if (interpreter != null
                && valueOf(interpreter) instanceof Value.Seq list
                && !list.items().isEmpty()
                && chars(list.items().get(0)).matches("\\S+ +-.*")) {
            reject(
                    interpreter.value().span(),
                    "The first item of `interpreter` is taken whole for the name of a program",
                    "Give each word an item of its own.",
                    provisioner);
        }
        List<String> words = interpreter != null && valueOf(interpreter) instanceof Value.Seq all
                ? all.items().stream().map(RuntimeErrorChecks::chars).toList()
                : List.of();
        List<String> shell = words.stream()
                .dropWhile(word -> Dialect.ofProgram(word) == null)
                .toList();
        if (interpreter != null
                && !shell.isEmpty()
                && !words.contains("")
                && shell.stream().skip(1).allMatch(option -> option.matches("--[a-z-]+|-[abd-rt-z]+|pipefail|errexit"))
                && chars(value).strip().matches("(?s)[^/\uFFFC]*\\s.*|.*(\\n|\\.sh\\s).*")) {
            reject(
                    interpreter.value().span(),
                    "Without `-c`, the shell takes the whole command for the name of a file",
                    "Write `[\"" + String.join("\", \"", words) + "\", \"-c\"]`.",
                    provisioner);
        }
    }

    private void inline(Provisioner provisioner) {
        Attribute inline = provisioner.argument("inline");
        if (inline == null || !(valueOf(inline) instanceof Value.Seq lines)) {
            return;
        }
        if (lines.items().isEmpty()) {
            reject(
                    inline.value().span(),
                    "`inline` is an empty list",
                    "Add a command, or remove the provisioner.",
                    provisioner);
        }
        for (int i = 0; i < lines.items().size(); i++) {
            if (isEmpty(lines.items().get(i))) {
                Expr item = inline.value() instanceof Expr.Tuple tuple
                        ? tuple.items().get(i)
                        : inline.value();
                reject(
                        item.span(),
                        "`inline` has an empty item",
                        "Remove it, or wrap the list in `compact(...)`.",
                        provisioner);
            }
        }
    }

    private void connection(Provisioner provisioner) {
        boolean writtenAsArgument =
                provisioner.argument("connection") != null || resource.body().attribute("connection") != null;
        if (provisioner.connection() == null && resource.connection() == null && !writtenAsArgument) {
            reject(
                    provisioner.header(),
                    "`" + provisioner.type() + "` has no connection",
                    "Add a `connection` block with `host`, here or in the resource.",
                    provisioner);
        }
        Expr type = resource.connectionArgument(provisioner, "type");
        String typeName = known(type);
        if (type != null && !Set.of("", "ssh", "winrm").contains(typeName)) {
            reject(type.span(), "There is no connection type `" + typeName + "`", "Use `ssh` or `winrm`.", provisioner);
        }
        Expr platform = resource.connectionArgument(provisioner, "target_platform");
        if (platform != null
                && !typeName.equals("winrm")
                && !Set.of("", "unix", "windows").contains(known(platform))) {
            reject(
                    platform.span(),
                    "There is no target platform `" + known(platform) + "`",
                    "Use `unix` or `windows`.",
                    provisioner);
        }
        Expr key = resource.connectionArgument(provisioner, "private_key");
        if (key != null && !typeName.equals("winrm") && known(key).matches("\\S*[/.]\\S*")) {
            reject(
                    key.span(),
                    "`private_key` is given a path, but takes the key itself",
                    "Wrap the path in `file(...)`.",
                    provisioner);
        }
    }

    /**
     * Rejects a key that is missing from {@code self.triggers} or {@code self.input}, which {@code validate} does not
     * look into.
     */
    private void selfKey(ProvisionerReference use) {
        List<String> names = use.reference().names();
        if (!names.get(0).equals("self") || names.size() < 3 || use.reference().guard() != Reference.Guard.NONE) {
            return;
        }
        String attribute = names.get(1);
        String written = attribute.equals("output") ? "input" : attribute;
        boolean isOwn = resource.type().equals("null_resource")
                ? attribute.equals("triggers")
                : resource.type().equals("terraform_data")
                        && Set.of("input", "triggers_replace").contains(written);
        if (!isOwn || resource.isRemoved()) {
            return;
        }
        Value value = resource.body().attribute(written) == null
                ? new Value.Null()
                : valueOf(resource.body().attribute(written));
        String key = names.get(2);
        Set<String> keys = value instanceof Value.Obj map ? map.members().keySet() : Set.of();
        boolean isIndex = value instanceof Value.Seq && key.matches("\\d+");
        boolean isOpaque = value instanceof Value.Unknown
                || (value instanceof Value.Str string && string.text().onlyHole() != null);
        if (!isOpaque && !isIndex && !keys.contains(key)) {
            reject(
                    use.reference().span(),
                    "`" + written + "` has no key `" + key + "`",
                    Spelling.nearest(key, keys)
                            .map(meant -> "Did you mean `" + meant + "`?")
                            .orElse(
                                    "Add it to `" + written
                                            + "`. Objects that exist already lack it, so read it with `try()` at destroy time."),
                    use.provisioner());
        }
    }

    private Value valueOf(@Nullable Attribute argument) {
        return argument == null ? Value.unknown("absent") : Evaluator.evaluate(argument.value(), scope);
    }

    /** The value of a string expression, or an empty string if the value is not known. */
    private String known(@Nullable Expr expression) {
        return ModuleScope.valueOf(expression, scope) instanceof Value.Str string
                        && string.text().isKnown()
                ? string.text().chars()
                : "";
    }

    private static String chars(Value value) {
        return value instanceof Value.Str string ? string.text().chars() : "";
    }

    private static boolean isEmpty(Value value) {
        return value instanceof Value.Null
                || (value instanceof Value.Str string && string.text().isEmpty());
    }

    private void reject(Span span, String message, String help, @Nullable Provisioner provisioner) {
        found.add(new Rejection(span, message, help, provisioner));
    }
}
