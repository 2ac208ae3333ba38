package dev.failpath.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurveyTest {
    @ParameterizedTest
    @CsvSource({"7, true", "6, false"})
    void commandsPastTheLimitAreNoted(int scripts, boolean isNoted, @TempDir Path folder) {
        Samples.write(
                folder,
                "main.tf",
                Samples.remoteScript()
                        .replaceFirst("script *=.*", "scripts = [for i in range(" + scripts + ") : \"s\\${i}.sh\"]"));
        // Each `mkdir` cannot be repeated, which makes the next command a likely one, but the `rm` lets reruns pass.
        String script = IntStream.range(0, 10)
                .mapToObj("rm -rf d%d\nmkdir d%1$d\nsystemctl restart u%1$d\n"::formatted)
                .collect(Collectors.joining("", "set -e\n", ""));
        IntStream.range(0, scripts).forEach(i -> Samples.write(folder, "s" + i + ".sh", script));

        String notes =
                Cli.run(folder, "simulate", "--format=json").json().get("notes").toString();

        assertThat(notes.contains("first 60 likely commands only, of: terraform_data.step:1"))
                .as(notes)
                .isEqualTo(isNoted);
    }
}
