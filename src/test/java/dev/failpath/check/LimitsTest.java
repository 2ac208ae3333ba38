package dev.failpath.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs that would take for ever, or all the memory, without a limit. Each time, another module is still checked. */
class LimitsTest {
    private static final int MANY = 100_000;

    @TempDir
    Path folder;

    static Stream<Arguments> pastALimit() {
        String steps = "limit of 400000 steps";
        String size = "limit of 1000000 characters";
        return Stream.of(
                command("[".repeat(MANY) + "]".repeat(MANY), "limit of 256 levels"),
                command("!".repeat(MANY) + "true", "limit of 20000 operators"),
                command("9".repeat(MANY), "limit of 1000 digits"),
                doubling("\"echo x\"", "\"${@}${@}\"", "\"echo ${@}\"", size),
                doubling("[\"x\"]", "[@, @]", "jsonencode(@)", size),
                doubling("99", "@ * @", "\"echo ${@}\"", "limit of 1000 digits"),
                doubling("local.l60", "@", "@", "is defined by way of itself"),
                Arguments.of(
                        "main.tf",
                        moduleWith("local.l600") + "locals {\nl0 = \"true\"\n"
                                + repeated(600, i -> "l" + (i + 1) + " = local.l" + i + "\n") + "}\n",
                        "limit of 500 levels"),
                command("join(\" \", range(1000000000))", "limit of 1024"),
                command("jsonencode(setproduct(range(1000), range(1000), range(1000)))", size),
                command(
                        "jsonencode([for a in range(999) : [for b in range(999) : [for c in range(999) : 0]]])",
                        "limit of 200000 steps"),
                command("regex(\"(((a{1000}){1000}){1000})\", \"a\")", "limit of 200000 steps"),
                command("templatefile(\"self.tftpl\", {})", "limit of 16 levels"),
                Arguments.of(
                        "main.tf",
                        Samples.localExec("true") + "module \"m\" {\n  source = \"./\"\n}\n",
                        "leads back to this module"),
                script("f() { f; f; f; }\nf\n", steps),
                script("sh self.sh\n", "limit of 32 levels"),
                script("echo " + "$(".repeat(MANY) + ")".repeat(MANY), "limit of 200 levels"),
                script("echo " + "$((".repeat(20_000) + "1" + "))".repeat(20_000), "limit of 12 levels"),
                script("sudo ".repeat(MANY) + "x", steps),
                script("[ " + "a -o ".repeat(MANY) + "b ]", steps),
                script("echo " + "{1..999}".repeat(2000), steps),
                script("x=aaaa\n" + "x=$x$x\n".repeat(11) + "y=$(echo " + "$x".repeat(20_000) + ")", steps),
                script("true\n".repeat(10 * MANY), steps),
                Arguments.of(
                        "p.yaml",
                        "pipeline:\n  identifier: p\n  stages: []\na0: &a0 [x, x]\n"
                                + repeated(40, i -> "a%d: &a%1$d [*a%d, *a%2$d]\n".formatted(i + 1, i)),
                        "limit of 200000 YAML nodes"),
                Arguments.of("main.tf", "\0\1\2", "not valid UTF-8"));
    }

    @ParameterizedTest(name = "{index}: {2}")
    @MethodSource
    void pastALimit(String name, String text, String reason) {
        Samples.write(folder, "main.tf", Samples.localExec("bash self.sh"));
        Samples.write(folder, "self.tftpl", "echo ${templatefile(\"self.tftpl\", {})}");
        Samples.write(folder, "self.sh", "true");
        Samples.write(folder, name, text);

        assertUnread(reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"!", "- ", "true ? 1 : "})
    void quotingADeepFileDoesNotDependOnTheCallersStack(String link) throws Exception {
        Samples.write(folder, "main.tf", moduleWith(link.repeat(MANY) + "1"));
        FutureTask<Cli> run = new FutureTask<>(() -> Cli.run(folder));

        new Thread(null, run, "shallow", 200_000).start();

        assertThat(run.get().err()).isEmpty();
        assertThat(run.get().out()).contains("limit of 20000 operators");
    }

    @Test
    void aHugeFileIsNotRead() throws IOException {
        writeHuge("main.tf");

        assertUnread("limit of 8 MiB");
    }

    static Stream<String> aHugeScriptIsNotRead() {
        return Stream.of(
                Samples.localExec("bash step.sh"),
                Samples.localExec("./step.sh"),
                Samples.localExec(". ./step.sh"),
                Samples.localExec("sh < step.sh"),
                Samples.localExec("cat step.sh | sh"),
                moduleWith("file(\"${path.module}/step.sh\")"),
                moduleWith("templatefile(\"step.sh\", {})"),
                Samples.remoteScript(),
                uploading("source = \"step.sh\"", "sh /tmp/a"),
                uploading("content = file(\"step.sh\")", "chmod +x /tmp/a && /tmp/a"));
    }

