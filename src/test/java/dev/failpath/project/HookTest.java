package dev.failpath.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HookTest {
    private static final String CLEANUP =
            Samples.localExec("licencectl return").replace("command", "when = destroy\ncommand");

    @TempDir
    Path folder;

    @Test
    void withNoFileOnlyTheModulesThatLostOneAreChecked() {
        Samples.write(folder, "shrunk/seat.tf", CLEANUP);
        Samples.write(folder, "shrunk/main.tf", "locals {}");
        Samples.write(folder, "gone é/main.tf", CLEANUP);
        Samples.write(folder, "faulty/main.tf", Samples.localExec("mkdir out"));
        Samples.commit(folder);
        assertThat(Cli.findings(folder, "--hook")).isEmpty();

        assertThat(Samples.exec(folder, "git", "rm", "-qr", "shrunk/seat.tf", "gone é")
                        .status())
                .isZero();

        assertThat(Cli.findings(folder, "--hook"))
                .containsExactly("dropped-cleanup gone é/main.tf:1", "dropped-cleanup shrunk/main.tf:1");
    }

    @Test
    void theOrderOfTheFlagAndTheFilesDoesNotMatter() {
        Samples.write(folder, "a/seat.tf", CLEANUP);
        Samples.write(folder, "@b/main.tf", Samples.localExec("mkdir out"));
        Samples.commit(folder);
        Samples.write(folder, "a/seat.tf", "locals {}");

        Cli flagFirst = Cli.run(folder, "--hook", "a/seat.tf", "@b/main.tf");

        assertThat(flagFirst.out()).contains("dropped-cleanup", "not-idempotent");
        assertThat(Cli.run(folder, "a/seat.tf", "@b/main.tf", "--hook")).isEqualTo(flagFirst);
        assertThat(Cli.run(folder, "a/seat.tf", "@b/main.tf"))
                .isEqualTo(Cli.run(folder, "--", "a/seat.tf", "@b/main.tf"))
                .isNotEqualTo(flagFirst);
    }

    @Test
    void theFirstCommitWorks() {
        Samples.write(folder, "main.tf", Samples.localExec("mkdir out"));
        Samples.exec(folder, "git", "init", "-q");

        assertThat(Cli.findings(folder, "--hook", "main.tf")).containsExactly("not-idempotent main.tf:3");
    }
}
