package dev.failpath.terragrunt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import dev.failpath.eval.Evaluator;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.project.Projects;
import dev.failpath.source.DiskTree;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.scope.ModuleScope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Generates a unit and the files that it includes from a seed, lets one hook fail, and compares our reading with an apply
 * by Terragrunt: the hooks that run, the exit status, and the values that reach the module.
 */
class RealTerragruntTest {
    private static final int ATTEMPTS = 2;
    private static final String MODULE = """
            variable "text" { default = "default" }
            variable "untyped" { default = "default" }
            variable "list" {
              type    = list(string)
              default = []
            }
            variable "map" {
              type    = map(string)
              default = {}
            }
            locals {
              seen = jsonencode([var.text, var.untyped, var.list, var.map])
            }
            resource "terraform_data" "a" {
              triggers_replace = timestamp()
              provisioner "local-exec" {
                command     = "printf '%s\\\\n' \\"$SEEN\\" >> \\"$LOG\\""
                environment = { SEEN = local.seen }
              }
            }
            """;

    @TempDir
    Path temporary;

    private record Outcome(List<String> log, boolean succeeds) {}

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("failpath.units", 10));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anApplyGoesAsWeReadIt(int seed) throws IOException {
        String engine = Samples.engine().orElse(null);
        assumeTrue(
                engine != null && Samples.isInstalled("terragrunt"),
                "terragrunt, and terraform or tofu, must be on the PATH");
        Path folder = temporary.toRealPath();
        Path unit = folder.resolve("live/unit");
        Random random = new Random(seed * 7919L + 17);
        generate(folder, random);
        ConfigScope config = Unit.open(new UnitContext(new DiskTree(folder), unit, Assumption.NONE))
                .orElseThrow();
        List<Hook> hooks = Hook.allOf(config).stream()
                .filter(hook -> hook.commands().contains("apply"))
                .toList();
        List<String> names = hooks.stream()
                .filter(hook -> hook.kind() != Hook.Kind.ERROR)
                .map(RealTerragruntTest::nameOf)
                .toList();
        String failing = names.isEmpty() || random.nextInt(5) == 0 ? "none" : names.get(random.nextInt(names.size()));

        Path log = Samples.write(folder, "log", "");
        Samples.Finished real = Samples.exec(
                unit,
                "env",
                "LOG=" + log,
                "FAILING=" + failing,
                "CHECKPOINT_DISABLE=1",
                "terragrunt",
                "run",
                "--non-interactive",
                "--no-color",
                "--tf-path",
                engine,
                "--",
                "apply",
                "-auto-approve");

        ErrorRules errors = ErrorRules.of(config);
        // Whether a failed after hook starts the error hooks depends on the hooks behind it. No finding rests on that.
        List<String> lines = Samples.read(log)
                .lines()
                .filter(line -> !(failing.contains("after_hook") && line.contains("error_hook")))
                .toList();
        assertThat(new Outcome(lines, real.status() == 0))
                .as("seed %d, with %s failing:%n%s", seed, failing, real.output())
                .isEqualTo(predict(hooks, errors, failing, valuesSeen(folder)));
        if (!failing.equals("none")) {
            assertThat(Cli.findings(folder).stream().anyMatch(finding -> finding.startsWith("ignored-error")))
                    .isEqualTo(real.status() == 0);
        }
    }

    private static Outcome predict(List<Hook> hooks, ErrorRules errors, String failing, String values) {
        boolean isIgnored = errors.ignoringHooks().isPresent();
        List<String> log = new ArrayList<>();
        boolean hasFailed = true;
        for (int left = isIgnored || errors.retryingHooks().isEmpty() ? 1 : ATTEMPTS; left > 0 && hasFailed; left--) {
            hasFailed = false;
            boolean hasStoppedTerraform = false;
            for (Hook.Kind kind : Hook.Kind.values()) {

                hasStoppedTerraform |= kind == Hook.Kind.AFTER && hasFailed;
                if (kind == Hook.Kind.AFTER && !hasFailed) {
                    log.add(values);
                }
                for (Hook hook : hooks) {
                    if (hook.kind() == kind
                            && (kind == Hook.Kind.ERROR ? hasStoppedTerraform : !hasFailed || hook.runsOnError())) {
                        log.add(nameOf(hook));
                        hasFailed |= nameOf(hook).equals(failing);
                    }
                }
            }
        }
        return new Outcome(log, !hasFailed || isIgnored);
    }

    /** The word that the hook writes to the log. */
    private static String nameOf(Hook hook) {
        return hook.written().strings("execute").get(3);
    }

    private static String valuesSeen(Path folder) {
        CallChain.Root root = Projects.around(Path.of("live/unit"), Samples.readOptions(folder))
                .rootModule();
        return Values.toKnownString(Evaluator.evaluate(
                root.module().locals().get("seen"),
                ModuleScope.of(root, Assumption.NONE, path -> {}).get(0)));
    }

    private static void generate(Path folder, Random random) {
        Samples.write(folder, "modules/m/main.tf", MODULE);
        StringBuilder unit = new StringBuilder();
        for (String parent : List.of("root", "team")) {
            Samples.write(folder, parent + ".hcl", configuration(parent, "", random));
            unit.append("include \"%s\" {\npath = find_in_parent_folders(\"%s.hcl\")\nmerge_strategy = \"%s\"\n}\n"
                    .formatted(parent, parent, pick(random, "shallow", "shallow", "deep", "deep", "no_merge")));
        }
        Samples.write(
                folder,
                "live/unit/terragrunt.hcl",
                unit + configuration("unit", "source = \"../../modules//m\"\n", random));
        for (String place : List.of("modules/m", "live/unit")) {
            if (random.nextInt(4) == 0) {
                Samples.write(
                        folder,
                        place + "/terraform.tfvars",
                        pick(random, "text", "untyped") + " = \"" + place + "\"\n");
            }
        }
    }

    private static String configuration(String file, String source, Random random) {
        StringBuilder text = new StringBuilder("terraform {\n" + source);
        for (String type : List.of("before_hook", "after_hook", "error_hook")) {
            for (String name : List.of("b", "a")) {
                if (random.nextInt(type.equals("error_hook") ? 5 : 2) == 0) {
                    text.append("""
                            %s "%s" {
                              commands = [%s]
                              execute  = ["sh", "-c", "echo $0 >> \\"$LOG\\"; [ $0 != $FAILING ]", "%s"]
                              %s
                            }
                            """.formatted(
                                    type,
                                    name,
                                    pick(random, "\"apply\"", "\"apply\"", "\"plan\", \"apply\"", "\"plan\""),
                                    String.join("-", file, type, name),
                                    type.equals("error_hook")
                                            ? "on_errors = [\".*\"]"
                                            : pick(random, "", "", "run_on_error = true", "if = false")));
                }
            }
        }
        String retry = "retry \"%s\" {\nretryable_errors = [\"%s\"]\nmax_attempts = %d\nsleep_interval_sec = 0\n}\n"
                .formatted(pick(random, "a", "b"), pick(random, ".*", "never"), ATTEMPTS);
        String ignore = "ignore \"%s\" {\nignorable_errors = [\"%s\"]\n}\n"
                .formatted(pick(random, "a", "b"), pick(random, ".*", "never"));
        String errors = pick(random, "", "", retry, ignore, retry + ignore);
        String inputs = Stream.of(
                        "text = \"" + file
                                + pick(
                                        random,
                                        "",
                                        " ${path_relative_to_include(\"root\")}",
                                        " ${basename(get_terragrunt_dir())}")
                                + "\"",
                        "untyped = " + pick(random, "7", "true", "\"" + file + "\""),
                        "list = [\"" + file + "\"]",
                        "map = { " + pick(random, "a", "b") + " = \"" + file + "\" }",
                        "undeclared = 1")
                .filter(input -> random.nextBoolean())
                .collect(Collectors.joining("\n", "inputs = {\n", "\n}\n"));
        return text + "}\n" + (errors.isEmpty() ? "" : "errors {\n" + errors + "}\n") + inputs;
    }

    private static String pick(Random random, String... options) {
        return options[random.nextInt(options.length)];
    }
}
