package dev.failpath.terraform.validate;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Scope;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import dev.failpath.source.Phrases;
import dev.failpath.source.Span;
import dev.failpath.source.Spelling;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.scope.InstanceScope;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks the arguments of a resource's provisioners and connections against their schemas, as {@code validate} does.
 */
public final class SchemaChecks {

    /** How a remote script does for itself what an argument of {@code local-exec} does. */
    private static final Map<String, String> IN_REMOTE_SCRIPT = Map.of(
            "working_dir",
            "`cd FOLDER || exit 1`",
            "environment",
            "`export NAME=VALUE` for each variable",
            "interpreter",
            "a line such as `#!/bin/bash`");

    private static final Set<String> STRING_FUNCTIONS = Set.of("format", "join", "jsonencode", "yamlencode");

    private final ModuleConfig module;
    private final Scope scope;
    private final List<Rejection> found = new ArrayList<>();
    private @Nullable Provisioner current;

    /** Arguments of the resource's connection whose values are never used, and so are not checked. */
    private List<Attribute> overridden = List.of();

    private SchemaChecks(ModuleConfig module, Scope scope) {
        this.module = module;
        this.scope = scope;
    }

    public static List<Rejection> of(ModuleConfig module, List<Resource> resources) {
        SchemaChecks checks = new SchemaChecks(module, InstanceScope.symbolic(ModuleScope.forAnyInput(module)));
        for (Resource resource : resources) {
            Block shared = resource.connection();
            checks.current = null;
            if (shared != null && !resource.provisioners().isEmpty()) {
                checks.overridden = shared.body().attributes().stream()
                        .filter(resource::isOverriddenEverywhere)
                        .toList();
                checks.connection(shared, Schema.CONNECTION);
            }
            resource.provisioners().forEach(provisioner -> checks.provisioner(provisioner, shared != null));
        }
        return checks.found;
    }

    private void provisioner(Provisioner provisioner, boolean inheritsConnection) {
        current = provisioner;
        Schema schema = Schema.ofProvisioner(provisioner.type());
        if (schema == null) {
            if (provisioner.block().labels().size() == 1 && !LoadChecks.isRetired(provisioner.type())) {
                reject(
                        provisioner.header(),
                        "There is no provisioner `" + provisioner.type() + "`",
                        suggestion(
                                provisioner.type(),
                                Schema.PROVISIONER_TYPES,
                                "The built-in ones are `local-exec`, `remote-exec` and `file`."));
            }
            return;
        }
        arguments(provisioner.arguments(), provisioner.header(), schema);
        for (Block block : provisioner.block().body().blocks()) {
            if (block.type().equals("connection")) {
                connection(block, inheritsConnection ? Schema.CONNECTION.withNothingRequired() : Schema.CONNECTION);
            } else if (!block.type().equals("_") && !block.type().equals("lifecycle")) {
                unexpected(block, schema);
            }
        }
    }

    private void connection(Block block, Schema schema) {
        arguments(block.body().attributes(), block.header(), schema);
        block.body().blocks().forEach(inner -> unexpected(inner, schema));
    }

    private void unexpected(Block block, Schema schema) {
        boolean isArgument = schema.arguments().containsKey(block.type());
        reject(
                block.header(),
                isArgument
                        ? "`" + block.type() + "` is an argument, not a block"
                        : "`" + schema.owner() + "` takes no `" + block.type() + "` block",
                isArgument
                        ? "Write `" + block.type() + " = "
                                + shapeOf(schema.arguments().get(block.type())) + "`."
                        : block.type().startsWith("retr") ? retryHelp(schema) : "Remove it.");
    }

    private void arguments(List<Attribute> arguments, Span header, Schema schema) {
        List<String> names = new ArrayList<>();
        List<Attribute> alternatives = new ArrayList<>();
        for (Attribute argument : arguments) {
            Schema.Type type = schema.arguments().get(argument.name());
            if (type == null) {
                reject(
                        argument.nameSpan(),
                        "`" + schema.owner() + "` has no argument `" + argument.name() + "`",
                        remedy(argument, schema));
                // A misspelt argument is one mistake, not also a missing one.
                Spelling.nearest(argument.name(), schema.arguments().keySet()).ifPresent(names::add);
                continue;
            }
            if (names.contains(argument.name())
                    && arguments.stream()
                                    .filter(other -> other.name().equals(argument.name()))
                                    .count()
                            > 1) {
                reject(argument.nameSpan(), "`" + argument.name() + "` is set twice", "Keep one of the two.");
            }
            Value value = type == Schema.Type.STRING && isString(argument.value())
                    ? Value.unknown(argument.name())
                    : Evaluator.evaluate(argument.value(), scope);
            if ((!fits(value, type) || !declaredTypeFits(argument.value(), type)) && !overridden.contains(argument)) {
                reject(argument.value().span(), "`" + argument.name() + "` must be " + type.described, typeHelp(type));
            }
            if (!schema.exactlyOne().contains(argument.name())) {
                names.add(argument.name());
            } else if (!(value instanceof Value.Null)) {
                names.add(argument.name());
                alternatives.add(argument);
            }
        }
        schema.required().stream().filter(name -> !names.contains(name)).forEach(name -> missing(name, header, schema));
        String choices = "`" + String.join("`, `", schema.exactlyOne()) + "`";
        if (!schema.exactlyOne().isEmpty() && schema.exactlyOne().stream().noneMatch(names::contains)) {
            reject(header, "`" + schema.owner() + "` needs one of " + choices, "Add the one that you mean.");
        }
        alternatives.stream()
                .skip(1)
                .forEach(extra -> reject(
                        extra.nameSpan(),
                        "`" + schema.owner() + "` takes only one of " + choices,
                        "Give each its own provisioner block."));
    }

