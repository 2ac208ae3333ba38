package dev.failpath.rule;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each module in {@code test-fixtures/rules} to its markers, under all the rules that are on. */
class FixturesTest {
    static Stream<Path> fixtures() {
        return Samples.list(Samples.FIXTURES.resolve("rules")).stream().flatMap(rule -> Samples.list(rule).stream());
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void hasExactlyTheMarkedFindings(Path fixture, @TempDir Path repository) throws IOException {
        String rule = fixture.getParent().getFileName().toString();
        JsonNode report = Files.exists(fixture.resolve(".earlier"))
                ? sinceEarlier(fixture, repository)
                : Cli.report(fixture, "--enable", rule);

        assertThat(Expectation.mismatches(Expectation.in(fixture), report))
                .as("%s", fixture)
                .isEmpty();
    }

    /** The folder {@code .earlier} is committed, and then the fixture takes its place in the work tree. */
    private static JsonNode sinceEarlier(Path fixture, Path repository) {
        String source = fixture.toAbsolutePath().toString();
        assertThat(Samples.exec(repository, "cp", "-R", source + "/.earlier/.", ".")
                        .status())
                .isZero();
        Samples.commit(repository);
        assertThat(Samples.exec(repository, "sh", "-ec", "rm -r ./*; cp -R \"$0\"/* .", source)
                        .status())
                .isZero();
        return Cli.report(repository, "--since", "HEAD");
    }

    @Test
    void aMissingAndASurplusFindingAreBothCaught(@TempDir Path folder) throws IOException {
        Samples.write(folder, "main.tf", Samples.localExec("mkdir out") + "# expect: missing-retry\n");

        assertThat(Expectation.mismatches(Expectation.in(folder), Cli.report(folder)))
                .satisfiesExactly(
                        first -> assertThat(first).contains("missing", "missing-retry main.tf:6"),
                        second -> assertThat(second).startsWith("surplus not-idempotent main.tf:3"));
    }
}
