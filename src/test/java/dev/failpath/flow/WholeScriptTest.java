package dev.failpath.flow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However long a script is, every command in it is checked, or a note says why not. */
class WholeScriptTest {
    private static final String FAULT = "helm upgrade --install a ./c | tee log\n";

    @TempDir
    Path folder;

    private static String repeated(int times, String line) {
        return IntStream.range(0, times)
                .mapToObj(i -> line.replace("#", String.valueOf(i)) + "\n")
                .collect(Collectors.joining());
    }

    private JsonNode findingsIn(String script) {
        Samples.write(folder, "main.tf", Samples.localExec("bash step.sh"));
        Samples.write(folder, "step.sh", script);
        return Cli.scriptReport(folder).get("findings");
    }

    private List<String> messagesOf(String script) {
        return findingsIn(script)
                .valueStream()
                .map(finding -> finding.get("message").asText())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nmcli connection modify c# a b || true",
                "mkdir d# || true",
                "curl -fo f# https://example.com/# || true",
                "out=$(./ask #) || true",
                "./job# | tee log"
            })
    void noNumberOfEarlierFailuresHidesALaterOne(String line) {
        JsonNode findings = findingsIn("set -e\n" + repeated(300, line) + FAULT);

        assertThat(findings.findValuesAsText("message")).contains("If `helm upgrade` fails, the step still succeeds");
        assertThat(findings.findValuesAsText("rule")).doesNotContain("unread-script");
    }

    @ParameterizedTest
    @ValueSource(strings = {"exec bash \"$0\"", "sudo bash $0 \"$@\"", ". \"$0\""})
    void aScriptThatStartsItselfAgainIsNamedAsItsAuthorWroteIt(String restart) {
        Samples.write(folder, "main.tf", Samples.remoteScript());
        Samples.write(folder, "step.sh", "[ -n \"$BASH_VERSION\" ] || " + restart + "\necho done\n");

        assertThat(Cli.scriptReport(folder).get("findings").findValuesAsText("message"))
                .anyMatch(message -> message.contains("it starts itself again through `$0`"))
                .noneMatch(message -> message.contains("`script`"));
    }

    @Test
    void everyUncheckedCommandIsAPlaceOfTheFinding() {
        assertThat(findingsIn(repeated(300, "systemctl restart unit#") + "echo done")
                        .at("/0/related"))
                .hasSize(299);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cp a out/",
                "cd out",
                "ls ou*",
                "[ -d out ]",
                "[[ -d out ]]",
                "echo a > out/b",
                "cat < ./out/b | grep a"
            })
    void aFailureThatShowsMuchLaterIsNotMasked(String use) {
        String between = repeated(200, "./work# || exit 1");

        assertThat(findingsIn("mkdir -p out\n" + between + use)).isEmpty();
        assertThat(messagesOf("mkdir -p out\n" + between + "echo done"))
                .containsExactly("If `mkdir` fails, the step still succeeds");
    }

    @Test
    void failuresThatEachLeaveAnotherStateHaveALimitThatIsNamed() {
        assertThat(messagesOf(repeated(150, "v#=$(./ask #)") + "echo done"))
                .anyMatch(message -> message.contains("limit of 100 failures"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for c in 'chown a b' 'chown c d' 'helm upgrade'; do $c | tee log; done",
                "for i in {1..3000}; do if [ $i = 1500 ]; then helm upgrade a | tee log; fi; done",
                "for i in 1 2 3 4 5 6 7 8 9; do sh part$i.sh; done",
                "P=; for i in {1..12}; do if [ $i = 7 ]; then P=x; fi; done; [ -z \"$P\" ] || sh part5.sh",
                "cp part5.sh a; cp a b; cp b c; cp c d; cp d e; cp e f; sh f",
                "for f in part*.sh; do ./$f; done",
                "for f in \"$(dirname \"$0\")\"/more/*; do bash \"$f\"; done",
                "for f in $(ls more); do . more/$f; done",
                "for f in */*; do $f; done"
            })
    void aFaultIsFoundInAnyRoundAndBehindAnyCopy(String script) {
        IntStream.rangeClosed(1, 9)
                .forEach(i -> Samples.write(folder, "part" + i + ".sh", i == 5 ? FAULT : "echo fine\n"));
        Samples.write(folder, "more/one", "#!/bin/sh\n" + FAULT);

        assertThat(findingsIn("set -e\n" + script).findValuesAsText("message"))
                .anyMatch(message ->
                        message.startsWith("If `helm upgrade` fails") || message.contains("or `helm upgrade` fails"))
                .noneMatch(message -> message.contains("not checked"));
    }

    @Test
    void theLastOfManyAppendsIsKnownOnARerun() {
        assertThat(findingsIn("set -e\n" + repeated(250, "echo line# >> /etc/app.conf"))
                        .at("/0/related"))
                .hasSize(249);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            . ./settings.sh                            | `./settings.sh` was not found
            for f in $(./list); do $f; done            | runs commands that are not known
            eval 'if true'                             | unfinished command
            """)
    void whatCannotBeReadIsNoted(String script, String reason) {
        assertThat(messagesOf("set -e\n" + script))
                .anyMatch(message -> message.contains("not checked in full") && message.contains(reason));
    }

    @Test
    void limitsOnCallsAndValuesAreNamed() {
        String chain = IntStream.range(0, 40)
                .mapToObj(i -> "f%d() { f%d; }\n".formatted(i, i + 1))
                .collect(Collectors.joining());

        assertThat(messagesOf(chain + "f0")).anyMatch(message -> message.contains("limit of 32 levels"));
        assertThat(messagesOf("x='echo a; '\n" + "x=$x$x\n".repeat(15) + "eval \"$x\""))
                .anyMatch(message -> message.contains("limit of 100000 characters"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ". /etc/os-release",
                "source ~/.bashrc",
                "[ ! -f local.sh ] || . ./local.sh",
                "./ask > made.sh; . ./made.sh"
            })
    void aSourcedFileThatIsNotTheProjectsIsNotMissed(String script) {
        assertThat(findingsIn("set -e\n" + script)).isEmpty();
    }

    @Test
    void aRoundThatEndsTheScriptIsNotLeftOut() {
        assertThat(findingsIn("set -e\nfor i in {1..12}; do if [ $i = 7 ]; then exit 0; fi; done\n" + FAULT))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ls s/*.sh | while read f; do sh \"$f\"; done",
                "ls s/*.sh | xargs -n1 sh",
                "for f in $(ls s/*.sh | sort); do ./$f; done",
                "./$NAME"
            })
    void scriptsThatAreChosenAtRunTimeGetANote(String script) {
        assertThat(findingsIn("set -e\n" + script).findValuesAsText("rule")).containsExactly("unread-script");
    }

    @Test
    void aSourcedFileInAFolderThatTheScriptMadeGetsNoNote() {
        assertThat(findingsIn("set -e\npython3 -m venv env\n. env/bin/activate"))
                .isEmpty();
    }

    @Test
    void aPauseAfterAFailureDoesNotHideIt() {
        assertThat(
                        messagesOf(
                                "for c in eu us; do export KUBECONFIG=$c; kubectl apply -f x; sleep 5; done\nif [ -f a ]; then echo a; fi"))
                .containsExactly("If `kubectl apply` fails, the step still succeeds");
    }

    @Test
    void aPromiseToRetryIsNoRetry() {
        assertThat(messagesOf("set -e\nhelm upgrade --install a ./c || echo 'failed, will retry'"))
                .hasSize(1);
    }
}
