package dev.failpath.terraform.scope;

import dev.failpath.eval.value.Value;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.eval.variant.Memo;
import dev.failpath.hcl.Expr;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Resource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files that the {@code local_file} resources of one module write. */
public final class GeneratedFiles {
    private final Assumption assumption;
    private final Memo<Map<String, List<Supplier<Optional<Text>>>>> contents;

    /** The resources that write one path. Each of them is a variant. */
    private record Writers(GeneratedFiles files, String path) implements Assumption.Alternatives {}

    GeneratedFiles(ModuleScope scope, Assumption assumption) {
        this.assumption = assumption;
        this.contents = new Memo<>(assumption, () -> find(scope));
    }

    public @Nullable Text open(String path) {
        String clean = PosixPaths.clean(path);
        List<Supplier<Optional<Text>>> writers = contents.get().get(clean);
        return writers == null
                ? null
                : writers.get(assumption.pick(new Writers(this, clean), writers.size()))
                        .get()
                        .orElse(null);
    }

    /** The clean paths of all the generated files. */
    public Set<String> paths() {
        return contents.get().keySet();
    }

    private static Map<String, List<Supplier<Optional<Text>>>> find(ModuleScope scope) {
        Map<String, List<Supplier<Optional<Text>>>> files = new HashMap<>();
        for (Resource resource : scope.module().resources()) {
            Expr filename =
                    resource.type().equals("local_file") ? resource.body().value("filename") : null;
            if (filename == null) {
                continue;
            }
            for (InstanceScope instance : InstanceScope.dependsOnInstance(filename)
                    ? InstanceScope.allOf(resource.body(), scope)
                    : List.of(InstanceScope.chosen(resource.body(), scope))) {
                if (ModuleScope.valueOf(filename, instance) instanceof Value.Str name) {
                    files.computeIfAbsent(
                                    PosixPaths.clean(PosixPaths.stripWorkingFolder(
                                            name.text().show())),
                                    unused -> new ArrayList<>())
                            .add(new Memo<>(
                                    scope.assumption(),
                                    () -> ModuleScope.valueOf(resource.body().value("content"), instance)
                                                    instanceof Value.Str content
                                            ? Optional.of(content.text())
                                            : Optional.empty()));
                }
            }
        }
        return files;
    }
}
