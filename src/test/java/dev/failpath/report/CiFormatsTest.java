package dev.failpath.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.check.CheckResult;
import dev.failpath.cli.Cli;
import dev.failpath.report.findings.SarifReport;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Severity;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.secret.Secrets;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class CiFormatsTest {
    private static final String ODD = "a,b:100%\n::error::<&\"";

    @TempDir
    Path folder;

    @BeforeEach
    void writeAWarningAndThenAnError() {
        Samples.write(folder, ODD + "/main.tf", Samples.localExec("mkdir out"));
        Samples.write(folder, "z/main.tf", Samples.localExec(""));
    }

    @Test
    void githubGetsTheWorstFirstAndOneLineForEach() {
        assertThat(Cli.run(folder, "--format=github").out().lines())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("::error file=z/main.tf,line=3,endLine=3,col="),
                        line -> assertThat(line)
                                .startsWith(
                                        "::warning file=a%2Cb%3A100%25%0A%3A%3Aerror%3A%3A<&\"/main.tf,line=3,endLine=3,col=16,endColumn=25,title=failpath not-idempotent::`mkdir` fails"),
                        line -> assertThat(line).endsWith("1 error, 1 warning."));
    }

    @Test
    void oneRunWritesSeveralReports() throws Exception {
        Cli run = Cli.run(folder, "--report", "gitlab=out/quality.json", "--report", "junit=out/junit.xml");
        JsonNode quality = new Cli(0, Samples.read(folder.resolve("out/quality.json")), "").json();
        Element junit = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("out/junit.xml").toFile())
                .getDocumentElement();

        assertThat(run).isEqualTo(Cli.run(folder));
        assertThat(quality.findValuesAsText("severity")).containsExactly("major", "critical");
        assertThat(quality.findValuesAsText("fingerprint")).hasSize(2).doesNotHaveDuplicates();
        assertThat(quality.at("/0/location/path").asText()).isEqualTo(ODD + "/main.tf");
        assertThat(junit.getElementsByTagName("failure").getLength()).isEqualTo(2);
        assertThat(((Element) junit.getElementsByTagName("testcase").item(0)).getAttribute("file"))
                .isEqualTo(ODD.replace("\n", "<U+000A>") + "/main.tf");
    }

    @Test
    void aReportThatCannotBeWrittenCostsNoOther() {
        Cli run = Cli.run(folder, "--report", "json=z/main.tf/report");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).startsWith("failpath: cannot write z/main.tf/report");
        assertThat(run.out()).isEqualTo(Cli.run(folder).out());
    }

    @Test
    void sarifIsCutToGithubsLimitWorstFirstAndSaysSo() throws IOException {
        Span span = new SourceFile(folder.resolve("main.tf"), "x").whole();
        List<CheckResult.Entry> entries = IntStream.rangeClosed(0, 25_000)
                .mapToObj(i -> new CheckResult.Entry(
                        Finding.of(Rules.named("bashism"), span, "m", "h")
                                .withSeverity(i == 25_000 ? Severity.ERROR : Severity.NOTE),
                        folder,
                        "f" + i,
                        Secrets.BUILT_IN))
                .toList();
        List<String> warnings = new ArrayList<>();
        StringWriter out = new StringWriter();

        new SarifReport("1.0.0", warnings::add)
                .write(
                        new CheckResult(
                                entries,
                                Rules.ALL,
                                new CheckResult.Counts(
                                        1,
                                        new CheckResult.HostCount(1, 0),
                                        new CheckResult.HostCount(0, 0),
                                        0,
                                        0,
                                        0,
                                        0,
                                        0),
                                List.of()),
                        out);

        JsonNode run = new Cli(0, out.toString(), "").json().at("/runs/0");
        assertThat(run.get("results")).hasSize(25_000);
        assertThat(run.at("/results/0/level").asText()).isEqualTo("error");
        assertThat(warnings).singleElement().asString().contains("25000 of 25001");
        assertThat(run.at("/invocations/0/toolExecutionNotifications/0/message/text")
                        .asText())
                .startsWith(warnings.get(0));
    }
}
