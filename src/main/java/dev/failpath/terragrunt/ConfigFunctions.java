package dev.failpath.terragrunt;

import dev.failpath.eval.value.EvalException;
import dev.failpath.eval.value.JsonEncoder;
import dev.failpath.eval.value.Type;
import dev.failpath.eval.value.Unknowns;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Hcl;
import dev.failpath.secret.Secrets;
import dev.failpath.source.FileTree;
import dev.failpath.source.Hole;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of a function that Terragrunt adds to Terraform's. Those that ask a cloud, such as {@code get_aws_account_id}, stay unknown. */
record ConfigFunctions(ConfigScope scope, List<Value> arguments, Span at) {
    /** Marks a value that comes from looking at the machine, so that a hook's earlier run may have changed it. */
    record Observed() implements Hole.Mark {}

    /** Marks the value of an environment variable with a secret's name. */
    record SecretVariable(String name) implements Hole.Mark {}

    /** Returns null for a function that is not Terragrunt's own. */
    @Nullable
    Value call(String function) {
        Path root = scope.context().tree().root();
        return switch (function) {
            case "get_terragrunt_dir" -> absolute(scope.folder());
            case "get_original_terragrunt_dir" -> absolute(scope.context().folder());
            case "get_parent_terragrunt_dir" -> absolute(parentFolder());
            case "get_repo_root" -> absolute(root);
            case "get_working_dir" -> string(".");
            case "get_path_from_repo_root" -> string(AbsolutePaths.between(root, scope.folder()));
            case "get_path_to_repo_root" -> string(AbsolutePaths.between(scope.folder(), root));
            case "path_relative_to_include" -> string(AbsolutePaths.between(parentFolder(), scope.folder()));
            case "path_relative_from_include" -> string(AbsolutePaths.between(scope.folder(), parentFolder()));
            case "abspath" ->
                pathArgument(scope.file().resolveSibling(""))
                        .map(this::absolute)
                        .orElse(null);
            case "find_in_parent_folders" -> findInParentFolders();
            case "read_terragrunt_config" -> readConfig();
            case "read_tfvars_file" -> readVariables();
            case "mark_as_read" -> argument(0);
            case "get_terraform_commands_that_need_vars" -> strings("apply console destroy import plan push refresh");
            case "get_terraform_commands_that_need_locking" ->
                strings("apply destroy import plan refresh taint untaint");
            case "get_terraform_commands_that_need_input" -> strings("apply import init plan refresh");
            case "get_terraform_commands_that_need_parallelism" -> strings("apply plan destroy");
            case "get_env" -> environmentVariable();
            case "run_cmd" -> observed("run_cmd at " + at.line() + ":" + at.column(), Type.STRING);
            case "fileexists" ->
                pathArgument(scope.file().resolveSibling(""))
                                .flatMap(scope.context().tree()::locate)
                                .isPresent()
                        ? Value.of(true)
                        : observed(Unknowns.call(function, arguments).name(), Type.BOOL);
            default -> null;
        };
    }

    /** The folder of the included file: this file, or the include that the argument names. With no include, it is the unit's folder. */
    private Path parentFolder() {
        return scope.isIncluded()
                ? scope.file().resolveSibling("")
                : scope.includes().stream()
                        .filter(include ->
                                arguments.isEmpty() || include.name().equals(Values.toKnownString(argument(0))))
                        .findFirst()
                        .map(include -> include.parent().file().resolveSibling(""))
                        .orElseGet(() -> {
                            if (!scope.body().blocks("include").isEmpty()) {
                                throw EvalException.notKnown();
                            }
                            return scope.folder();
                        });
    }

    private Value findInParentFolders() {
        String name = arguments.isEmpty() ? ConfigFiles.UNIT : Values.toKnownString(argument(0));
        FileTree tree = scope.context().tree();
        for (Path folder = scope.folder().getParent();
                folder != null && folder.startsWith(tree.root());
                folder = folder.getParent()) {
            Optional<Path> found = name.equals(ConfigFiles.UNIT)
                    ? ConfigFiles.unitIn(folder, tree)
                    : scope.context()
                            .paths()
                            .resolve(folder, "./" + name)
                            .filter(path -> tree.locate(path).isPresent());
            if (found.isPresent()) {
                return absolute(found.get());
            }
        }
        if (arguments.size() < 2) {
            throw EvalException.invalid("no folder above has the file");
        }
        return argument(1);
    }

    /** Opens the file of a {@code read_terragrunt_config}. A folder stands for its unit. */
    static Optional<ConfigScope> configAt(String written, ConfigScope reader) {
        return reader.existing(written)
                .map(path -> ConfigFiles.unitIn(path, reader.context().tree()).orElse(path))
                .flatMap(reader.context()::open);
    }

    private Value readConfig() {
        return scope.context()
                .nested(() -> configAt(Values.toKnownString(argument(0)), scope)
                        .map(config -> Values.resolve(new Value.Namespace("read_terragrunt_config", config.parts())))
                        .orElseGet(() -> {
                            if (arguments.size() < 2) {
                                throw EvalException.notKnown();
                            }
                            return argument(1);
                        }));
    }

    /** The function returns the file's values as JSON. */
    private Value readVariables() {
        SourceFile file = scope.files()
                .read(scope.context().paths().of(pathArgument(scope.folder()).orElseThrow(EvalException::notKnown)));
        try {
            Map<String, Value> values = new HashMap<>();
            Body body = file.path().toString().endsWith(".json")
                    ? Hcl.parseFile(file, BlockShape.CONSTANTS)
                    : ConfigFiles.parse(file);
            return scope.context().nested(() -> {
                body.attributes().forEach(variable -> values.put(variable.name(), scope.value(variable.value())));
                return new Value.Str(JsonEncoder.encode(Value.object(values), at));
            });
        } catch (SyntaxException broken) {
            throw EvalException.notKnown();
        }
    }

    /** The default says nothing of the value, since the variable is there to be set. */
    private Value environmentVariable() {
        return new Value.Unknown(
                ConfigScope.known(argument(0))
                        .filter(Secrets::isSecretName)
                        .map(name ->
                                new Hole("get_env(\"" + name + "\")", false, false, Set.of(new SecretVariable(name))))
                        .orElseGet(() -> Unknowns.call("get_env", arguments)),
                Type.STRING);
    }

    private static Value observed(String name, Type type) {
        return new Value.Unknown(new Hole(name, false, false, Set.of(new Observed())), type);
    }

    private Optional<Path> pathArgument(Path start) {
        return ConfigScope.known(argument(0))
                .flatMap(path -> scope.context().paths().resolve(start, path));
    }

    private Value argument(int index) {
        if (index >= arguments.size()) {
            throw EvalException.invalid("an argument is missing");
        }
        return arguments.get(index);
    }

    private Value absolute(Path path) {
        return string(scope.context().paths().of(path));
    }

    private Value strings(String words) {
        return Value.listOf(
                Type.STRING, Stream.of(words.split(" ", -1)).map(this::string).toList());
    }

    private Value string(String chars) {
        return new Value.Str(Text.of(chars, at));
    }
}
