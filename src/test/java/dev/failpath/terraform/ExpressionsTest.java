package dev.failpath.terraform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.failpath.Samples;
import dev.failpath.command.CommandTable;
import dev.failpath.eval.Evaluator;
import dev.failpath.eval.value.Value;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.DiskTree;
import dev.failpath.source.Limit;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleLoader;
import dev.failpath.terraform.config.ScriptBlocks;
import dev.failpath.terraform.scope.ModuleScope;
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
import org.junit.jupiter.params.provider.ValueSource;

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

    /** What Terraform 1.15.5 gives, for a machine that has no engine to ask. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '\'', textBlock = """
            var.none == [] => false
            var.none == compact([]) => true
            tomap({}) == {} => false
            (true ? [] : ["a"]) == [] => false
            (true ? [1] : ["a"]) == ["1"] => true
            try(tolist("a"), tomap([]), toset({}), "none") => "none"
            tolist([1, true, "a"]) => ["1", "true", "a"]
            can(tolist([1, true])) => false
            distinct([1, "1"]) => ["1"]
            lookup(tomap({ a = "x" }), "b", 1) => "1"
            lookup({ a = "x" }, "b", 1) => 1
            coalesce(null, 1, "a") => "1"
            contains([1], "1") => false
            concat(tolist([1]), tolist(["a"])) => ["1", "a"]
            merge(tomap({ a = 1 }), tomap({ b = 2 })) == tomap({ a = 1, b = 2 }) => true
            var.none[*] == [] => false
            var.shaped => {name = "1", ports = [22], zone = null}
            can([][0] && false) => true
            0.1 * 3 == 0.3 => true
            csvdecode("a,b\\n1,2") => [{a = "1", b = "2"}]
            yamldecode("a: [yes, 010, x y]") => {a = [true, 10, "x y"]}
            """)
    void valuesHaveTypes(String expression, String expected, @TempDir Path folder) throws IOException {
        assertThat(Values.show(evaluate(expression, Assumption.NONE, folder))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(true ? 1 : var.free) == 1",
                "(true ? [] : var.free) == []",
                "true ? [\"b\", \"a\"] : var.free",
                "jsonencode(true ? 1 : var.free)",
                "try(length([var.free.x]), 0)",
                "can(var.free && [][0])",
                "length(toset([var.free, \"a\"]))",
                "yamldecode(\"a: x${var.free}\")"
            })
    void whatDependsOnAnUnknownIsUnknown(String expression, @TempDir Path folder) throws IOException {
        assertThat(Values.isKnown(evaluate(expression, Assumption.NONE, folder)))
                .isFalse();
    }

    @Test
    void aProviderGivesItsArgumentsBackInItsOwnTypes(@TempDir Path folder) throws IOException {
        assertThat(Values.show(evaluate("null_resource.typed.triggers", Assumption.NONE, folder)))
                .isEqualTo("{n = \"1\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '\'', textBlock = """
            [for i in range(2000) : "mkdir a"][0] => limit of 1024
            { (join("", range(2000))) = "a" }["a"] => limit of 1024
            indent(2000000, "a") => limit of 1000000
            format("%2000000s", "a") => limit of 1000000
            element(["a"], 1e12) => limit of 2147483647
            tonumber(format("1%02000d", 0)) => limit of 1000 digits
            jsondecode(replace(format("%2000s", ""), " ", "[")) => limit of 1000 levels
            yamldecode(replace(format("%200s", ""), " ", "[")) => limit of 100 levels
            templatestring("$${${replace(format("%300s", ""), " ", "(")}", {}) => limit of 256 levels
            """)
    void aValuePastALimitNamesIt(String expression, String limit, @TempDir Path folder) throws IOException {
        for (Assumption assumption : List.of(Assumption.NONE, Assumption.CONDITIONS_HOLD)) {
            Value value = evaluate(expression, assumption, folder);

            assertThat(Limit.in(Values.toText(value, Samples.text("").span())).map(Limit::reason))
                    .hasValueSatisfying(reason -> assertThat(reason).contains(limit));
        }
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

    static Value evaluate(String expression, Assumption assumption, Path folder) throws IOException {
        Samples.write(folder, "main.tf", """
                variable "free" {}
                variable "secret" {
                  default   = "hunter2"
                  sensitive = true
                }
                variable "none" {
                  type    = list(string)
                  default = []
                }
                variable "shaped" {
                  type    = object({ name = string, ports = optional(set(number), ["22"]), zone = optional(string) })
                  default = { name = 1, extra = true }
                }
                resource "null_resource" "typed" {
                  triggers = { n = 1 }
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
                CommandTable.builtIn(),
                ScriptBlocks.ALL);
        assertThat(module.problems()).isEmpty();
        return ModuleScope.of(new CallChain.Root(module, Map.of()), assumption, path -> {})
                .get(0);
    }
}
