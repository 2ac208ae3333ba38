package dev.failpath.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddIgnoresTest {
    private static final String MODULE = Samples.localExec("kubectl create namespace a && ./deploy | tee log");

    @TempDir
    Path folder;

    @Test
    void theNextRunHasNoFindingsAndASecondAddsNothing() {
        Path module = Samples.write(folder, "main.tf", MODULE);

        assertThat(Cli.run(folder, "--add-ignores", "until the rewrite"))
                .isEqualTo(new Cli(
                        0,
                        "Checked 1 provisioner in 1 file: no findings.\n",
                        "failpath: added 1 ignore comment in 1 file\n"));
        assertThat(Cli.run(folder, "--add-ignores", "again").err()).contains("added 0 ignore comments");
        assertThat(module)
                .hasContent(MODULE.replace(
                        "    command",
                        "    # failpath-ignore: masked-failure, not-idempotent -- until the rewrite\n    command"));
    }

    @Test
    void diffShowsTheCommentsForTheSelectedRuleAndWritesNothing() {
        Path module = Samples.write(folder, "main.tf", MODULE);

        assertThat(Cli.run(folder, "--add-ignores=old", "--select=masked-failure", "--diff")
                        .out())
                .contains("\n+    # failpath-ignore: masked-failure -- old\n");
        assertThat(module).hasContent(MODULE);
    }

    @Test
    void aFindingThatGetsNoCommentIsExplainedAndStillFailsTheRun() {
        Samples.write(folder, "main.tf.json", """
                {"resource": {"terraform_data": {"step": {"provisioner": {"local-exec": {"command": "mkdir out"}}}}}}
                """);
        Cli run = Cli.run(folder, "--add-ignores", "old");

        assertThat(run.status()).isOne();
        assertThat(run.err())
                .startsWith("failpath: no comment for not-idempotent in main.tf.json: it has no harmless place");
        assertThat(run.out()).startsWith("warning[not-idempotent]");
    }

    @Test
    void aCommentForANewFindingHidesNoOldOne() {
        Samples.write(folder, "main.tf", Samples.localExec("./one; ./two"));
        Samples.commit(folder);
        Path module = Samples.write(folder, "main.tf", Samples.localExec("./one; ./two; ./three"));

        assertThat(Cli.run(folder, "--since=HEAD", "--new-only", "--select=masked-failure", "--add-ignores=new")
                        .err())
                .contains("would also hide another finding");
        assertThat(module).hasContent(Samples.localExec("./one; ./two; ./three"));
    }

    @Test
    void aPipelineGetsItsCommentOutsideTheScript() {
        String pipeline = """
                pipeline:
                  identifier: build
                  stages:
                    - stage:
                        identifier: build
                        type: CI
                        spec:
                          execution:
                            steps:
                              - step:
                                  identifier: run
                                  type: Run
                                  spec:
                                    shell: Bash
                                    command: |
                                      ./one | tee log
                """;
        Path file = Samples.write(folder, "pipeline.yaml", pipeline);
        assertThat(Cli.findings(folder)).isNotEmpty();

        Cli.run(folder, "--add-ignores", "old");

        assertThat(Cli.findings(folder)).isEmpty();
        assertThat(Samples.read(file))
                .endsWith("-- old\n" + pipeline.substring(pipeline.indexOf(" ".repeat(20) + "command")));
    }

    @Test
    void theFirstOfSeveralPathsIsNoReason() {
        Samples.write(folder, "main.tf", Samples.localExec("mkdir out"));
        Samples.write(folder, "more.tf", "");

        assertThat(Cli.run(folder, "--add-ignores", "main.tf", "more.tf").status())
                .isEqualTo(2);
        assertThat(folder.resolve("main.tf")).hasContent(Samples.localExec("mkdir out"));
    }
}
