package dev.failpath.terragrunt;

import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.hcl.Reference;
import dev.failpath.source.FileTree;
import dev.failpath.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Knows the names of Terragrunt's files, and parses them. */
public final class ConfigFiles {
    static final String UNIT = "terragrunt.hcl";
    private static final String JSON_UNIT = "terragrunt.hcl.json";
    private static final String CACHE = ".terragrunt-cache";

    /** The endings of the HCL files that belong to Terraform or Packer. */
    private static final List<String> OTHER_TOOLS =
            List.of(".terraform.lock.hcl", ".pkr.hcl", ".pkrvars.hcl", ".tftest.hcl", ".tofutest.hcl", ".tfmock.hcl");

    private ConfigFiles() {}

    /** A JSON file's body. It is kept apart from the body that the search for secrets reads with another shape. */
    private record JsonBody(Body body) {
        private static final BlockShape PLAIN = BlockShape.of(0, Map.of());
        private static final BlockShape NAMED = BlockShape.of(1, Map.of());

        static JsonBody of(SourceFile file) {
            // `"include": {"path": "..."}` has no label, and `"include": {"root": {"path": "..."}}` has one.
            boolean isBare =
                    Hcl.parseFile(file, BlockShape.CONSTANTS).value("include") instanceof Expr.ObjectLiteral include
                            && include.entries().stream()
                                    .anyMatch(entry -> entry.value() instanceof Expr.StringLiteral
                                            && Expr.keyword(entry.key()).equals("path"));
            return new JsonBody(Hcl.parseFile(
                    file,
                    BlockShape.of(
                            0,
                            Map.of(
                                    "locals",
                                    PLAIN,
                                    "generate",
                                    NAMED,
                                    "include",
                                    isBare ? PLAIN : NAMED,
                                    "terraform",
                                    BlockShape.of(
                                            0,
                                            Map.of(
                                                    "before_hook",
                                                    NAMED,
                                                    "after_hook",
                                                    NAMED,
                                                    "error_hook",
                                                    NAMED,
                                                    "extra_arguments",
                                                    NAMED)),
                                    "errors",
                                    BlockShape.of(0, Map.of("retry", NAMED, "ignore", NAMED))))));
        }
    }

    /** Whether the file has the name of a unit's configuration. */
    public static boolean isUnit(Path file) {
        return (file.endsWith(UNIT) || file.endsWith(JSON_UNIT)) && !isCached(file);
    }

    /** Whether a unit may include the file or read it with {@code read_terragrunt_config}. Such a file can have any name. */
    public static boolean mayBeConfig(Path file) {
        String name = String.valueOf(file.getFileName());
        return (name.endsWith(".hcl") || name.endsWith(".hcl.json"))
                && OTHER_TOOLS.stream().noneMatch(name::endsWith)
                && !isCached(file);
    }

    /** Returns the configuration of the unit in a folder. Terragrunt prefers the JSON form. */
    public static Optional<Path> unitIn(Path folder, FileTree tree) {
        return Stream.of(JSON_UNIT, UNIT)
                .map(folder::resolve)
                .filter(file -> isUnit(file) && tree.locate(file).isPresent())
                .findFirst();
    }

    private static boolean isCached(Path file) {
        return file.toString().contains(CACHE);
    }

    /** The result is kept with the file, so a file that many units include is parsed once. */
    static Body parse(SourceFile file) {
        return file.path().toString().endsWith(".json")
                ? file.parsed(JsonBody.class, JsonBody::of).body()
                : file.parsed(Body.class, unparsed -> Hcl.parseFile(unparsed, BlockShape.CONSTANTS));
    }

    /** Returns the calls of some functions anywhere in a body, in written order. */
    static List<Expr.Call> callsIn(Body body, Set<String> functions) {
        List<Expr.Call> calls = new ArrayList<>();
        body.attributes()
                .forEach(attribute -> Reference.forEachPart(attribute.value(), part -> {
                    if (part instanceof Expr.Call call && functions.contains(call.function())) {
                        calls.add(call);
                    }
                }));
        body.blocks().forEach(block -> calls.addAll(callsIn(block.body(), functions)));
        calls.sort(Comparator.comparing(Expr.Call::span));
        return calls;
    }
}
