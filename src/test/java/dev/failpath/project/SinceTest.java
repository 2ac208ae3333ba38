package dev.failpath.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SinceTest {
    private static final String WITH_CLEANUP =
            Samples.localExec("release").replace("command", "when = destroy\ncommand");

    @TempDir
    Path folder;

    @Test
    void outsideARepositoryItIsOneClearLine() {
        Cli run = Cli.run(folder, "--since", "HEAD");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err())
                .startsWith("failpath: --since needs a git repository")
                .hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nowhere", "--output=written", "HEAD~5", "HEAD..HEAD", ""})
    void aBadRevisionIsOneClearLineAndNoOption(String revision) {
        Samples.commit(folder);

        Cli run = Cli.run(folder, "--since=" + revision);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err())
                .startsWith("failpath: --since: git knows no revision")
                .hasLineCount(1);
        assertThat(Samples.list(folder)).containsExactly(folder.resolve(".git"));
    }

    @Test
    void anUnbornHeadIsAnEmptyRevision() {
        Samples.exec(folder, "git", "init", "-q");
        Samples.write(folder, "main.tf", WITH_CLEANUP);

        assertThat(Cli.findings(folder, "--since", "HEAD")).isEmpty();
    }

    @Test
    void aDeletedRootModuleCountsAndNothingIsTouched() throws IOException {
        Path file = Samples.write(folder, "stacks/old é/main.tf", WITH_CLEANUP);
        Samples.write(folder, "stacks/other/main.tf", "");
        Samples.commit(folder);
        Files.delete(file);
        Files.delete(file.getParent());
        byte[] index = Files.readAllBytes(folder.resolve(".git/index"));

        assertThat(Cli.findings(folder, "--since", "HEAD")).containsExactly("dropped-cleanup stacks/old é/main.tf:1");
        assertThat(Cli.findings(folder, "--since", "HEAD", "stacks/other")).isEmpty();
        assertThat(folder.resolve(".git/index")).hasBinaryContent(index);
        assertThat(file.getParent()).doesNotExist();
    }

    @Test
    void aMovedRootIsComparedWithItsOldFolder() throws IOException {
        String three = WITH_CLEANUP + WITH_CLEANUP.replace("step", "two") + WITH_CLEANUP.replace("step", "three");
        Samples.write(folder, "prod/main.tf", three);
        Samples.write(folder, "staging/main.tf", three);
        Samples.commit(folder);
        Files.move(
                folder.resolve("prod"),
                Files.createDirectory(folder.resolve("stacks")).resolve("prod"));
        assertThat(Cli.findings(folder, "--since", "HEAD")).isEmpty();

        Samples.write(folder, "stacks/prod/main.tf", WITH_CLEANUP + WITH_CLEANUP.replace("step", "two"));
        assertThat(Cli.findings(folder, "--since", "HEAD")).containsExactly("dropped-cleanup stacks/prod/main.tf:1");

        Samples.write(folder, "stacks/prod/main.tf", WITH_CLEANUP);
        assertThat(Cli.findings(folder, "--since", "HEAD")).hasSize(3).containsOnly("dropped-cleanup prod/main.tf:1");
    }

    @Test
    void aRootThatBecomesACalledModuleHasNotJustMoved() throws IOException {
        Samples.write(folder, "app/main.tf", WITH_CLEANUP);
        Samples.commit(folder);
        Files.move(folder.resolve("app"), folder.resolve("inner"));
        Samples.write(folder, "main.tf", "module \"app\" {\n  source = \"./inner\"\n}\n");

        assertThat(Cli.findings(folder, "--since", "HEAD")).containsExactly("dropped-cleanup app/main.tf:1");
    }

    @Test
    void aCommittedDeletionIsSeenFromAnOlderRevision() {
        Samples.write(folder, "main.tf", WITH_CLEANUP);
        Samples.commit(folder);
        Samples.write(folder, "main.tf", "");
        Samples.commit(folder);

        assertThat(Cli.findings(folder, "--since", "HEAD")).isEmpty();
        assertThat(Cli.findings(folder, "--since", "HEAD~1", "main.tf")).containsExactly("dropped-cleanup main.tf:1");
    }

    @Test
    void aBranchIsBlamedOnlyForWhatItDeleted() {
        branchBehindMain();

        assertThat(Cli.findings(folder, "--since", "trunk")).containsExactly("dropped-cleanup old/main.tf:1");
    }

    @Test
    void aTreeIsComparedAsItIs() {
        branchBehindMain();

        assertThat(Cli.findings(folder, "--since", "trunk^{tree}")).hasSize(2);
    }

    @Test
    void duringAMergeWhatWasMergedInCounts() {
        branchBehindMain();
        git("git merge -q --no-commit trunk; git rm -qrf new");

        assertThat(Cli.findings(folder, "--since", "trunk")).contains("dropped-cleanup new/main.tf:1");
    }

    @Test
    void aShallowMergeCommitIsComparedWithItsFetchedBase() {
        branchBehindMain();
        git("""
                git checkout -qb merged trunk; git merge -q --no-edit topic
                git clone -q --depth 1 --branch merged "file://$PWD" clone
                git -C clone fetch -q --depth 1 origin trunk:trunk
                """);

        assertThat(Cli.findings(folder.resolve("clone"), "--since", "trunk"))
                .containsExactly("dropped-cleanup old/main.tf:1");
    }

    @Test
    void withNoMergeBaseTheRevisionItselfIsUsedAndThatIsSaid() {
        branchBehindMain();
        git("git checkout -q --orphan unrelated");
        assertThat(Cli.findings(folder, "--since", "trunk")).hasSize(2);

        Samples.commit(folder);
        Cli run = Cli.run(folder, "--since", "trunk");

        assertThat(run.out()).contains("old/main.tf", "new/main.tf");
        assertThat(run.err()).contains("trunk and HEAD have no merge base").hasLineCount(1);
    }

    /** The branch deletes one cleanup, and the trunk gains another. */
    private void branchBehindMain() {
        Samples.write(folder, "old/main.tf", WITH_CLEANUP);
        Samples.commit(folder);
        git("git branch topic; git checkout -qb trunk");
        Samples.write(folder, "new/main.tf", WITH_CLEANUP);
        Samples.commit(folder);
        git("git checkout -q topic; git rm -qr old");
        Samples.commit(folder);
    }

    private void git(String script) {
        Samples.Finished git = Samples.exec(
                folder,
                "sh",
                "-ec",
                "git config user.name test; git config user.email test@example.com; git config commit.gpgsign false\n"
                        + script);
        assertThat(git.status()).as(git.output()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "0, env/prod.tfvars, 1, 1",
        "0, terraform.tfvars, 1, 1",
        "0, env/prod.tfvars, 0, 0",
        "1, terraform.tfvars, 0, 0"
    })
    void theVariableFilesOfTheRevisionSayWhetherThereWereInstances(
            int byDefault, String file, int given, int findings) {
        Samples.write(
                folder,
                "main.tf",
                WITH_CLEANUP.replace("provisioner", "count = var.n\nprovisioner") + "variable \"n\" { default = "
                        + byDefault + " }\n");
        Samples.write(folder, file, "n = " + given + "\n");
        Samples.commit(folder);
        Samples.write(folder, "main.tf", "");
        Samples.write(folder, file, "");

        assertThat(Cli.findings(folder, "--since", "HEAD")).hasSize(findings);
    }
}
