package dev.failpath.terraform.validate;

import dev.failpath.eval.Evaluator;
import dev.failpath.eval.function.Functions;
import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.Value;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.hcl.Reference;
import dev.failpath.source.FileProblem;
import dev.failpath.source.Spelling;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.config.Resource;
import dev.failpath.terraform.scope.ModuleScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the names in provisioners and connections that {@code validate} cannot resolve. */
public final class NameChecks {
    private static final Map<String, List<String>> SELF = Map.of(
            "terraform_data", List.of("id", "input", "output", "triggers_replace"),
            "null_resource", List.of("id", "triggers"));
    private static final Map<String, List<String>> FIXED = Map.of(
            "count", List.of("index"),
            "each", List.of("key", "value"),
            "path", List.of("module", "root", "cwd"),
            "terraform", List.of("workspace", "applying"),
            "tofu", List.of("workspace", "applying"));

    /** Suggestions stop after this many rejections, because each suggestion looks at every name in the module. */
    private static final int MOST_SUGGESTIONS = 50;

    private final ModuleConfig module;
    private final ModuleScope scope;
    private final List<Rejection> found = new ArrayList<>();

    private NameChecks(ModuleConfig module) {
        this.module = module;
        this.scope = ModuleScope.forAnyInput(module);
    }

    public static List<Rejection> of(ModuleConfig module, List<Resource> resources) {
        NameChecks checks = new NameChecks(module);
        for (Resource resource : resources) {
            ProvisionerReference.allIn(resource).stream()
                    .filter(use -> !DestroyReferences.isForbidden(use, module.engine()))
                    .forEach(checks::reference);
            for (Provisioner provisioner : resource.provisioners()) {
                for (Attribute argument : provisioner.arguments()) {
                    Reference.unguardedCallsIn(argument.value()).forEach(call -> checks.call(call, provisioner));
                }
            }
        }
        return checks.found;
    }

    private void reference(ProvisionerReference use) {
        String root = use.reference().root();
        String member = use.reference().member();
        String repetition = root.equals("count") ? "count" : root.equals("each") ? "for_each" : null;
        if (use.isBareName()) {
            reject(
                    use,
                    "`" + root + "` is not a name that Terraform knows",
                    "For a shell variable write `$" + root + "` or `$${" + root
                            + "}`; for a plain word, put it in quotes.");
        } else if (repetition != null && use.resource().body().attribute(repetition) == null) {
            reject(
                    use,
                    "`" + root + "." + member + "` is used in a resource without `" + repetition + "`",
                    "Add `" + repetition + "`, or remove the reference.");
        } else if (root.equals("self")) {
            boolean evaluated = use.reference().guard() == Reference.Guard.NONE && !member.isEmpty();
            member(
                    use,
                    evaluated ? attributesOf(use.resource()) : null,
                    "`" + use.resource().type() + "`");
        } else if (root.equals("tofu") && module.engine() == Engine.TERRAFORM) {
            reject(
                    use,
                    "Only OpenTofu knows `" + use.name() + "`",
                    "Write `terraform." + member + "`, or pass `--engine opentofu`.");
        } else if (FIXED.containsKey(root)) {
            member(use, FIXED.get(root), "`" + root + "`");
        } else if (module.problems().isEmpty()) {
            declared(use);
        }
    }

    /**
     * The attributes of {@code self}, or null if only the provider knows them. A {@code store} block shows that the
     * module is written for Terraform 1.16 or later, which has that attribute.
     */
    private static @Nullable List<String> attributesOf(Resource resource) {
        List<String> always = SELF.get(resource.type());
        boolean mayStore = resource.isRemoved()
                || resource.body().blocks().stream()
                        .anyMatch(block ->
                                block.type().equals("store") || block.labels().contains("store"));
        return always != null && mayStore && resource.type().equals("terraform_data")
                ? Stream.concat(always.stream(), Stream.of("store")).toList()
                : always;
    }

    private void member(ProvisionerReference use, @Nullable List<String> members, String owner) {
        String member = use.reference().member();
        if (members != null && !members.contains(member)) {
            reject(use, owner + " has no attribute `" + member + "`", "It has `" + String.join("`, `", members) + "`.");
        }
    }

