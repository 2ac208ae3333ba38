package dev.failpath.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Lints the cases in {@code test-fixtures/scripts/RULE.txt} as remote scripts. A case's header says what that one rule
 * finds: {@code === LINE: title}, {@code === LINE note: title} or {@code === quiet: title}. A quiet case fails if some
 * of its script was unread, since that would explain the silence, unless its header is {@code === quiet, unread: title}.
 */
class ScriptCasesTest {
    @TestFactory
    Stream<DynamicTest> cases(@TempDir Path folder) {
        Samples.write(folder, "main.tf", Samples.remoteScript());
        return Samples.list(Samples.FIXTURES.resolve("scripts")).stream().flatMap(file -> {
            String rule = file.getFileName().toString().replace(".txt", "");
            return Stream.of(Samples.read(file).split("(?m)^=== ", -1)).skip(1).map(text -> test(rule, text, folder));
        });
    }

    private static DynamicTest test(String rule, String text, Path folder) {
        String header = text.substring(0, text.indexOf('\n'));
        String expected = header.substring(0, header.indexOf(':'));
        return dynamicTest(rule + " " + header, () -> {
            Samples.write(folder, "step.sh", text.substring(header.length() + 1));

            JsonNode findings = Cli.report(folder).get("findings");
            String lines = linesOf(rule, findings);
            String silence = linesOf("unread-script", findings).isEmpty() ? "quiet" : "quiet, unread";

            assertThat(lines.isEmpty() ? silence : lines)
                    .as("%s %s", rule, header)
                    .isEqualTo(expected);
        });
    }

    private static String linesOf(String rule, JsonNode findings) {
        return findings.valueStream()
                .filter(finding -> finding.get("rule").asText().equals(rule))
                .map(finding ->
                        finding.get("line") + (finding.get("severity").asText().equals("note") ? " note" : ""))
                .collect(Collectors.joining(", "));
    }
}
