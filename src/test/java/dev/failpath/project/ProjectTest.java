package dev.failpath.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run covers, and what it makes of files as they really are. */
class ProjectTest {
    private static final String FAULTY = Samples.localExec("mkdir out");

    @TempDir
    Path folder;

    @Test
    void searchesFoldersButNotHiddenOnes() {
        Samples.write(folder, "a/b/main.tf", FAULTY);
        Samples.write(folder, ".terraform/modules/m/main.tf", FAULTY);
        Samples.write(folder, "a/.draft.tf", FAULTY);

        assertThat(Cli.findings(folder)).containsExactly("not-idempotent a/b/main.tf:3");
    }

    @Test
    void aFileMeansItsWholeModuleAndNoOther() {
        Samples.write(folder, "a/main.tf", FAULTY);
        Samples.write(folder, "a/outputs.tf", "");
        Samples.write(folder, "a/inner/main.tf", FAULTY);

        assertThat(Cli.findings(folder, "a/outputs.tf")).containsExactly("not-idempotent a/main.tf:3");
    }

    @Test
    void aScriptMeansTheModulesThatUseIt() {
        Samples.write(folder, "user/main.tf", Samples.localExec("sh ../scripts/up.sh"));
        Samples.write(folder, "other/main.tf", FAULTY);
        Samples.write(folder, "scripts/up.sh", "useradd app\n");
        Samples.write(folder, "scripts/unused.sh", "useradd app\n");

        assertThat(Cli.scriptFindings(folder, "scripts/up.sh")).containsExactly("not-idempotent scripts/up.sh:1");
        assertThat(Cli.scriptFindings(folder, "scripts/unused.sh")).isEmpty();
    }

    @Test
    void aModuleIsJudgedWithItsCallersArgumentsEvenWhenNamedAlone() throws IOException {
        Files.createDirectory(folder.resolve(".git"));
        Samples.write(folder, "main.tf", "module \"m\" {\n  source = \"./m\"\n  step = \"mkdir out\"\n}\n");
        Samples.write(folder, "m/main.tf", Samples.localExec("${var.step}") + "variable \"step\" {}\n");

        assertThat(Cli.findings(folder, "m/main.tf")).containsExactly("not-idempotent main.tf:3");
    }

    @Test
    void parsesOnlyModulesThatMatter() {
        Samples.write(folder, "a/main.tf", FAULTY);
        Samples.write(folder, "a/variables.tf", "");
        Samples.write(folder, "b/main.tf", "locals {}");

        assertThat(Cli.report(folder).get("summary").toString())
                .isEqualTo(
                        "{\"files\":2,\"provisioners\":1,\"unread\":0,\"scripts\":0,\"unreadScripts\":0,\"pipelines\":0,\"baselined\":0,\"mended\":0,\"unreadModules\":0}");
    }

    @Test
    void brokenLinksAndMissingModulesDoNotStopARun() throws IOException {
        Samples.write(
                folder,
                "a/main.tf",
                FAULTY + "module \"m\" { source = \"./gone\" }\nmodule \"me\" { source = \"./\" }\n");
        Samples.write(folder, "b/main.tf", "");
        Files.createSymbolicLink(folder.resolve("a/up"), Path.of(".."));
        Files.createSymbolicLink(folder.resolve("a/loop.tf"), Path.of("loop.tf"));
        Files.createSymbolicLink(folder.resolve("a/versions.tf"), Path.of("../gone.tf"));
        Files.createSymbolicLink(folder.resolve("b/versions.tf"), Path.of("../gone.tf"));

        assertThat(Cli.findings(folder))
                .containsExactly(
                        "unread-file a/loop.tf:1",
                        "not-idempotent a/main.tf:3",
                        "unread-file a/main.tf:7",
                        "unread-file a/versions.tf:1");
    }

    @Test
    void aLinkedFileIsReportedOnceAtItsTarget() throws IOException {
        Samples.write(folder, "common/main.tf", FAULTY);
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("env")).resolve("main.tf"), Path.of("../common/main.tf"));

        assertThat(Cli.findings(folder)).containsExactly("not-idempotent common/main.tf:3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sh ../outside.sh", "sh ./link.sh", "${file(\"../outside.sh\")}", "${file(\"link.sh\")}"})
    void readsNothingOutsideTheRoot(String command) throws IOException {
        Samples.write(folder, "outside.sh", "mkdir private\n");
        Path root = Samples.write(folder, "root/main.tf", Samples.localExec(command))
                .getParent();
        Files.createSymbolicLink(root.resolve("link.sh"), Path.of("../outside.sh"));

        assertThat(Cli.findings(root)).containsExactly("unread-script main.tf:3");
    }

    @Test
    void aByteOrderMarkAndCrlfChangeNothing() {
        Samples.write(folder, "main.tf", FAULTY);
        Cli clean = Cli.run(folder, "--format=json");
        Samples.write(folder, "main.tf", "\uFEFF" + FAULTY.replace("\n", "\r\n").strip());

        assertThat(Cli.run(folder, "--format=json")).isEqualTo(clean);
    }

    @Test
    void carriageReturnsAloneAreNamedAsTheCause() {
        Samples.write(folder, "main.tf", ("# a comment\n" + FAULTY).replace('\n', '\r'));
        assertThat(Cli.run(folder).out()).contains("warning[unread-file]", "has CR line ends");

        Samples.write(folder, "main.tf", Samples.localExec("sh step.sh"));
        Samples.write(folder, "step.sh", "#!/bin/sh\rmkdir out\r");
        assertThat(Cli.run(folder).out()).contains("warning[crlf-script]", "has CR line ends");
    }

    @Test
    void anotherEncodingIsNamedAsTheCause() throws IOException {
        Files.writeString(folder.resolve("main.tf"), FAULTY, StandardCharsets.UTF_16);

        assertThat(Cli.run(folder).out()).contains("warning[unread-file]", "save it as UTF-8");
    }
}