    /**
     * Rejects a reference to an undeclared name. It is called only for a module that was read whole, since the
     * declaration may be in an unread file.
     */
    private void declared(ProvisionerReference use) {
        List<String> names = use.reference().names();
        List<String> path = names.get(0).equals("resource") ? names.subList(1, names.size()) : names;
        int length = use.reference().addressLength();
        String address = String.join(".", path.subList(0, Math.min(length, path.size())));
        if (AddressKind.of(address) == AddressKind.LOCAL
                ? module.locals().containsKey(path.get(1))
                : module.declarations().containsKey(address)) {
            return;
        }
        Collection<String> candidates = found.size() >= MOST_SUGGESTIONS
                ? List.of()
                : AddressKind.of(address) == AddressKind.LOCAL
                        ? module.locals().keySet().stream()
                                .map(name -> "local." + name)
                                .toList()
                        : module.declarations().keySet();
        reject(
                use,
                "`" + address + "` is not declared in this module",
                Spelling.nearest(address, candidates)
                        .map(name -> "Did you mean `" + name + "`?")
                        .orElse("Declare it, or correct the name."));
    }

    /**
     * Checks a function call. An unknown function whose name is like no known one passes, since it may be from a newer
     * release.
     */
    private void call(Expr.Call call, Provisioner provisioner) {
        String name = call.function();
        if (name.equals("list") || name.equals("map")) {
            found.add(new Rejection(
                    call.span(),
                    "The function `" + name + "` was removed in Terraform 0.15",
                    name.equals("list") ? "Write `[a, b]`." : "Write `{ key = value }`.",
                    provisioner));
        } else if (!Functions.names().contains(name)) {
            Spelling.nearest(name, Functions.names())
                    .ifPresent(meant -> found.add(new Rejection(
                            call.span(),
                            "There is no function `" + name + "`",
                            "Did you mean `" + meant + "`?",
                            provisioner)));
        } else if ((name.equals("file") || name.equals("templatefile"))
                && !call.arguments().isEmpty()) {
            missingFile(call.arguments().get(0))
                    .ifPresent(path -> found.add(new Rejection(
                            call.span(),
                            "`" + name + "` reads `" + path + "`, which does not exist",
                            "Correct the path. The file is read before anything is applied, so no resource can make it.",
                            provisioner)));
            if (name.equals("templatefile") && call.arguments().size() == 2) {
                template(call, provisioner);
            }
        }
    }

    /** Terraform checks every name in a template against its variables, in branches that are not taken too. */
    private void template(Expr.Call call, Provisioner provisioner) {
        if (!(Evaluator.evaluate(call.arguments().get(0), scope) instanceof Value.Str path)
                || !path.text().isKnown()) {
            return;
        }
        try {
            Expr template = Hcl.parseTemplate(
                    Text.written(scope.files().read(path.text().chars()).whole()));
            if (Evaluator.evaluate(call.arguments().get(1), scope) instanceof Value.Obj variables) {
                Reference.in(template).stream()
                        .filter(reference -> !variables.members().containsKey(reference.root()))
                        .forEach(reference -> found.add(new Rejection(
                                reference.span(),
                                "`" + reference.root() + "` is not among the variables of this template",
                                "Pass it to `templatefile`; or, for a shell variable, write `$${" + reference.root()
                                        + "}`.",
                                provisioner)));
            }
        } catch (SyntaxException broken) {
            if (broken.problem().kind() == FileProblem.Kind.SYNTAX) {
                found.add(new Rejection(
                        broken.problem().span(),
                        broken.problem().message(),
                        broken.problem().help(),
                        provisioner));
            }
        } catch (EvalException unreadable) {
            // A missing file is rejected by the caller, and any other unreadable file is reported as an unread script.
        }
    }

    /**
     * The path that an expression names, if no such file exists. Only a path from {@code path.module} counts, because
     * only that means the same for every caller.
     */
    private Optional<String> missingFile(Expr path) {
        boolean inModule = Reference.in(path).stream()
                .anyMatch(reference -> reference.names().equals(List.of("path", "module")));
        if (!inModule
                || !(Evaluator.evaluate(path, scope) instanceof Value.Str known)
                || !known.text().isKnown()) {
            return Optional.empty();
        }
        Optional<Path> file =
                scope.files().resolve(known.text().chars()).filter(candidate -> candidate.startsWith(module.folder()));
        return file.filter(this::isAbsent).map(unused -> known.text().chars());
    }

    private boolean isAbsent(Path file) {
        try {
            module.tree().read(file);
            return false;
        } catch (UnreadableException unreadable) {
            return unreadable.isMissing();
        }
    }

    private void reject(ProvisionerReference use, String message, String help) {
        found.add(new Rejection(use.reference().span(), message, help, use.provisioner()));
    }
}
