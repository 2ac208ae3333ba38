package dev.failpath.check;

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

/** An unsafe fix must still be right, or be withheld. */
class WithheldFixesTest {
    @TempDir
    Path folder;

    /** A script on one line, with {@code ~} for a line end. */
    private String fixed(String script) {
        Samples.write(folder, "main.tf", Samples.localExec("bash step.sh"));
        Path file = Samples.write(folder, "step.sh", script.replace('~', '\n'));
        Cli.run(folder, "--fix", "--unsafe-fixes");
        return Samples.read(file).replace('\n', '~');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mkdir lock || exit 1",
                "mkdir lock && echo locked || { echo busy; exit 1; }",
                "mkdir lock && echo mine",
                "mkdir lock~[ $? -eq 0 ] || exit 1",
                "mkdir lock~rc=$?~exit $rc",
                "if ! mkdir lock; then exit 1; fi",
                "take() { mkdir lock; }~take || exit 1",
                "( set -e; mkdir lock; echo mine )~[ $? -eq 0 ] || exit 1",
                "trap 'exit 3' ERR~mkdir lock",
                "set -e; trap 'echo ended with $?' EXIT~mkdir lock",
                "rm -i old",
                "ln -s ../tool bin",
                "helm uninstall app",
                "kubectl delete namespace n --ignore-not-found=false",
                "curl -f --retry 0 -o a https://example.com/a",
                "ssh -o ConnectionAttempts=1 host reload",
                "curl -f https://example.com/a > a",
                "set -o pipefail; curl -f https://example.com/a | tar -x",
                "curl -f -o - https://example.com/a",
                "curl -f -o a -d n=5 https://example.com/charge",
                "curl -f -o a -X \"$METHOD\" https://example.com/a",
                "curl -f -o a https://example.com/a https://example.com/b",
                "apt-get update",
                "sh -c './one; ./two'",
                "sh -c '[[ -f a ]] || echo no'",
                "mount /dev/a /m~resize2fs /dev/a~umount /m",
                "systemctl stop app~./migrate~systemctl start app",
                "cp a b 2>/dev/null~echo done",
                "set -e~mkdir /run/deploy.lock",
                "service nginx stop~./renew~service nginx start",
                "kubectl cordon n || exit 1~./patch~kubectl uncordon n",
                "swapoff -a || exit 1~./resize~swapon -a",
                "docker compose down || exit 1~./backup~docker compose up -d",
                "./tunnel &~./load~kill $!",
                "git commit -m a~echo done",
                "chmod 600 d/*.key~echo done",
            })
    void aScriptThatAFixWouldHarmIsLeftAlone(String script) {
        assertThat(fixed(script)).isEqualTo(script);
        assertThat(Cli.report(folder).get("findings")).isNotEmpty();
        assertThat(Cli.report(folder).findValues("fix")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            ./one~./two                                => set -e~./one~./two
            mkdir out~./one~echo done                  => set -e~mkdir -p out~./one~echo done
            ln -sT a b                                 => ln -sTf a b
            curl -fO https://example.com/a             => curl --retry 5 -fO https://example.com/a
            ./one~grep -q a b~./two                    => ./one || exit 1~grep -q a b~./two
            n=$(grep -c a b)~./one~./two               => n=$(grep -c a b)~./one || exit 1~./two
            ./one; pkill old; ./two # last             => ./one || exit 1; pkill old; ./two # last
            ./one~./two~[ $? -eq 0 ] || echo hm        => ./one || exit 1~./two~[ $? -eq 0 ] || echo hm
            ./one~mount a b~./two~echo x >> fstab      => ./one || exit 1~mount a b~./two || exit 1~echo x >> fstab
            ./one~mkdir -p w~./two w~rm -r w           => ./one || exit 1~mkdir -p w~./two w~rm -r w
            trap 'rm -rf w' EXIT~./one w~./two         => set -e~trap 'rm -rf w' EXIT~./one w~./two
            [ -f a ] && ./one~grep a b~./two~echo done => [ -f a ] && ./one~grep a b~./two || exit 1~echo done
            """)
    void theNarrowestSoundFixIsApplied(String script, String expected) {
        assertThat(fixed(script)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mv conf conf.bak~./try~mv conf.bak conf",
                "xz -k a",
                "set -o pipefail~pw=$(tr -dc a-z </dev/urandom | head -c 8)",
                "x=$(./ask)~if [ -z \"$x\" ]; then x=a; fi",
                "i=$(expr 1 - 1)",
                "timeout 5 tail -f log",
                ". /etc/profile",
                "helm upgrade a b~if ! kubectl rollout status d; then helm rollback a; exit 1; fi",
                "mkdir work~trap 'rmdir work' EXIT",
                "mkdir work 2>errors~if [ -s errors ]; then exit 1; fi"
            })
    void setEIsWithheldWhereAFailureMayBeExpected(String lines) {
        assertThat(fixed(lines + "~./one~echo done"))
                .startsWith(lines.substring(0, 4))
                .doesNotContain("set -e", "mkdir -p")
                .endsWith("./one || exit 1~echo done");
    }

    @Test
    void aFirstAttemptThatALoopRepeatsMayStillFail() {
        String retry = "timeout 20 sh -c 'until systemctl status app; do systemctl start app; sleep 1; done'";
        assertThat(fixed("systemctl start app~./seed~" + retry))
                .isEqualTo("systemctl start app~./seed || exit 1~" + retry);
    }

    @Test
    void anIgnoredCommandKeepsSetEOutOfItsScript() {
        assertThat(fixed("./one # failpath-ignore: masked-failure~./two~./three"))
                .isEqualTo("./one # failpath-ignore: masked-failure~./two || exit 1~./three");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"sh ../common.sh\" # failpath-ignore: not-idempotent -- a \"lock", "sh ../common.sh || echo busy"
            })
    void aModuleThatTheRunDoesNotCoverHasItsSay(String other) {
        Path script = Samples.write(folder, "common.sh", "mkdir work\n");
        Samples.write(folder, "a/main.tf", Samples.localExec("sh ../common.sh"));
        Samples.write(folder, "b/main.tf", Samples.localExec(other));

        Cli.run(folder, "a", "--fix", "--unsafe-fixes");
        assertThat(script).hasContent("mkdir work");
        Samples.write(folder, "b/main.tf", "");
        Cli.run(folder, "a", "--fix", "--unsafe-fixes");
        assertThat(script).hasContent("mkdir -p work");
    }

    @Test
    void aFileThatOnlyHoldsACommandGetsNoLineOfScript() {
        Path steps = Samples.write(folder, "steps.yaml", "run: ./one; ./two\n");
        Samples.write(folder, "main.tf", Samples.localExec("${yamldecode(file(\"steps.yaml\")).run}"));

        assertThat(Cli.run(folder, "--fix", "--unsafe-fixes").out()).contains("masked-failure", "steps.yaml:1");
        assertThat(steps).hasContent("run: ./one; ./two");
    }

    @Test
    void aScriptWhoseCallerGoesOnIsNotMadeToStop() {
        Samples.write(folder, "inner.sh", "./one\necho done\n");

        assertThat(fixed("sh inner.sh~echo next")).isEqualTo("sh inner.sh~echo next");
        assertThat(Cli.run(folder).out()).contains("inner.sh:1").doesNotContain("fix:");
    }

    @Test
    void anInstalledModuleIsNotEdited() {
        Path script = Samples.write(folder, ".terraform/modules/m/step.sh", "mkdir out\n");
        Samples.write(folder, "main.tf", Samples.localExec("sh .terraform/modules/m/step.sh"));

        assertThat(Cli.run(folder, "--fix", "--unsafe-fixes").status()).isOne();
        assertThat(script).hasContent("mkdir out");
    }

    @Test
    void aFileWithSeveralNamesIsLeftAloneAndNamed() throws IOException {
        Path file = Samples.write(folder, "main.tf", Samples.localExec("mkdir out"));
        Files.createLink(folder.resolve("copy.txt"), file);

        Cli run = Cli.run(folder, "--fix", "--unsafe-fixes");

        assertThat(run.status()).isOne();
        assertThat(run.err()).contains("main.tf is left as it was: it has several hard links");
        assertThat(file).hasContent(Samples.localExec("mkdir out"));
    }

    @Test
    void aShebangIsChangedOnlyWhereItIsUsed() {
        Path script = Samples.write(folder, "step.sh", "#!/bin/sh\n[[ -f a ]] || echo no\n");
        Samples.write(folder, "main.tf", Samples.localExec("sh step.sh"));
        assertThat(Cli.report(folder).findValues("fix")).isEmpty();

        Samples.write(folder, "main.tf", Samples.localExec("./step.sh"));
        Cli.run(folder, "--fix", "--unsafe-fixes");
        assertThat(Samples.read(script)).startsWith("#!/bin/bash\n");
    }

    @Test
    void aFixForAnotherCommandThanTheFindingsSaysWhich() {
        Samples.write(folder, "main.tf", Samples.localExec("sh step.sh"));
        Samples.write(folder, "step.sh", "set -e\nuseradd app\nmkdir out\n");

        assertThat(Cli.run(folder).out())
                .contains("--> step.sh:2", "fix: add `-p` to `mkdir` on line 3 (--unsafe-fixes: `mkdir` then succeeds");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ./flaky                       | true
            echo line >> out.txt; ./flaky | false
            ./publish && ./flaky | false
            curl -f -d a https://example.com | false
            sh absent.sh | false
            set -e; mkdir w; ./flaky; rm -r w | false
            """)
    void aRetryLoopIsSafeOnlyAroundAnIdempotentScript(String script, boolean isSafe) {
        Samples.write(folder, "main.tf", Samples.localExec(script).replace("command", "retry_count = 2\ncommand"));

        assertThat(Cli.report(folder).at("/findings/0/fix/safe").asBoolean(!isSafe))
                .isEqualTo(isSafe);
    }

    @Test
    void aRetryLoopTakesNoNameThatIsInUse() {
        Path file = Samples.write(
                folder,
                "main.tf",
                Samples.localExec("sh step.sh").replace("command", "retry_count = 2\nenvironment = local.all\ncommand")
                        + "locals {\n  all = { retry_n = 7 }\n}\n");
        Samples.write(folder, "step.sh", "./flaky $retry_status\n");

        Cli.run(folder, "--fix");

        assertThat(Samples.read(file)).contains("retry_n2=0;", "retry_status2=$?");
    }

    @Test
    void aRetryLoopIsNotWrittenForWindows() {
        Samples.write(
                folder,
                "main.tf",
                Samples.remoteScript()
                        .replace("host =", "type = \"winrm\"\nhost =")
                        .replace("script = \"step.sh\"", "inline = [\"dir\"]\nretry_count = 2"));

        assertThat(Cli.run(folder, "--fix", "--unsafe-fixes").err()).contains("applied 0 fixes");
    }

    @Test
    void aRetryLoopPutsNoVariableIntoADestroyStep() {
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("./flaky").replace("command", "when = destroy\nretry_count = var.n\ncommand")
                        + "variable \"n\" {}\n");

        assertThat(Cli.run(folder, "--fix", "--unsafe-fixes").err()).contains("applied 0 fixes");
    }
}
