package dev.failpath.terragrunt;

import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Block;
import dev.failpath.hcl.Expr;
import dev.failpath.host.FoundHosts;
import dev.failpath.source.FileProblem;
import dev.failpath.source.FileTree;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A folder with a {@code terragrunt.hcl}, as the caller of a root module. It is safe to share between threads. */
public final class Unit {
    private static final int DEEPEST_CHILD = 12;
    private static final String VAR_FILE = "-var-file=";

    private final ConfigScope config;

    Unit(ConfigScope config) {
        this.config = config;
    }

    /** Returns empty if the folder has no unit, or if its file does not parse. */
    public static Optional<Unit> at(Path folder, FileTree tree) {
        return open(new UnitContext(tree, folder, Assumption.NONE))
                .filter(config -> !isOnlyIncluded(config))
                .map(Unit::new);
    }

    static Optional<ConfigScope> open(UnitContext context) {
        return ConfigFiles.unitIn(context.folder(), context.tree()).flatMap(context::open);
    }

    /** Whether the file is a {@code terragrunt.hcl} at the top that the units below include, and that nobody applies by itself. */
    static boolean isOnlyIncluded(ConfigScope config) {
        return config.body().blocks("include").isEmpty()
                && !Engine.holdsModule(config.folder(), config.context().tree())
                && isIncludedBelow(config, config.folder(), DEEPEST_CHILD);
    }

    private static boolean isIncludedBelow(ConfigScope config, Path folder, int depth) {
        FileTree tree = config.context().tree();
        try {
            return depth > 0
                    && tree.list(folder).stream()
                            .filter(inner ->
                                    !String.valueOf(inner.getFileName()).startsWith(".")
                                            && Files.isDirectory(inner, LinkOption.NOFOLLOW_LINKS))
                            .anyMatch(inner -> open(new UnitContext(tree, inner, Assumption.NONE)).stream()
                                            .flatMap(child -> child.includes().stream())
                                            .anyMatch(include ->
                                                    include.parent().file().equals(config.file()))
                                    || isIncludedBelow(config, inner, depth - 1));
        } catch (UnreadableException unreadable) {
            return false;
        }
    }

    public Path folder() {
        return config.folder();
    }

    public Path file() {
        return config.file();
    }

    /** Returns the module that Terragrunt runs: that of {@code source} or, with no source, the unit's folder. Empty if it is not in the project. */
    public synchronized Optional<Path> module() {
        Value source = config.source();
        if (source instanceof Value.Null) {
            return Optional.of(folder())
                    .filter(folder ->
                            Engine.holdsModule(folder, config.context().tree()));
        }
        // In `get_env("STAGE") == "prod" ? "git::..." : "../app"`, one branch is in the project.
        return Values.isKnown(source)
                ? moduleAt(source)
                : Stream.of(Assumption.CONDITIONS_HOLD, Assumption.CONDITIONS_FAIL)
                        .flatMap(assumption ->
                                open(new UnitContext(config.context().tree(), folder(), assumption)).stream())
                        .flatMap(assumed -> moduleAt(assumed.source()).stream())
                        .findFirst();
    }

    /** A double slash only says how much is copied, and a query such as {@code ?ref=v1} means nothing for a folder. */
    private Optional<Path> moduleAt(Value source) {
        FileTree tree = config.context().tree();
        return ConfigScope.known(source)
                .map(written -> written.replaceFirst("^file://", "").replaceFirst("\\?.*", ""))
                .flatMap(config::existing)
                .flatMap(tree::locate)
                .filter(folder -> Engine.holdsModule(folder, tree));
    }

    /** Returns the inputs for the variables that a module declares. Any variable file overrides them. */
    public synchronized Map<String, Expr> inputsFor(ModuleConfig module) {
        Span at = config.layers().stream()
                .flatMap(layer -> Stream.ofNullable(layer.body().attribute("inputs")))
                .map(Attribute::nameSpan)
                .reduce((below, above) -> above)
                .orElse(Span.ofFile(file()));
        return new InputExpressions(module, config.context().paths(), at)
                .of(MergedInputs.of(config).values());
    }

    /** Returns the files of the project that {@code extra_arguments} passes to an apply with {@code -var-file}, in that order. */
    public synchronized List<Path> variableFiles() {
        List<Path> files = new ArrayList<>();
        for (NamedBlock extra : NamedBlock.merged(config, "extra_arguments")) {
            if (extra.strings("commands").contains("apply")) {
                Stream.of(
                                extra.strings("arguments").stream()
                                        .filter(word -> word.startsWith(VAR_FILE))
                                        .map(word -> word.substring(VAR_FILE.length())),
                                extra.strings("required_var_files").stream(),
                                extra.strings("optional_var_files").stream())
                        .flatMap(names -> names)
                        .forEach(name -> config.existing(name)
                                .or(() -> module().flatMap(module ->
                                        config.context().paths().resolve(module, name)))
                                .filter(Files::isRegularFile)
                                .ifPresent(files::add));
            }
        }
        return files;
    }

    /** Returns the text of each Terraform file that a {@code generate} block writes into the copy of the module. */
    public synchronized List<Text> generatedFiles() {
        List<Text> files = new ArrayList<>();
        for (ConfigScope layer : config.layers()) {
            for (Block block : layer.body().blocks("generate")) {
                NamedBlock generate = new NamedBlock(block, layer);
                if (!generate.isSet("disable", true)
                        && generate.value("contents") instanceof Value.Str contents
                        && layer.string(block.body().value("path"))
                                .filter(path -> path.matches(".*\\.(tf|tofu)"))
                                .isPresent()) {
                    files.add(contents.text());
                }
            }
        }
        return files;
    }

    /** Names what the unit adds to an apply beyond the inputs that are known, such as "hooks". */
    public synchronized List<String> otherParts() {
        List<String> parts = new ArrayList<>();
        if (!Hook.allOf(config).isEmpty()) {
            parts.add("hooks");
        }
        if (config.layers().stream()
                .anyMatch(layer -> !layer.body().blocks("errors").isEmpty())) {
            parts.add("`errors` block");
        }
        if (!config.unfollowedIncludes().isEmpty()) {
            parts.add("`include` whose file was not found");
        }
        return parts;
    }

    /** Returns what keeps a folder's configuration, or a file that it includes, from being read. */
    public static List<FileProblem> problemsAt(Path folder, FileTree tree) {
        UnitContext context = new UnitContext(tree, folder, Assumption.NONE);
        Optional<ConfigScope> unused = open(context);
        return context.found(List.of()).problems();
    }

    /** Returns the files that decide the unit's source, inputs and hooks, by their real paths. */
    public synchronized Set<Path> files() {
        Set<Path> files = new HashSet<>(variableFiles());
        // These are evaluated only for the files that they read.
        Value unusedSource = config.source();
        MergedInputs unusedInputs = MergedInputs.of(config);
        List<ConfigScope> unusedConfigs = RunCommands.configsReadBy(config.context());
        FoundHosts found = config.context().found(List.of());
        files.addAll(found.parsed());
        files.addAll(found.read());
        return files;
    }
}
