package dev.failpath.project;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelinesTest {
    private static final Path RULES = Samples.FIXTURES.resolve("rules");
    private static final String FAULTY = Samples.read(RULES.resolve("rollback-delegate-mismatch/fires/release.yaml"));

    @TempDir
    Path folder;

    @Test
    void eitherOfTwoPipelinesShowsThatTheyShareAnIdentifier() {
        Path both = RULES.resolve("provisioner-id-reused/fires");

        assertThat(Cli.findings(both, "a.yaml")).hasSize(2).isEqualTo(Cli.findings(both, "b.yaml"));
    }

    @Test
    void aTemplateStandsForThePipelinesThatUseIt() {
        assertThat(Cli.findings(RULES.resolve("rollback-id-mismatch/template"), "undo.yaml"))
                .singleElement()
                .asString()
                .startsWith("rollback-id-mismatch release.yaml");
        assertThat(Cli.findings(RULES.resolve("rollback-id-mismatch/in-terraform"), "release.tftpl"))
                .anyMatch(finding -> finding.startsWith("rollback-id-mismatch release.tftpl"));
    }

    @Test
    void aNamedFileIsReadByItsContent() {
        Samples.write(folder, "release.tpl", "%{ if true ~}\n" + FAULTY + "%{ endif ~}\n");

        assertThat(Cli.findings(folder)).isEmpty();
        assertThat(Cli.findings(folder, "release.tpl"))
                .singleElement()
                .asString()
                .startsWith("rollback-delegate-mismatch");
    }

    @Test
    void aFileAsPeopleSaveItGivesTheSameFindings() {
        Samples.write(folder, "release.yml", FAULTY);
        List<String> clean = Cli.findings(folder);

        Samples.write(folder, "release.yml", "\uFEFF" + FAULTY.strip().replace("\n", "\r\n"));
        assertThat(Cli.findings(folder)).hasSize(1).isEqualTo(clean);
    }

    @Test
    void whatCannotBeReadIsNotClean() throws IOException {
        Files.writeString(folder.resolve("wide.yaml"), FAULTY, UTF_16);
        Samples.write(folder, "deep.yaml", "pipeline:\n  identifier: deep\n  stages: " + "[".repeat(100_000));

        assertThat(Cli.run(folder).out()).contains("not valid UTF-8; save it as UTF-8", "deeper than the limit of 100");
    }
}
