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
    @CsvSource({"4, true", "3, false"})
    void faultsPastTheLimitAreNoted(int scripts, boolean isNoted, @TempDir Path folder) {
        Samples.write(
                folder,
                "main.tf",
                Samples.remoteScript()
                        .replaceFirst("script *=.*", "scripts = [for i in range(" + scripts + ") : \"s\\${i}.sh\"]"));
        // Each `mkdir` is in a rerun's way only if the very next command fails, so each needs a fault of its own.
        String script = IntStream.range(0, 10)
                .mapToObj("mkdir $0%d\nsystemctl restart u%1$d\nrm -r $0%1$d\n"::formatted)
                .collect(Collectors.joining("", "set -e\n", ""));
        IntStream.range(0, scripts)
                .forEach(i -> Samples.write(folder, "s" + i + ".sh", script.replace("$0", "d" + i + "-")));

        String notes =
                Cli.run(folder, "simulate", "--format=json").json().get("notes").toString();

        assertThat(notes.contains("can stop halfway: terraform_data.step"))
                .as(notes)
                .isEqualTo(isNoted);
    }
}
