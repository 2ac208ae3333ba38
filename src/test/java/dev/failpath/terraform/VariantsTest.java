package dev.failpath.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every script that an instance, a call or a branch can produce is checked, and no script that none can. */
class VariantsTest {
    private static final String FINDING = "masked-failure bad.sh:2";

    @TempDir
    Path folder;

    @BeforeEach
    void writeScripts() {
        Samples.write(folder, "ok.sh", "true\n");
        Samples.write(folder, "bad.sh", "set -e\nsystemctl restart app | tee log\n");
        Samples.write(folder, "variables.tf", "variable \"a\" {}\nvariable \"b\" {}\nvariable \"c\" {}\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "var.a ? (var.b ? \"ok\" : (var.c ? \"bad\" : \"ok\")) : \"ok\"",
                "(var.a ? 1 : 0) + (var.b ? 0 : 1) + (var.c ? 1 : 0) == 3 ? \"bad\" : \"ok\"",
                "\"%{ if var.a }%{ if var.b }ok%{ else }bad%{ endif }%{ else }ok%{ endif }\"",
                "concat([for name in [\"ok\"] : name if var.a], [\"bad\"])[0]",
                "length([for disk in var.a : disk if disk.ssd]) == 0 ? \"bad\" : \"ok\"",
                "length([for on in [var.a, var.b, var.c] : 1 if on]) == 2 ? \"bad\" : \"ok\""
            })
    void mixedConditionsAreChecked(String name) {
        Samples.write(folder, "main.tf", Samples.localExec("sh ${local.name}.sh") + "locals { name = " + name + " }\n");

        assertThat(Cli.scriptFindings(folder)).containsExactly(FINDING);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            var.a                           ; !var.a                    ; false
            var.a                           ; var.a == false            ; false
            var.a == "x"                    ; var.a == "y"              ; false
            var.a == "x"                    ; "x" != var.a              ; false
            var.a == "x"                    ; var.b == "y"              ; true
            var.a != "x"                    ; var.a != "y"              ; true
            var.a && var.b                  ; !var.b                    ; false
            var.a || var.b                  ; !var.b                    ; true
            !(var.a || var.b)               ; var.a && var.c            ; false
            !(true && var.a)                ; var.a                     ; false
            false || var.a                  ; !var.a                    ; false
            var.a > 3                       ; var.a <= 3                ; false
            var.a > 3                       ; var.a < 4                 ; true
            var.a == 1                      ; var.a >= 2                ; false
            var.a < var.b                   ; var.b <= var.a            ; false
            length(var.a) > 0               ; length(var.a) < 1         ; false
            length(var.a) > 0               ; var.a == ""               ; false
            var.a == null                   ; var.a == "x"              ; false
            var.a != null                   ; var.a != ""               ; true
            contains(["x", "y"], var.a)     ; var.a == "z"              ; false
            contains(["x", "y"], var.a)     ; var.a != "x"              ; true
            var.a == "x) && ("              ; var.a == "x"              ; false
            !(!(var.a == "x"))              ; var.a == "y"              ; false
            tobool("${var.a == "x"}")       ; var.a == "y"              ; false
            """)
    void twoConditionsHoldTogetherOnlyIfTheyCan(String first, String second, boolean isPossible) {
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("sh ${(%s) ? ((%s) ? \"bad\" : \"ok\") : \"ok\"}.sh".formatted(first, second)));

        assertThat(Cli.scriptFindings(folder)).isEqualTo(isPossible ? List.of(FINDING) : List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"count = var.a ? 2 : 0", "for_each = !var.a ? toset([]) : toset([\"x\"])"})
    void aBranchThatNoInstanceTakesIsLeftOut(String repetition) {
        Samples.write(folder, "main.tf", repeated(repetition, "sh ${var.a ? \"ok\" : \"bad\"}.sh"));
        assertThat(Cli.scriptFindings(folder)).isEmpty();

        Samples.write(folder, "main.tf", repeated(repetition, "sh ${var.b ? \"ok\" : \"bad\"}.sh"));
        assertThat(Cli.scriptFindings(folder)).containsExactly(FINDING);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            count = 500                                   ; count.index == 499
            count = "40"                                  ; count.index == 39 && !var.a
            for_each = { for i in range(99) : i => i }    ; each.value == 98
            for_each = toset([for i in range(99) : "k${i}"]) ; each.key == "k98"
            """)
    void everyInstanceIsChecked(String repetition, String runsBadScript) {
        Samples.write(folder, "main.tf", repeated(repetition, "sh ${" + runsBadScript + " ? \"bad\" : \"ok\"}.sh"));

        assertThat(Cli.scriptFindings(folder)).containsExactly(FINDING);
    }

    @Test
    void everyInstanceOfEveryCallIsChecked() {
        Samples.write(
                folder,
                "main.tf",
                IntStream.range(0, 20).mapToObj("""
                                module "m%d" {
                                  source = "./m"
                                  count  = 20
                                  n      = var.a ? 0 : %1$d + count.index
                                }
                                """::formatted).collect(Collectors.joining()));
        Samples.write(
                folder,
                "m/main.tf",
                repeated("count = 5", "sh ${var.n + count.index == 42 ? \"bad\" : \"ok\"}.sh") + "variable \"n\" {}\n");

        assertThat(Cli.scriptFindings(folder)).containsExactly(FINDING);
    }

    @Test
    void instancesThatDifferOnlyInAGeneratedFileAreChecked() {
        Samples.write(folder, "main.tf", Samples.localExec("sh made.sh") + """
                resource "local_file" "made" {
                  filename = "made.sh"
                  content  = var.a ? "true" : file(var.b ? "bad.sh" : "ok.sh")
                }
                """);

        assertThat(Cli.scriptFindings(folder, "--disable=unordered-file")).containsExactly(FINDING);
    }

    @Test
    void conditionsThatNoScriptReadsMakeNoVariants() {
        String settings = IntStream.range(0, 30)
                .mapToObj("${var.a[%d] ? 1 : 0}"::formatted)
                .collect(Collectors.joining());
        Samples.write(folder, "main.tf", """
                resource "terraform_data" "step" {
                  input = "%s"
                  connection { host = "a" }
                  provisioner "file" {
                    content     = self.input
                    destination = "/etc/settings"
                  }
                  provisioner "remote-exec" { script = "bad.sh" }
                }
                """.formatted(settings));

        assertThat(Cli.scriptFindings(folder)).containsExactly(FINDING);
    }

    @Test
    void variantsOfOneScriptGiveOneFinding() {
        Samples.write(folder, "main.tf", """
                resource "terraform_data" "step" {
                  count = 50
                  connection { host = "a" }
                  provisioner "remote-exec" {
                    inline = [
                      var.a ? "systemctl restart a" : "systemctl restart b",
                      "systemctl restart unit${count.index}",
                      var.b ? "echo a" : "echo b",
                    ]
                  }
                }
                """);

        assertThat(Cli.scriptFindings(folder)).containsExactly("masked-failure main.tf:6");
    }

    private static String repeated(String repetition, String command) {
        return Samples.localExec(command).replace("  provisioner", "  " + repetition + "\n  provisioner");
    }

    @ParameterizedTest
    @ValueSource(strings = {"aws_instance.web.monitoring", "count.index == 0"})
    void aNameInTheCallerIsNotTheSameNameInTheModule(String condition) {
        String web = "resource \"aws_instance\" \"web\" {}\n";
        Samples.write(
                folder,
                "main.tf",
                web + "module \"m\" {\nsource = \"./m\"\ncount = var.a\nn = var.b\non = " + condition + "\n}\n");
        Samples.write(
                folder,
                "m/main.tf",
                web + "variable \"on\" {}\nvariable \"n\" {}\n"
                        + Samples.localExec("sh ${var.on ? (" + condition + " ? \"ok\" : \"bad\") : \"ok\"}.sh")
                                .replace("provisioner", "count = var.n\nprovisioner"));

        assertThat(Cli.scriptFindings(folder)).containsExactly(FINDING);
    }

    @Test
    void oneConditionMayTestANameInBothTheCallerAndTheModule() {
        Samples.write(
                folder,
                "main.tf",
                "module \"m\" {\nsource = \"./m\"\ncount = var.a\nn = var.b\non = count.index == 0\n}\n");
        Samples.write(
                folder,
                "m/main.tf",
                "variable \"on\" {}\nvariable \"n\" {}\n"
                        + repeated("count = var.n", "sh ${var.on && count.index != 0 ? \"bad\" : \"ok\"}.sh"));

        assertThat(Cli.scriptFindings(folder)).containsExactly(FINDING);
    }

    @Test
    void aFilterOnASplatMayDropAKnownItem() {
        Samples.write(folder, "main.tf", Samples.localExec("sh ${local.name}.sh") + """
                locals { name = concat([for name in ["ok"] : name if contains(var.a[*].id, name)], ["bad"])[0] }
                """);

        assertThat(Cli.scriptFindings(folder)).containsExactly(FINDING);
    }
}