    private void missing(String name, Span header, Schema schema) {
        reject(
                header,
                "`" + schema.owner() + "` needs the argument `" + name + "`",
                current == null
                        ? "Add `host` here. A resource's connection needs it even if each provisioner sets its own."
                        : "Add `" + name + " = ...`.");
    }

    /** The help for an unknown argument. Tutorials and other tools have taught several arguments that do not exist. */
    private static String remedy(Attribute argument, Schema schema) {
        String name = argument.name();
        if (Set.of("ignore_errors", "ignore_error", "ignore_failure", "continue_on_error")
                .contains(name)) {
            return argument.value().span().text().matches("\"?false\"?")
                    ? "Remove it: a failure stops the run by default."
                    : "To go on after a failure, write `on_failure = continue` in its place.";
        }
        if (name.startsWith("retr") || name.startsWith("max_retr")) {
            return retryHelp(schema);
        }
        if (name.equals("when") || name.equals("on_failure")) {
            return "Move it directly into the provisioner.";
        }
        if (name.equals("connection")) {
            return "It is a block: remove the `=`.";
        }
        if (name.equals("timeout")) {
            return schema.owner().equals(Provisioner.FILE)
                    ? "Move it into the `connection`, where it limits the time to connect."
                    : "A provisioner has no time limit. Remove this, and put `timeout 600` in front of the program that may hang.";
        }
        if (name.equals("key_file")) {
            return "Write `private_key = file(\"PATH\")` in its place.";
        }
        if (schema.owner().equals(Provisioner.REMOTE_EXEC) && IN_REMOTE_SCRIPT.containsKey(name)) {
            return "Only `local-exec` has it. Remove it, and start the script with " + IN_REMOTE_SCRIPT.get(name) + ".";
        }
        List<String> known = new ArrayList<>(schema.arguments().keySet());
        known.addAll(List.of("when", "on_failure"));

        return Schema.PROVISIONER_TYPES.stream()
                .filter(type -> Optional.ofNullable(Schema.ofProvisioner(type))
                        .filter(other -> other.arguments().containsKey(name))
                        .isPresent())
                .findFirst()
                .map(type -> "Only `" + type + "` has it. Use that provisioner, or remove this.")
                .orElseGet(() -> suggestion(name, known, "Remove it."));
    }

    private static String retryHelp(Schema schema) {
        return switch (schema.owner()) {
            case "connection" -> "Connecting is retried until `timeout`; set that instead.";
            case Provisioner.FILE -> "Remove it. Only connecting is retried, until the connection's `timeout`.";
            default ->
                "Terraform never retries a provisioner. Remove this, and loop in the script: " + Phrases.RETRY_LOOP
                        + ".";
        };
    }

    private static String shapeOf(Schema.@Nullable Type type) {
        return type == Schema.Type.MAP ? "{ ... }" : type == Schema.Type.LIST ? "[...]" : "...";
    }

    private static String suggestion(String typed, Collection<String> names, String otherwise) {
        return Spelling.nearest(typed, names)
                .map(name -> "Did you mean `" + name + "`?")
                .orElse(otherwise);
    }

    private static String typeHelp(Schema.Type type) {
        return switch (type) {
            case LIST -> "Write it as `[\"...\"]`, one string for each item; `flatten` removes inner lists.";
            case MAP -> "Write it as `{ NAME = \"value\" }`; `jsonencode` turns a list or a map into a string.";
            case STRING -> "`join` turns a list into a string.";
            default -> "Change the value.";
        };
    }

    /**
     * Whether the expression is plainly a string. The contents of an upload can take long to evaluate, and most show
     * their type without that.
     */
    private static boolean isString(Expr value) {
        return value instanceof Expr.Template
                || (value instanceof Expr.Call call && STRING_FUNCTIONS.contains(call.function()));
    }

    private static boolean fits(Value value, Schema.Type type) {
        if (value instanceof Value.Unknown || value instanceof Value.Null) {
            return true;
        }
        if (value instanceof Value.Seq list) {
            return type == Schema.Type.LIST && list.items().stream().allMatch(item -> fits(item, Schema.Type.STRING));
        }
        if (value instanceof Value.Obj map) {
            return type == Schema.Type.MAP
                    && map.members().values().stream().allMatch(item -> fits(item, Schema.Type.STRING));
        }
        return switch (type) {
            case LIST, MAP -> false;
            case STRING -> true;
            default -> !Values.isKnown(value) || converts(value, type);
        };
    }

    private static boolean converts(Value value, Schema.Type type) {
        try {
            Object unused = type == Schema.Type.BOOL ? Values.toBool(value) : Values.toNumber(value);
            return true;
        } catch (EvalException refused) {
            return false;
        }
    }

    /**
     * Whether the declared type of a variable fits the argument. {@code validate} does not know a variable's value, but
     * does know its type.
     */
    private boolean declaredTypeFits(Expr value, Schema.Type type) {
        Expr bare = value instanceof Expr.Interpolation wrapped ? wrapped.value() : value;
        if (!(bare instanceof Expr.Traversal path)
                || path.traversers().size() != 1
                || !Expr.keyword(path.base()).equals("var")) {
            return true;
        }
        Body variable = module.variable(Reference.in(path).get(0).member());
        Expr declared = variable == null ? null : variable.value("type");
        return switch (declared instanceof Expr.Call call ? call.function() : Expr.keyword(declared)) {
            case "list", "set", "tuple" -> type == Schema.Type.LIST;
            case "map", "object" -> type == Schema.Type.MAP;
            case "string", "number", "bool" -> type != Schema.Type.LIST && type != Schema.Type.MAP;
            default -> true;
        };
    }

    private void reject(Span span, String message, String help) {
        found.add(new Rejection(span, message, help, current));
    }
}
