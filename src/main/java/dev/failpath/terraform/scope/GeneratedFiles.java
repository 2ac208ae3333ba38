package dev.failpath.terraform.scope;

import dev.failpath.command.Glob;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.eval.variant.Memo;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Resource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files that the {@code local_file} and {@code local_sensitive_file} resources of one module write. */
public final class GeneratedFiles {
    private final Assumption assumption;
    private final Memo<Index> index;

    /** The resources that write one path. Each of them is a variant. */
    private record Writers(GeneratedFiles files, String path) implements Assumption.Alternatives {}

    /**
     * @param byPath the texts that are written to each clean path
     * @param byAlias the same texts, by other spellings of a path that is not known well enough to be cleaned
     * @param patterns for each path that has an unknown instance's key in it, the paths that it may stand for
     */
    private record Index(
            Map<String, List<Supplier<Optional<Text>>>> byPath,
            Map<String, String> byAlias,
            Map<String, String> patterns) {}

    GeneratedFiles(ModuleScope scope, Assumption assumption) {
        this.assumption = assumption;
        this.index = new Memo<>(assumption, () -> find(scope));
    }

    public @Nullable Text open(String path) {
        Index files = index.get();
        if (files.byPath().isEmpty()) {
            return null;
        }
        String written = PosixPaths.clean(path);
        String clean = files.byAlias().getOrDefault(written, written);
        List<Supplier<Optional<Text>>> writers = files.byPath().get(clean);
        return writers == null
                ? null
                : writers.get(assumption.pick(new Writers(this, clean), writers.size()))
                        .get()
                        .orElse(null);
    }

    /**
     * Opens a file that one of the unknown instances of a resource may write: {@code out/db.sh} for the filename
     * <code>out/${each.key}.sh</code>.
     */
    public @Nullable Text openOfUnknownInstance(String path) {
        String clean = PosixPaths.clean(path);
        return index.get().patterns().entrySet().stream()
                .filter(pattern ->
                        Glob.matches(pattern.getValue(), clean) && depthOf(pattern.getValue()) == depthOf(clean))
                .findFirst()
                .map(pattern -> open(pattern.getKey()))
                .orElse(null);
    }

    /** The clean paths of all the generated files. */
    public Set<String> paths() {
        return index.get().byPath().keySet();
    }

    private static Index find(ModuleScope scope) {
        Index index = new Index(new HashMap<>(), new HashMap<>(), new LinkedHashMap<>());
        for (Resource resource : scope.module().resources()) {
            Body body = resource.body();
            Expr filename = LocalFile.isResource(resource.type()) ? body.value("filename") : null;
            if (filename == null) {
                continue;
            }
            boolean namesDiffer = InstanceScope.dependsOnInstance(filename);
            for (InstanceScope instance :
                    namesDiffer ? InstanceScope.allOf(body, scope) : List.of(InstanceScope.chosen(body, scope))) {
                Text name = textOf(filename, instance).orElse(null);
                if (name == null) {
                    continue;
                }
                String path = pathOf(name);
                index.byPath()
                        .computeIfAbsent(path, unused -> new ArrayList<>())
                        .add(new Memo<>(scope.assumption(), () -> textOf(LocalFile.contentOf(body), instance)));
                if (path.contains("${")) {
                    rejoined(filename, instance)
                            .ifPresent(alias -> index.byAlias().put(alias, path));
                }
                if (namesDiffer && scope.expansionOf(body).size() == 0) {
                    patternOf(path).ifPresent(pattern -> index.patterns().put(path, pattern));
                }
            }
        }
        return index;
    }

    /** The path as {@code working_dir = dirname(path)} and {@code basename(path)} in the command spell it. */
    private static Optional<String> rejoined(Expr filename, InstanceScope instance) {
        Function<String, Optional<Text>> part =
                function -> textOf(new Expr.Call(function, List.of(filename), false, filename.span()), instance);
        return part.apply("dirname")
                .flatMap(folder -> part.apply("basename")
                        .map(name -> pathOf(
                                folder.plus(Text.of("/", filename.span())).plus(name))));
    }

    /** Empty for a path such as <code>${each.key}.sh</code>, which would claim every missing script beside it. */
    private static Optional<String> patternOf(String path) {
        String pattern = path.replaceAll("\\$\\{[^}]*}", "*");
        return pattern.startsWith("*") ? Optional.empty() : Optional.of(pattern);
    }

    private static long depthOf(String path) {
        return path.chars().filter(character -> character == '/').count();
    }

    private static String pathOf(Text filename) {
        return MachineObject.resolve(".", filename, MachineObject.FIRST_RUN);
    }

    private static Optional<Text> textOf(@Nullable Expr expression, InstanceScope instance) {
        Value value = ModuleScope.valueOf(expression, instance);
        return expression != null && (value instanceof Value.Str || value instanceof Value.Unknown)
                ? Optional.of(Values.toText(value, expression.span()))
                : Optional.empty();
    }
}
