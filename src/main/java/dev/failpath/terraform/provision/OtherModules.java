package dev.failpath.terraform.provision;

import dev.failpath.eval.value.Value;
import dev.failpath.hcl.Body;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.scope.ModuleScope;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What other modules of the tree add to the machine where Terraform runs: the files that they write, and the paths that
 * their outputs stand for.
 *
 * @param scope the scope of the module {@code here}
 * @param writers the other modules that have a {@code local_file} upstream of the resource, nearest first
 */
record OtherModules(ModuleNode here, ModuleScope scope, Supplier<List<ModuleNode>> writers)
        implements MachineFiles.Upload {
    /** The hole for an output as a path spells it, with the key of the call's instance if there is one. */
    private static final Pattern OUTPUT = Pattern.compile("\\$\\{(module\\.[\\w-]+)[^}]*\\.([\\w-]+)}");

    @Nullable
    Text open(String path) {
        return writers.get().stream()
                .flatMap(module -> scope.instancesAt(here, module).stream())
                .map(instance -> instance.generated().open(path))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Replaces each output in a path, such as <code>${module.tools.folder}</code>, that has one known value. */
    String withOutputs(String path) {
        String replaced = OUTPUT.matcher(path)
                .replaceAll(output -> Matcher.quoteReplacement(
                        valueOf(output.group(1), output.group(2)).orElse(output.group())));
        return PosixPaths.clean(PosixPaths.stripWorkingFolder(replaced));
    }

    /** The call may be in a caller, which has passed the output down in a variable. */
    private Optional<String> valueOf(String call, String output) {
        for (ModuleNode caller = here; caller != null; caller = caller.caller()) {
            ModuleNode callee = caller.callee(call).orElse(null);
            Body declaration =
                    callee == null ? null : callee.module().declarations().get("output." + output);
            if (callee != null && declaration != null) {
                List<Optional<String>> values = scope.instancesAt(here, callee).stream()
                        .map(instance ->
                                ModuleScope.valueOf(declaration.value("value"), instance) instanceof Value.Str value
                                        ? Optional.of(value.text().show())
                                        : Optional.<String>empty())
                        .distinct()
                        .toList();
                return values.size() == 1 ? values.get(0) : Optional.empty();
            }
        }
        return Optional.empty();
    }
}
