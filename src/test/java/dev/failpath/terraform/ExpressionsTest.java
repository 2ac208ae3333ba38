package dev.failpath.terraform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.failpath.Samples;
import dev.failpath.command.CommandTable;
import dev.failpath.eval.Assumption;
import dev.failpath.eval.Evaluator;
import dev.failpath.eval.Value;
import dev.failpath.eval.Values;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.DiskTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionsTest {
    @TestFactory
    Stream<DynamicTest> agreesWithTerraformConsole() throws IOException {
        Path folder = Samples.FIXTURES.resolve("expressions").toRealPath();
        ModuleScope scope = scopeOf(folder, Assumption.NONE);
        List<Expr> cases = ((Expr.Tuple) scope.module().locals().get("cases")).items();
        List<String> recorded = Files.readAllLines(folder.resolve("expected.jsonl"));
        assertThat(cases).hasSameSizeAs(recorded);

        return IntStream.range(0, cases.size())
                .mapToObj(i -> dynamicTest("line " + cases.get(i).span().line(), () -> {
                    Expr written = cases.get(i);
                    Value json = Evaluator.evaluate(
                            new Expr.Call("jsonencode", List.of(written), false, written.span()), scope);
                    assertThat(new ObjectMapper().readTree(Values.toKnownString(json)))
                            .as(written.span().text())
                            .isEqualTo(new ObjectMapper().readTree(recorded.get(i)));
                }));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '\'', textBlock = """
            "a ${var.free} b" => "a ${var.free} b"
            format("mkdir %s/%d", var.free, 3) => "mkdir ${var.free}/3"
            join(" && ", ["a", var.free]) => "a && ${var.free}"
            replace("x-${var.free}-x", "x", "y") => "y-${var.free}-y"
            length(["a", var.free]) => 2
            "a${var.free}" == "" => false
            false && var.free => false
            jsondecode(jsonencode({ host = "h-${var.free}" })).host => "h-${var.free}"
            "ssh ${[][0]} true" => "ssh ${value at 1:8} true"
            try("ssh ${[][0]}", "none") => "none"
            local.loop => local.loop
            chunklist(["a"], 1) => chunklist(["a"], 1)
            "p=${var.secret}" => "p=${var.secret}"
            terraform_data.holder.input.name => "n-${var.free}"
            """)
    void keepsWhatIsKnownAroundAnUnknown(String expression, String expected, @TempDir Path folder) throws IOException {
        assertThat(Values.show(evaluate(expression, Assumption.NONE, folder))).isEqualTo(expected);
    }

    @Test
    void anUnknownConditionShowsEachBranchUnderItsAssumption(@TempDir Path folder) throws IOException {
        String choice = "[var.free ? \"a\" : \"b\", !var.free ? \"c\" : \"d\"]";

        assertThat(Values.show(evaluate(choice, Assumption.CONDITIONS_HOLD, folder)))
                .isEqualTo("[\"a\", \"d\"]");
        assertThat(Values.show(evaluate(choice, Assumption.CONDITIONS_FAIL, folder)))
                .isEqualTo("[\"b\", \"c\"]");
        assertThat(Values.isKnown(evaluate(choice, Assumption.NONE, folder))).isFalse();
    }

    private static Value evaluate(String expression, Assumption assumption, Path folder) throws IOException {
        Samples.write(folder, "main.tf", """
                variable "free" {}
                variable "secret" {
                  default   = "hunter2"
                  sensitive = true
                }
                locals {
                  loop = local.loop
                }
                resource "terraform_data" "holder" {
                  input = { name = "n-${var.free}" }
                }
                """);
        return Evaluator.evaluate(
                Hcl.parseExpression(Samples.text(expression)), scopeOf(folder.toRealPath(), assumption));
    }

    static ModuleScope scopeOf(Path folder, Assumption assumption) {
        ModuleConfig module = ModuleLoader.load(
                new DiskTree(folder),
                folder,
                List.of(folder.resolve("main.tf")),
                Engine.TERRAFORM,
                CommandTable.builtIn());
        assertThat(module.problems()).isEmpty();
        return ModuleScope.of(new Placement.Root(module, Map.of()), assumption, path -> {})
                .get(0);
    }
}
