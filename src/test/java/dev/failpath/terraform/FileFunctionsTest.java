package dev.failpath.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import dev.failpath.eval.value.Values;
import dev.failpath.eval.variant.Assumption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the functions that read files may see, and where the commands in such files stand. */
class FileFunctionsTest {
    @TempDir
    Path parent;

    private Path project;

    @BeforeEach
    void layOut() throws IOException {
        project = parent.resolve("project");
        Samples.write(parent, "outside/secret.txt", "a");
        Samples.write(project, "files/a.txt", "a");
        Samples.write(project, "files/sub/marked.txt", "\uFEFFa");
        Files.write(project.resolve("binary"), new byte[] {'a', (byte) 0xff});
        Files.createSymbolicLink(project.resolve("away"), parent.resolve("outside"));
        Files.createSymbolicLink(
                Files.createDirectory(project.resolve("links")).resolve("secret.txt"),
                parent.resolve("outside/secret.txt"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '\'', textBlock = """
            filemd5("files/a.txt") => "0cc175b9c0f1b6a831c399e269772661"
            filemd5("files/sub/marked.txt") == filemd5("files/a.txt") => false
            filebase64sha256("files/a.txt") => "ypeBEsobvcr6wjGzmiPcTaeG7/gUfE5yuYB3ha/uSLs="
            fileset("files", "*.txt") => ["a.txt"]
            fileset(path.module, "files/**/*.txt") => ["files/a.txt", "files/sub/marked.txt"]
            """)
    void readsTheProject(String expression, String expected) throws IOException {
        assertThat(Values.show(ExpressionsTest.evaluate(expression, Assumption.NONE, project)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "filemd5(\"../outside/secret.txt\")",
                "filemd5(\"links/secret.txt\")",
                "fileset(\"../outside\", \"*\")",
                "fileset(\".\", \"../outside/*\")",
                "fileset(\"away\", \"*\")",
                "fileset(\".\", \"*/secret.txt\")",
                "fileset(\"links\", \"*\")",
                "fileset(\"not-built-yet\", \"*\")",
                "filemd5(\"binary\")",
                "md5(file(\"files/sub/marked.txt\"))"
            })
    void whatLiesOutsideOrCannotBeReadExactlyIsUnknown(String expression) throws IOException {
        assertThat(Values.isKnown(ExpressionsTest.evaluate(expression, Assumption.NONE, project)))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            yamldecode(file("steps")).run => name: a~run: mkdir out => 2:6
            yamldecode(file("steps")).run => run: &a | # mkdir~  true~~  mkdir out~ => 4:3
            yamldecode(file("steps")).run => run: >-~  true &&~  mkdir out => 3:3
            yamldecode(file("steps")).run => run: "echo \\"é\\"\\nmkdir out" => 1:19
            yamldecode(file("steps")).run => run: 'echo ''😀'' && mkdir out' => 1:22
            csvdecode(file("steps"))[1].run => name,run~a,true~b,"echo ""b"" && mkdir out" => 3:18
            jsondecode(file("steps")).run => {~"run": "true\\nmkdir out"} => 2:15
            """)
    void aDecodedCommandStandsWhereItWasWritten(String command, String lines, String place) {
        Samples.write(project, "steps", lines.replace('~', '\n'));
        Samples.write(project, "main.tf", Samples.localExec("${" + command + "}"));

        assertThat(Cli.report(project).get("findings"))
                .extracting(finding -> Cli.brief(finding) + ":" + finding.get("column"))
                .containsExactly("not-idempotent steps:" + place);
    }

    @Test
    void eachScriptOfAFileSetIsChecked() {
        Samples.write(project, "steps/a.sh", "true\n");
        Samples.write(project, "steps/b.sh", "mkdir out\n");
        Samples.write(project, "main.tf", """
                resource "terraform_data" "step" {
                  for_each = fileset(path.module, "steps/*.sh")
                  provisioner "local-exec" {
                    command = "sh ${each.value}"
                  }
                }
                """);

        assertThat(Cli.findings(project)).containsExactly("not-idempotent steps/b.sh:1");
    }
}
