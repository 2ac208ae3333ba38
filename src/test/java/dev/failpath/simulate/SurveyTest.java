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
    @CsvSource({"70, true", "50, false"})
    void commandsPastTheLimitAreNoted(int commands, boolean isNoted, @TempDir Path folder) {
        Samples.write(folder, "main.tf", Samples.localExec("sh step.sh"));
        // Each `mkdir` cannot be repeated, which makes the next command a likely one, but the `rm` lets every rerun
        // pass.
        Samples.write(
                folder,
                "step.sh",
                "set -e\n"
                        + IntStream.range(0, commands)
                                .mapToObj("rm -rf d%d\nmkdir d%1$d\nsystemctl restart u%1$d\n"::formatted)
                                .collect(Collectors.joining()));

        String notes =
                Cli.run(folder, "simulate", "--format=json").json().get("notes").toString();

        assertThat(notes.contains("first 60 likely commands only, of: terraform_data.step:1"))
                .as(notes)
                .isEqualTo(isNoted);
    }
}