    private static String uploading(String argument, String command) {
        return Samples.remoteScript()
                .replaceFirst("script *=.*", "inline = [\"" + command + "\"]")
                .replace("provisioner", """
                        provisioner "file" {
                          %s
                          destination = "/tmp/a"
                        }
                        provisioner""".formatted(argument));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"sha256(file(\"data\"))", "jsondecode(file(\"data\")).version", "try(file(\"data\"), \"\")"})
    void aHugeFileInAnArgumentLeavesTheScriptChecked(String value) throws IOException {
        Samples.write(folder, "main.tf", Samples.localExec("useradd z; echo ${" + value + "}"));
        writeHuge("data");

        assertThat(Cli.run(folder).out()).contains("masked-failure").doesNotContain("unread");
    }

    @Test
    void aHugeSourcedFileIsNotedAndNotBlamed() throws IOException {
        Samples.write(folder, "main.tf", Samples.localExec(". ./settings; echo done"));
        writeHuge("settings");

        assertThat(Cli.run(folder, "--verbose").out())
                .contains("unread-script", "Move the data")
                .doesNotContain("masked-failure");
    }

    @ParameterizedTest
    @MethodSource
    void aHugeScriptIsNotRead(String module) throws IOException {
        Samples.write(folder, "main.tf", module);
        writeHuge("step.sh");

        assertUnread("`step.sh` is larger than the limit of 8 MiB");
    }

    @Test
    void aHugeProgramOrInputIsNoScript() throws IOException {
        Samples.write(folder, "main.tf", Samples.localExec("./tool --sum ${filemd5(\"tool\")} < tool"));
        writeHuge("tool");

        assertThat(Cli.scriptFindings(folder)).isEmpty();
    }

    @Test
    void aNamedPipeIsNotOpened() {
        Samples.exec(folder, "mkfifo", "main.tf");

        assertUnread("not a regular file");
    }

    @Test
    void aBillionInstancesThatRunOneScriptAreCheckedInFull() {
        Samples.write(folder, "main.tf", counted("1000000000", "useradd u"));

        assertThat(Cli.scriptFindings(folder)).containsExactly("not-idempotent main.tf:4");
    }

    @Test
    void instancesPastTheLimitAreNoted() {
        Samples.write(folder, "main.tf", counted("1000000000", "useradd u${count.index}"));

        assertThat(Cli.scriptFindings(folder)).containsExactly("unread-script main.tf:4", "not-idempotent main.tf:4");
        assertThat(Cli.run(folder).out()).contains("more instances than the limit of 2000");
    }

    @Test
    void instancesWithinInstancesPastTheLimitAreNoted() {
        Samples.write(folder, "main.tf", "module \"m\" {\n source = \"./m\"\n count = 200\n n = count.index\n}\n");
        Samples.write(folder, "m/main.tf", counted("200", "echo ${(var.n + count.index) % 2}") + "variable \"n\" {}\n");

        assertUnread("more variants than the limit of 10000");
    }

    @Test
    void variantsThatAreTooLongTogetherAreNoted() {
        Samples.write(folder, "main.tf", counted("100", "sh long.sh ${count.index}"));
        Samples.write(folder, "long.sh", "# " + "x".repeat(MANY) + "\ntrue\n");

        assertUnread("limit of 5000000 characters");
    }

    @Test
    void pastTheLimitOfCombinationsEachBranchIsStillChecked() {
        String nested = repeated(30, i -> "var.n" + i + (i % 2 == 0 ? " ? (" : " ? \"true\" : (")) + "\"useradd u\""
                + repeated(30, i -> i % 2 == 0 ? ")" : ") : \"true\"");
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec(
                                "set -e; " + repeated(30, "echo ${var.c%d ? 1 : 2}; "::formatted) + "${" + nested + "}")
                        + repeated(30, "variable \"c%d\" {}\nvariable \"n%1$d\" {}\n"::formatted));

        assertThat(Cli.scriptFindings(folder)).containsExactly("unread-script main.tf:3", "not-idempotent main.tf:3");
        assertThat(Cli.run(folder).out()).contains("more ways than the limit of 256");
    }

    @Test
    void pastTheLimitOfPlacementsEachCallIsStillChecked() {
        String call = "module \"%s\" {\n source = \"../l%d\"\n run = %s\n}\n";
        for (int level = 0; level < 12; level++) {
            Samples.write(
                    folder,
                    "l" + level + "/main.tf",
                    call.formatted("a", level + 1, "var.run")
                            + call.formatted("b", level + 1, "var.run")
                            + call.formatted("c", level + 1, level == 0 ? "\"useradd u\"" : "var.run")
                            + "variable \"run\" { default = \"true\" }\n");
        }
        Samples.write(folder, "l12/main.tf", Samples.localExec("${var.run}") + "variable \"run\" {}\n");

        assertThat(Cli.scriptFindings(folder)).hasSize(2).contains("not-idempotent l0/main.tf:11");
        assertThat(Cli.run(folder).out()).contains("unread-file", "more ways than the limit of 2000");
    }

    @Test
    void aSearchOfTheGraphPastTheLimitIsNoted() {
        Samples.write(
                folder,
                "main.tf",
                Samples.localExec("kubectl apply -f a.yaml").replaceFirst("\n", "\n  depends_on = [module.all]\n")
                        + "module \"all\" { source = \"./l0\" }\n");
        for (int level = 0; level < 10; level++) {
            int next = level + 1;
            Samples.write(
                    folder,
                    "l" + level + "/main.tf",
                    repeated(3, i -> "module \"m%d\" { source = \"../l%d\" }\n".formatted(i, next)));
        }
        Samples.write(folder, "l10/main.tf", "locals { a = 1 }\n");

        assertThat(Cli.run(folder).out()).contains("unread-script", "limit of 50000 objects");
    }

    private static String counted(String count, String command) {
        return Samples.localExec(command).replaceFirst("\n", "\n  count = " + count + "\n");
    }

    @Test
    void noPatternBacktracks() {
        String name = "a".repeat(60);
        Samples.write(
                folder,
                name + "/main.tf",
                Samples.localExec("set -e; mkdir ${can(regex(\"^(a+)+$\", \"" + name + "!\"))}; tool " + name + "!"));
        Samples.write(
                folder,
                ".failpath.yaml",
                "exclude: ['" + "*a".repeat(20)
                        + "b']\ncommands: {tool: {cases: [{matching: '^(.*a){20}$', attempts: one}]}}\n");

        assertThat(Cli.run(folder).out()).contains("because `false` exists").doesNotContain("missing-retry");
    }

    @Test
    void branchesInARowAreJoined() {
        Samples.write(folder, "main.tf", Samples.remoteScript());
        Samples.write(
                folder,
                "step.sh",
                repeated(60, "if [ -n \"$A%1$d\" ]; then v%1$d=1; else v%1$d=2; fi\n"::formatted) + "mkdir out\n");

        assertThat(Cli.scriptFindings(folder)).containsExactly("not-idempotent step.sh:61");
    }

    @Test
    void twoHundredUncheckedLinesAreOneFinding() {
        Samples.write(folder, "main.tf", Samples.remoteScript());
        Samples.write(folder, "step.sh", repeated(200, "systemctl restart unit%d\n"::formatted));

        assertThat(Cli.scriptFindings(folder)).containsExactly("masked-failure step.sh:1");
    }

    @Test
    void manyFailuresThatArePassedOverHideNoOtherKind() {
        Samples.write(folder, "main.tf", Samples.remoteScript());
        Samples.write(
                folder,
                "step.sh",
                repeated(40, "mkdir -p d%d\n"::formatted) + repeated(40, "systemctl restart unit%d\n"::formatted)
                        + "kubectl apply -f a.yaml || true\n");

        assertThat(Cli.run(folder).out())
                .contains("warning[masked-failure]: If `systemctl restart` fails", "warning[silenced-command]");
    }

    private void writeHuge(String name) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
            file.setLength(200_000_000);
        }
    }

    private void assertUnread(String reason) {
        Samples.write(folder, "z/main.tf", Samples.localExec("useradd z"));

        JsonNode findings = Cli.scriptReport(folder).get("findings");

        assertThat(findings).hasSize(2);
        assertThat(findings.get(0).get("rule").asText()).startsWith("unread-");
        assertThat(findings.get(0).get("message").asText()).contains(reason);
        assertThat(Cli.brief(findings.get(1))).isEqualTo("not-idempotent z/main.tf:3");
    }

    private static Arguments script(String text, String reason) {
        return Arguments.of("self.sh", text, reason);
    }

    private static Arguments command(String expression, String reason) {
        return Arguments.of("main.tf", moduleWith(expression), reason);
    }

    /** Sixty locals, in each of which {@code @} is the one before. */
    private static Arguments doubling(String first, String next, String command, String reason) {
        String locals = repeated(60, i -> "l" + (i + 1) + " = " + next.replace("@", "local.l" + i) + "\n");
        return Arguments.of(
                "main.tf",
                moduleWith(command.replace("@", "local.l60")) + "locals {\nl0 = " + first + "\n" + locals + "}\n",
                reason);
    }

    private static String moduleWith(String command) {
        return Samples.localExec("@").replace("\"@\"", command);
    }

    private static String repeated(int times, IntFunction<String> line) {
        return IntStream.range(0, times).mapToObj(line).collect(Collectors.joining());
    }
}
