package dev.failpath.terragrunt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HooksTest {
    private static final String INCLUDE = "include \"root\" {\n  path = find_in_parent_folders(\"root.hcl\")\n}\n";
    private static final String MKDIR = "[\"mkdir\", \"/opt/out\"]";
    private static final String MASKED = "[\"sh\", \"-c\", \"aws s3 cp a s3://b/a; echo done\"]";

    @TempDir
    Path folder;

    /** The list is on line 4. */
    private static String hook(String type, String execute, String more) {
        return "terraform {\n  %s \"a\" {\n    commands = [\"apply\"]\n    execute = %s\n    %s\n  }\n}\n"
                .formatted(type, execute, more);
    }

    private static String hook(String execute) {
        return hook("before_hook", execute, "");
    }

    private List<String> findingsOf(String unit) {
        Samples.write(folder, "terragrunt.hcl", unit);
        return Cli.findings(folder);
    }

    private void writeUnits(String root) {
        Samples.write(folder, "root.hcl", root);
        Samples.write(folder, "a/terragrunt.hcl", INCLUDE);
        Samples.write(folder, "b/terragrunt.hcl", INCLUDE);
    }

    @Test
    void anIncludedHookIsOneHostWithOneFinding() {
        writeUnits(hook(MKDIR));

        assertThat(Cli.findings(folder)).containsExactly("not-idempotent root.hcl:4");
        assertThat(Cli.run(folder, "check").out()).contains("Checked 1 script in 3 files");
        assertThat(Cli.findings(folder, "a")).containsExactly("not-idempotent root.hcl:4");
    }

    @Test
    void aUnitReplacesAHookOfTheSameNameOrTakesNone() {
        writeUnits(hook(MKDIR));
        Samples.write(folder, "a/terragrunt.hcl", INCLUDE + hook("[\"true\"]"));
        Samples.write(folder, "b/terragrunt.hcl", INCLUDE.replace("}", "merge_strategy = \"no_merge\"\n}"));

        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void aTopFileThatIsOnlyIncludedIsNoUnit() {
        Samples.write(folder, "terragrunt.hcl", hook("[\"${get_terragrunt_dir()}/pre.sh\"]"));
        Samples.write(folder, "a/terragrunt.hcl", "include {\n  path = find_in_parent_folders()\n}\n");
        Samples.writeProgram(folder, "a/pre.sh", "mkdir /opt/out");

        assertThat(Cli.findings(folder)).containsExactly("not-idempotent a/pre.sh:2");
        assertThat(Cli.findings(folder, "terragrunt.hcl")).containsExactly("not-idempotent a/pre.sh:2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${get_repo_root()}/bin/pre.sh                                     |                         | bin
            ${get_parent_terragrunt_dir()}/bin/pre.sh                         |                         | bin
            ${get_terragrunt_dir()}/${path_relative_from_include()}/bin/pre.sh|                         | bin
            ${get_repo_root()}/${path_relative_to_include()}/pre.sh           |                         | live/a
            ${find_in_parent_folders("bin")}/pre.sh                           |                         | bin
            ./pre.sh                                                          |                         | live/a
            ./own.sh                                                          |                         | m
            ./pre.sh                                                          | working_dir="../../bin" | bin
            """)
    void aScriptIsFoundWhereTerragruntFindsIt(String path, String more, String expected) {
        Samples.write(folder, "root.hcl", hook("before_hook", "[\"" + path + "\"]", more == null ? "" : more));
        Samples.write(folder, "live/a/terragrunt.hcl", INCLUDE + "terraform {\n  source = \"../..//m\"\n}\n");
        Samples.write(folder, "m/main.tf", "");
        List.of("bin/pre.sh", "live/a/pre.sh", "m/pre.sh", "m/own.sh")
                .forEach(script -> Samples.writeProgram(folder, script, "mkdir /opt/out"));

        assertThat(Cli.findings(folder)).singleElement().asString().startsWith("not-idempotent " + expected + "/");
    }

    @Test
    void wordsAreFollowedThroughExposedAndReadFiles() {
        Samples.write(folder, "env.hcl", "locals {\n  script = \"mkdir /opt/out\"\n}\n");
        Samples.write(
                folder,
                "root.hcl",
                "locals {\n  env = read_terragrunt_config(find_in_parent_folders(\"env.hcl\"))\n}\n");
        Samples.write(
                folder,
                "a/terragrunt.hcl",
                INCLUDE.replace("}", "expose = true\n}")
                        + hook("[\"sh\", \"-c\", include.root.locals.env.locals.script]"));

        assertThat(Cli.findings(folder)).containsExactly("not-idempotent env.hcl:2");
        assertThat(Cli.findings(folder, "env.hcl")).containsExactly("not-idempotent env.hcl:2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            if = false                     | 0
            if = !fileexists("/opt/out/a") | 0
            if = get_env("CI", "") != ""   | 1
            run_on_error = true            | 1
            """)
    void aConditionMayKeepAHookFromRunningAgain(String setting, int findings) {
        assertThat(findingsOf(hook("before_hook", MKDIR, setting))).hasSize(findings);
    }

    @Test
    void onlyACleanupWithRunOnErrorClearsTheWayAfterAFailure() {
        String unit = """
                terraform {
                  before_hook "make" {
                    commands = ["apply"]
                    execute  = ["mkdir", "/opt/out"]
                  }
                  after_hook "clean" {
                    commands     = ["apply"]
                    execute      = ["rm", "-rf", "/opt/out"]
                    run_on_error = true
                  }
                }
                """;

        assertThat(findingsOf(unit)).isEmpty();
        assertThat(findingsOf(unit.replace("= true", "= false"))).containsExactly("not-idempotent terragrunt.hcl:4");
        assertThat(findingsOf(unit.replaceFirst("\"apply\"", "\"apply\", \"plan\"")))
                .containsExactly("not-idempotent terragrunt.hcl:4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ".*"                 ; 1
            "(?s).+"             ; 1
            ".*Error.*"          ; 1
            "!.*quota.*", ".*"   ; 1
            "!.*", ".*"          ; 0
            ".*AlreadyExists.*"  ; 0
            "("                  ; 0
            get_env("PATTERN")   ; 0
            """)
    void anIgnoreForEverythingIsReportedEvenWithoutHooks(String patterns, int findings) {
        assertThat(findingsOf("errors {\n  ignore \"a\" {\n    ignorable_errors = [" + patterns + "]\n  }\n}\n"))
                .hasSize(findings)
                .allMatch("ignored-error terragrunt.hcl:3"::equals);
    }

    @Test
    void aRetryCountsIfItMatchesAPassingFault() {
        String unit = hook("[\"curl\", \"-fsSO\", \"https://example.com/a\"]")
                + "errors {\n retry \"a\" {\n retryable_errors = [\"%s\"]\n max_attempts = 3\n sleep_interval_sec = 1\n }\n}\n";

        assertThat(findingsOf(unit.formatted(".*"))).isEmpty();
        assertThat(findingsOf(unit.formatted(".*state lock.*"))).containsExactly("missing-retry terragrunt.hcl:4");
    }

    @Test
    void theRemovedRetrySettingIsAnErrorOnlyIfTheVersionIsSure() {
        String unit = "retryable_errors = [\"a\"]\nterragrunt_version_constraint = \"%s\"\n";

        assertThat(findingsOf(unit.formatted(">= 1.0, < 2.0"))).containsExactly("latent-error terragrunt.hcl:1");
        assertThat(findingsOf(unit.formatted(">= 0.50, < 2.0"))).isEmpty();
    }

    @Test
    void runCmdIsAScript() {
        assertThat(findingsOf("""
                locals {
                  a = run_cmd("--terragrunt-quiet", "mkdir", "/opt/a")
                  b = try(run_cmd("mkdir", "/opt/b"), "")
                  c = run_cmd("git rev-parse HEAD")
                  d = run_cmd("git", "rev-parse", "HEAD")
                }
                """)).containsExactly("not-idempotent terragrunt.hcl:2", "latent-error terragrunt.hcl:4");
    }

    @Test
    void aSecretFromTheEnvironmentIsPrintedWithAFailedCommand() {
        assertThat(findingsOf(hook("[\"deploy\", \"--token=${get_env(\"API_TOKEN\")}\"]")))
                .containsExactly("secret-in-command terragrunt.hcl:4");
        assertThat(findingsOf(hook("[\"deploy\", get_env(\"STAGE\"), dependency.vpc.outputs.id]")))
                .isEmpty();
    }

    @Test
    void whatCannotBeFollowedIsUnread() {
        assertThat(findingsOf(hook("dependency.a.outputs.words"))).containsExactly("unread-script terragrunt.hcl:4");
        assertThat(findingsOf(INCLUDE)).containsExactly("unread-script terragrunt.hcl:2");
        assertThat(findingsOf(hook("[\"./gone.sh\"]"))).containsExactly("unread-script terragrunt.hcl:4");
        assertThat(Cli.run(folder, "check", "--verbose").out())
                .contains("a relative one starts in the step's working folder");
    }

    @Test
    void filesThatReadEachOtherEnd() {
        Samples.write(folder, "b.hcl", "locals {\n  a = read_terragrunt_config(\"terragrunt.hcl\")\n}\n");

        assertThat(findingsOf(hook("[\"echo\", local.b.locals.a.locals.c]")
                        + "locals {\n  b = read_terragrunt_config(\"b.hcl\")\n  c = local.c\n}\n"))
                .isEmpty();
    }

    @Test
    void theJsonFormIsRead() {
        Samples.write(folder, "root.hcl", hook(MKDIR));
        Samples.write(folder, "a/terragrunt.hcl.json", """
                {"include": {"path": "${find_in_parent_folders(\\"root.hcl\\")}"},
                 "terraform": {"after_hook": {"b": {"commands": ["plan"], "execute": ["echo hi"]}}}}
                """);

        assertThat(Cli.findings(folder))
                .containsExactly("latent-error a/terragrunt.hcl.json:2", "not-idempotent root.hcl:4");
    }

    @Test
    void theCacheAndOtherToolsFilesAreNotRead() {
        Samples.write(folder, ".terragrunt-cache/x/terragrunt.hcl", hook(MKDIR));
        Samples.write(folder, ".terraform.lock.hcl", "{");

        assertThat(Cli.findings(folder)).isEmpty();
        assertThat(Cli.findings(folder, ".terragrunt-cache/x/terragrunt.hcl", ".terraform.lock.hcl"))
                .isEmpty();
    }

    @Test
    void fixesEditAnIncludedFileAndKeepItsLineEnds() {
        writeUnits("\uFEFF" + hook(MASKED).replace("\n", "\r\n"));
        assertThat(Cli.findings(folder)).containsExactly("masked-failure root.hcl:4");

        Cli.run(folder, "check", "--fix", "--unsafe-fixes");

        assertThat(Cli.findings(folder)).isEmpty();
        assertThat(Samples.read(folder.resolve("root.hcl")))
                .startsWith("\uFEFF")
                .contains("set -e")
                .doesNotContainPattern("[^\r]\n");
    }

    @Test
    void aBashismIsFixedInTheList() {
        assertThat(findingsOf(hook("[\"sh\", \"-c\", \"[[ -f a ]] || exit 1\"]")))
                .containsExactly("bashism terragrunt.hcl:4");

        Cli.run(folder, "check", "--fix", "--unsafe-fixes");

        assertThat(Samples.read(folder.resolve("terragrunt.hcl"))).contains("[\"bash\", \"-c\"");
    }

    @Test
    void anIgnoreCommentTheBaselineAndTheConfigurationSilenceAnIncludedHook() {
        writeUnits(hook(MKDIR).replace("  before_hook", "  # failpath-ignore: not-idempotent\n  before_hook"));
        assertThat(Cli.findings(folder)).isEmpty();

        writeUnits(hook(MKDIR));
        Cli.run(folder, "check", "--write-baseline", "base.json");
        writeUnits("\n\n" + hook(MKDIR));
        assertThat(Samples.read(folder.resolve("base.json"))).contains("before_hook.a");
        assertThat(Cli.findings(folder, "--baseline", "base.json")).isEmpty();

        Samples.write(folder, ".failpath.yaml", "hosts: {terragrunt: off}\n");
        assertThat(Cli.findings(folder)).isEmpty();
    }

    @Test
    void theCommitHookCoversAUnitByItsFileItsIncludeOrItsScript() {
        writeUnits(hook("[\"${get_repo_root()}/pre.sh\"]"));
        Samples.writeProgram(folder, "pre.sh", "mkdir /opt/out");
        Samples.write(folder, "README.md", "");
        Samples.commit(folder);

        for (String file : List.of("a/terragrunt.hcl", "root.hcl", "pre.sh")) {
            assertThat(Cli.findings(folder, "--hook", file)).containsExactly("not-idempotent pre.sh:2");
        }
        assertThat(Cli.findings(folder, "--hook", "README.md")).isEmpty();
    }

    @Test
    void aSyntaxErrorInAnIncludedFileIsReportedOnce() {
        writeUnits("terraform {\n");

        assertThat(Cli.findings(folder)).singleElement().asString().startsWith("syntax-error root.hcl");
        assertThat(Cli.findings(folder, "root.hcl")).singleElement().asString().startsWith("syntax-error root.hcl");
    }

    @Test
    void noSecretIsPrinted() {
        Samples.write(
                folder,
                "terragrunt.hcl",
                hook("[\"mkdir\", \"/opt/${local.password}\"]") + "locals {\n  password = \"hunter2xyz\"\n}\n");

        assertThat(Cli.run(folder, "check").out()).contains("not-idempotent").doesNotContain("hunter2xyz");
    }

    @Test
    void theFallbackOfASecretFromTheEnvironmentIsMasked() {
        Samples.write(folder, "terragrunt.hcl", """
                locals { a = run_cmd("sh", "-c", "deploy ${get_env("API_TOKEN", "hunter2")} ${get_env("ZONE", "east")}; echo done") }
                """);

        assertThat(Cli.run(folder, "check").out()).contains("\"east\"").doesNotContain("hunter2");
    }
}
