package dev.failpath.rule;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each verdict in {@code shell.jsonl} was observed under dash or bash. It must hold wherever the script is written. */
class ObservedScriptsTest {
    static List<String> cases() {
        return Samples.read(Samples.FIXTURES.resolve("shell.jsonl")).lines().toList();
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("cases")
    void holdsInAHeredocAListAndAFile(String line, @TempDir Path folder) throws IOException {
        JsonNode observed = new ObjectMapper().readTree(line);
        String script = observed.get("script").asText();
        String shell = "/bin/" + observed.get("shell").asText();
        String escaped = script.replace("${", "$${").replace("%{", "%%{");
        String items = new ObjectMapper()
                .writeValueAsString(("#!" + shell + "\n" + escaped).lines().toList());
        Samples.write(
                folder,
                "heredoc/main.tf",
                Samples.localExec("")
                        .replace(
                                "command = \"\"",
                                "interpreter = [\"" + shell + "\", \"-c\"]\ncommand = <<CASE\n" + escaped + "CASE"));
        Samples.write(
                folder, "inline/main.tf", Samples.remoteScript().replace("script = \"step.sh\"", "inline = " + items));
        Samples.write(folder, "file/main.tf", Samples.remoteScript());
        Samples.write(folder, "file/step.sh", "#!" + shell + "\n" + script);

        Set<String> fired = Cli.report(folder)
                .get("findings")
                .valueStream()
                .filter(finding -> finding.get("rule").equals(observed.get("rule")))
                // The observation made only network tools fail, so a note on a local write does not contradict it.
                .filter(finding -> observed.get("faulty").asBoolean()
                        || !finding.get("rule").asText().equals("masked-failure")
                        || !finding.get("severity").asText().equals("note"))
                .map(finding -> finding.get("file").asText().split("/", -1)[0])
                .collect(Collectors.toSet());

        assertThat(fired)
                .as(observed.get("id").asText())
                .isEqualTo(observed.get("faulty").asBoolean() ? Set.of("heredoc", "inline", "file") : Set.of());
    }
}
