package dev.failpath.cli;

import dev.failpath.check.CheckOptions;
import dev.failpath.project.options.PlanSource;
import dev.failpath.project.options.ReadOptions;
import dev.failpath.project.options.UsageException;
import dev.failpath.rule.Rule;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.terraform.config.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Declares options, and reads those that say how modules are read. */
final class Options {
    private Options() {}

    static void describeSettings(CommandSpec spec) {
        spec.addOption(
                single("--engine", "ENGINE", "terraform or opentofu. Default: opentofu where there are .tofu files."));
        spec.addOption(repeated("--var", "NAME=VALUE", "Set a variable of the root modules."));
        spec.addOption(repeated("--var-file", "FILE", "Read variables of the root modules from a .tfvars file."));
        spec.addOption(single("--config", "FILE", "Default: .failpath.yaml or .failpath.yml at the project root."));
    }

    static ReadOptions readOptions(Arguments arguments, Console console) throws IOException {
        String engine = arguments.choice("--engine", Engine.labels(), "");
        Set<String> warned = new HashSet<>();
        return new ReadOptions(
                console.workingFolder().toRealPath(),
                engine.isEmpty() ? null : Engine.ofLabel(engine),
                paths(arguments.values("--var-file")),
                variables(arguments.values("--var")),
                arguments.has("--hook")
                        ? arguments.value("--since", hookRevision(console.environment()))
                        : arguments.value("--since"),
                arguments.has("--config") ? Path.of(arguments.value("--config", "")) : null,
                dataFolder(console.environment().getOrDefault("TF_DATA_DIR", "")),
                Rules.ids(),
                warning -> {
                    // A run with fixes opens its projects twice, and must not warn twice.
                    if (warned.add(warning)) {
                        console.printError(warning);
                    }
                });
    }

    /**
     * Returns pre-commit's {@code --from-ref}, or else HEAD. pre-commit also sets that variable after a checkout, where
     * it names the branch that was left.
     */
    private static String hookRevision(Map<String, String> environment) {
        String from = environment.getOrDefault("PRE_COMMIT_FROM_REF", "");
        return from.isEmpty() || environment.containsKey("PRE_COMMIT_CHECKOUT_TYPE") ? "HEAD" : from;
    }

    private static Map<String, String> variables(List<String> assignments) {
        Map<String, String> variables = new HashMap<>();
        for (String assignment : assignments) {
            int equals = assignment.indexOf('=');
            if (equals < 1) {
                throw new UsageException("--var takes NAME=VALUE");
            }
            variables.put(assignment.substring(0, equals), assignment.substring(equals + 1));
        }
        return variables;
    }

    private static Path dataFolder(String name) {
        return name.isEmpty() ? ReadOptions.DEFAULT_DATA_FOLDER : Path.of(name);
    }

    static List<Path> paths(List<String> names) {
        return names.stream().map(Path::of).toList();
    }

    static CheckOptions checkOptions(Arguments arguments, Console console, Path workingFolder) {
        boolean writesBaseline = arguments.has("--write-baseline");
        String baseline = arguments.value(writesBaseline ? "--write-baseline" : "--baseline", "");
        return new CheckOptions(
                rules("--enable", arguments),
                rules("--disable", arguments),
                baseline.isEmpty() ? null : Path.of(baseline),
                writesBaseline,
                planSource("--plan", arguments, console),
                workingFolder);
    }

    /** The rules that an option names, each time alone or with commas. */
    static Set<Rule> rules(String option, Arguments arguments) {
        return arguments.values(option).stream()
                .flatMap(list -> Arrays.stream(list.split(",", -1)))
                .map(id -> Rules.named(id.strip()))
                .collect(Collectors.toSet());
    }

    static OptionSpec flag(String name, String description) {
        return OptionSpec.builder(name)
                .type(boolean.class)
                .description(description)
                .build();
    }

    static OptionSpec single(String name, String label, String description) {
        return OptionSpec.builder(name)
                .paramLabel(label)
                .type(String.class)
                .description(description)
                .build();
    }

    /** An option with one of some values, which the shell completes. */
    static OptionSpec choice(String name, String label, Iterable<String> values, String description) {
        return single(name, label, description).toBuilder()
                .completionCandidates(values)
                .build();
    }

    /** An option that names rules. They are loaded only for the completion script. */
    static OptionSpec ruleList(String name, String description) {
        return repeated(name, "RULE", description).toBuilder()
                .completionCandidates(() -> Rules.ids().iterator())
                .build();
    }

    static OptionSpec repeated(String name, String label, String description) {
        return OptionSpec.builder(name)
                .paramLabel(label)
                .type(List.class)
                .auxiliaryTypes(String.class)
                .description(description)
                .build();
    }

    /** Returns the plan or the state that an option names, or null if the option is not given. */
    static @Nullable PlanSource planSource(String option, Arguments arguments, Console console) {
        String name = arguments.value(option);
        return name == null ? null : new PlanSource(name, console.workingFolder(), console.in());
    }
}
