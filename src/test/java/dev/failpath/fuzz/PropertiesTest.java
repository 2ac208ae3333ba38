package dev.failpath.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import dev.failpath.eval.function.Functions;
import dev.failpath.rule.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Seeded samples of what the fuzzer searches, and all that it has found. */
class PropertiesTest {
    private static final Path FOUND = Samples.FIXTURES.resolve("fuzz");
    private static final String SEED = "1";

    /** A string, or an innermost list or object, as JSON, HCL and YAML all write them. */
    private static final Pattern VALUE = Pattern.compile("\"[^\"\\n]*\"|\\[[^\\[\\]]*]|\\{[^{}]*}|(?<=: )\\w+");

    @Property(seed = SEED, tries = 300)
    void anyChangeToAModuleGivesFindingsInsideItsFile(@ForAll("modules") String text) {
        FuzzTarget.HCL.accept(text);
    }

    @Property(seed = SEED, tries = 500)
    void anyExpressionEvaluates(@ForAll("expressions") String text) {
        FuzzTarget.EVALUATOR.accept(text);
    }

    @Property(seed = SEED, tries = 500)
    void anyChangeToAScriptGivesFindingsInsideItsFile(@ForAll("scripts") String text) {
        FuzzTarget.INTERPRETER.accept(text);
    }

    @Property(seed = SEED, tries = 300)
    void anyChangeToAPlanOrStateIsReadOrRefused(@ForAll("plans") String text) {
        FuzzTarget.PLAN.accept(text);
    }

    @Property(seed = SEED, tries = 300)
    void anyChangeToUserDataGivesFindingsInsideItsFile(@ForAll("userData") String text) {
        FuzzTarget.CLOUD_INIT.accept(text);
    }

    @Property(seed = SEED, tries = 200)
    void anyChangeToAHostGivesFindingsInsideItsFile(@ForAll("hosts") String text) {
        FuzzTarget.HOSTS.accept(text);
    }

    @Property(seed = SEED, tries = 200)
    void anyChangeToAPipelineGivesFindingsInsideItsFile(@ForAll("pipelines") String text) {
        FuzzTarget.PIPELINE.accept(text);
    }

    @Property(seed = SEED, tries = 60)
    void fixesSettleAndBreakNothing(@ForAll("fixable") String module) throws IOException {
        Path folder = Files.createTempDirectory("failpath");
        Path file = Samples.write(folder, "main.tf", module);
        try {
            assertThat(Cli.run(folder, "--fix", "--unsafe-fixes").out()).doesNotContain("syntax-error", "unread-");
            String fixed = Samples.read(file);

            assertThat(Cli.run(folder, "--fix", "--unsafe-fixes").err()).contains("applied 0 fixes");
            assertThat(Samples.read(file)).isEqualTo(fixed).isNotEqualTo(module);
        } finally {
            Files.delete(file);
            Files.delete(folder);
        }
    }

    @TestFactory
    Stream<DynamicTest> whatTheFuzzerFoundIsMended() {
        return Samples.list(FOUND).stream()
                .map(file -> dynamicTest(
                        file.getFileName().toString(),
                        () -> FuzzTarget.of(file.getFileName().toString()).accept(Files.readAllBytes(file))));
    }

    /** A seed that stopped at a syntax error would leave the fuzzer far from the rules. */
    @TestFactory
    Stream<DynamicTest> theSeedsReachTheRules() {
        return Samples.list(FuzzTarget.SEEDS).stream()
                .filter(file -> Files.isRegularFile(file) && !file.toString().endsWith("-state"))
                .map(file -> dynamicTest(
                        file.getFileName().toString(),
                        () -> assertThat(FuzzTarget.of(file.getFileName().toString())
                                        .accept(Samples.read(file)))
                                .extracting(Finding::rule)
                                .isNotEmpty()
                                .doesNotContain("syntax-error", "unread-file")));
    }

    @Provide
    Arbitrary<String> modules() {
        return changed(Samples.list(Samples.FIXTURES.resolve("validate")).stream()
                .map(each -> each.resolve("main.tf"))
                .filter(Files::exists)
                .map(Samples::read)
                .toList());
    }

    @Provide
    Arbitrary<String> expressions() {
        Arbitrary<String> value = Arbitraries.of(
                "0",
                "-1",
                "1.5",
                "1e9",
                "null",
                "true",
                "\"\"",
                "\"a,%s\"",
                "\"a${var.u}\"",
                "var.u",
                "[]",
                "[1, \"a\"]",
                "{}",
                "{ a = [] }");
        return Arbitraries.of(Functions.names())
                .flatMap(name ->
                        value.list().ofMaxSize(4).map(arguments -> name + "(" + String.join(", ", arguments) + ")"));
    }

    @Provide
    Arbitrary<String> scripts() {
        return changed(Samples.list(Samples.FIXTURES.resolve("scripts")).stream()
                .flatMap(file -> Stream.of(Samples.read(file).split("\n\n", -1)))
                .toList());
    }

    @Provide
    Arbitrary<String> fixable() {
        Arbitrary<List<String>> lines = Arbitraries.of(
                        "mkdir out",
                        "rm old",
                        "ln -s a b",
                        "curl -sLo a https://example.com/a",
                        "kubectl delete namespace n",
                        "[[ -f a ]] || useradd u",
                        "echo 'done' # so far")
                .list()
                .ofMaxSize(4);
        return lines.flatMap(script -> Arbitraries.of(
                        "ignore_errors = false", "retry_count = 2", "retry_count = 2\n    retry_interval = 1")
                .flatMap(invented -> Arbitraries.of(
                                "\"%s\"".formatted(String.join("\\n", script) + "\\ntrue"),
                                "<<-SH\n" + String.join("\n", script) + "\ntrue\nSH")
                        .map(command -> Samples.localExec("@").replace("\"@\"", command + "\n    " + invented))));
    }

    @Provide
    Arbitrary<String> plans() {
        return changedOrRetyped(FuzzTarget.PLAN.seeds());
    }

    @Provide
    Arbitrary<String> userData() {
        return changedOrRetyped(FuzzTarget.CLOUD_INIT.seeds());
    }

    @Provide
    Arbitrary<String> hosts() {
        return changedOrRetyped(FuzzTarget.HOSTS.seeds());
    }

    @Provide
    Arbitrary<String> pipelines() {
        return changedOrRetyped(FuzzTarget.PIPELINE.seeds());
    }

    /** Most changes of characters stop at the parser, so half of the samples get a value of another type in place of one. */
    private static Arbitrary<String> changedOrRetyped(List<String> samples) {
        Arbitrary<String> other =
                Arbitraries.of("null", "true", "-1", "1e99", "\"\"", "\"a\"", "[]", "[null]", "[{}]", "{}");
        Arbitrary<String> retyped = Arbitraries.of(samples)
                .filter(text -> VALUE.matcher(text).find())
                .flatMap(text -> Arbitraries.of(valuesIn(text))
                        .flatMap(old -> other.map(
                                value -> text.substring(0, old.start()) + value + text.substring(old.end()))));
        return Arbitraries.oneOf(changed(samples), retyped);
    }

    /** Starts again just inside each value, so as to find the values that it holds. */
    private static List<MatchResult> valuesIn(String text) {
        List<MatchResult> values = new ArrayList<>();
        Matcher value = VALUE.matcher(text);
        int at = 0;
        while (value.find(at)) {
            values.add(value.toMatchResult());
            at = value.group().startsWith("\"") ? value.end() : value.start() + 1;
        }
        return values;
    }

    /** Puts a few telling characters in place of a stretch of a real sample. */
    private static Arbitrary<String> changed(List<String> samples) {
        Arbitrary<String> inserted = Arbitraries.strings()
                .withChars("${}[]()\"'`\\\n\r <>|&;=#%~*?!-a1é\uFFFC")
                .ofMaxLength(3);
        return Arbitraries.of(samples)
                .flatMap(text -> Arbitraries.integers()
                        .between(0, text.length())
                        .flatMap(at -> inserted.map(more ->
                                text.substring(0, at) + more + text.substring(Math.min(text.length(), at + at % 4)))));
    }
}
