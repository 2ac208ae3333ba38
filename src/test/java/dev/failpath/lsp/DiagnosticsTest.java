package dev.failpath.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.check.baseline.Baseline;
import dev.failpath.check.baseline.BaselineFile;
import dev.failpath.cli.Cli;
import dev.failpath.source.SourceFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersChangeEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosticsTest {
    private static final String MKDIR = Samples.localExec("mkdir out");
    private static final String SCRIPT = Samples.localExec("sh step.sh");

    @TempDir
    Path folder;

    private Editor editor;

    @BeforeEach
    void start() throws IOException {
        editor = new Editor(folder);
    }

    @AfterEach
    void stop() throws IOException {
        editor.close();
    }

    @Test
    void findingsFollowTheUnsavedText() {
        Samples.write(folder, "main.tf", Samples.localExec("true"));
        editor.open("main.tf");
        assertThat(editor.findings()).isEmpty();

        editor.type("main.tf", MKDIR);
        assertThat(editor.findings()).containsExactly("not-idempotent main.tf:3");

        editor.type("main.tf", Samples.localExec("mkdir -p out"));
        assertThat(editor.findings()).isEmpty();
        assertThat(Samples.read(folder.resolve("main.tf"))).isEqualTo(Samples.localExec("true"));
    }

    @Test
    void aNewFileInANewFolderIsChecked() {
        editor.open("neu é/main.tf", MKDIR);

        assertThat(editor.findings()).containsExactly("not-idempotent neu é/main.tf:3");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void editingAScriptRechecksTheModulesThatUseIt() {
        Samples.write(folder, "main.tf", SCRIPT);
        Samples.write(folder, "other/main.tf", MKDIR);
        editor.open("step.sh", "true\n");
        assertThat(editor.findings()).noneMatch(finding -> finding.startsWith("not-idempotent"));

        editor.type("step.sh", "set -e\nmkdir out\n");

        assertThat(editor.findings())
                .contains("not-idempotent step.sh:2")
                .noneMatch(finding -> finding.contains("other/"));
    }

    @Test
    void aScriptKeepsItsUsersThroughEditsAndGainsOneOnDisk() throws InterruptedException {
        Samples.write(folder, ".failpath.yaml", "rules:\n  missing-trigger: off\n");
        Samples.write(folder, "a/main.tf", Samples.localExec("sh ${path.module}/first.sh"));
        Samples.write(folder, "b/main.tf", MKDIR);
        Samples.write(folder, "second.sh", "true\n");
        editor.open("a/first.sh", "true\n");
        editor.open("second.sh", "mkdir two\n");
        assertThat(editor.findings()).isEmpty();

        editor.type("a/first.sh", "mkdir one\n");
        assertThat(editor.findings()).containsExactly("not-idempotent a/first.sh:1");

        Samples.write(folder, "b/main.tf", Samples.localExec("sh ${path.module}/../second.sh"));
        editor.awaitFindings("not-idempotent a/first.sh:1", "not-idempotent second.sh:1");
    }

    @Test
    void aModuleIsCheckedWithTheValuesOfItsCallersOutsideGitToo() {
        Samples.write(folder, "main.tf", "module \"a\" {\n  source = \"./a\"\n  step = \"mkdir out\"\n}\n");
        editor.open("a/main.tf", Samples.localExec("${var.step}") + "variable \"step\" {}\n");

        assertThat(editor.findings()).containsExactly("not-idempotent main.tf:3");
    }

    @Test
    void aTemplateIsCheckedThroughItsModule() {
        Samples.write(folder, "main.tf", Samples.localExec("${templatefile(\"step.tftpl\", { name = \"out\" })}"));
        editor.open("step.tftpl", "set -e\nmkdir ${name}\n");

        assertThat(editor.findings()).contains("not-idempotent step.tftpl:2");
    }

    @Test
    void anUnsavedPipelineGivesWhatCheckGivesOnceItIsSaved() {
        String pipeline =
                Samples.read(Samples.FIXTURES.resolve("pipelines/whole.yaml")).replace("TerraformRollback", "Wait");
        editor.open("deploy.yaml", pipeline);
        List<String> unsaved = editor.findings();

        Samples.write(folder, "deploy.yaml", pipeline);

        assertThat(unsaved).isNotEmpty().containsExactlyInAnyOrderElementsOf(Cli.findings(folder));
    }

    @Test
    void theFailurePathIsRelatedInformation() {
        editor.open("main.tf", Samples.localExec("echo 😀; mkdir out"));

        Diagnostic diagnostic = editor.diagnostics().get("main.tf").get(0);

        assertThat(Editor.spanOf(diagnostic.getRange(), new SourceFile(folder, editor.text("main.tf")))
                        .text())
                .isEqualTo("mkdir out");
        assertThat(diagnostic.getSeverity()).isEqualTo(DiagnosticSeverity.Warning);
        assertThat(diagnostic.getMessage()).contains("Consequence: stuck", "-p").doesNotContain("1. ");
        assertThat(diagnostic.getRelatedInformation())
                .hasSizeGreaterThan(1)
                .first()
                .satisfies(step -> {
                    assertThat(step.getMessage()).startsWith("1. ");
                    assertThat(step.getLocation().getUri()).isEqualTo(editor.uri("main.tf"));
                });
    }

    @Test
    void anEditorWithoutRelatedInformationGetsThePathInTheMessage() throws IOException {
        try (Editor plain = new Editor(folder, new ClientCapabilities(), null)) {
            plain.open("main.tf", MKDIR);

            assertThat(plain.diagnostics().get("main.tf").get(0).getMessage()).contains("\n1. ", "(main.tf:");
        }
    }

    @Test
    void theHoverIsThePageOfTheRule() {
        editor.open("main.tf", MKDIR);

        assertThat(editor.hover("main.tf", 3, 18).getContents().getRight().getValue())
                .startsWith("# not-idempotent")
                .contains("## Why it matters")
                .doesNotContain(".md");
        assertThat(editor.hover("main.tf", 1, 1)).isNull();
    }

    @Test
    void halfTypedTextIsASyntaxErrorAndStopsNothing() {
        editor.open("main.tf", "");
        for (int typed = 1; typed < MKDIR.length() - 2; typed++) {
            editor.type("main.tf", MKDIR.substring(0, typed));
            assertThat(editor.findings()).allMatch(finding -> finding.startsWith("syntax-error"));
        }
        assertThat(editor.findings()).hasSize(1);

        editor.type("main.tf", MKDIR);

        assertThat(editor.findings()).containsExactly("not-idempotent main.tf:3");
        assertThat(editor.messages).isEmpty();
    }

    @Test
    void ofABurstOfEditsTheLastCounts() {
        editor.open("main.tf", "");
        for (int lines = 1; lines <= 200; lines++) {
            editor.type("main.tf", "\n".repeat(lines) + MKDIR);
        }

        assertThat(editor.findings()).containsExactly("not-idempotent main.tf:203");
        assertThat(editor.publishedVersion("main.tf")).isEqualTo(200);
    }

    @Test
    void closingAFileDropsItsUnsavedTextAndItsFindings() {
        Samples.write(folder, "main.tf", SCRIPT);
        Samples.write(folder, "step.sh", "true\n");
        editor.open("main.tf");
        editor.open("step.sh", "mkdir out\n");
        assertThat(editor.findings()).contains("not-idempotent step.sh:1");

        editor.close("step.sh");
        assertThat(editor.findings()).doesNotContain("not-idempotent step.sh:1");
        editor.close("main.tf");
        assertThat(editor.findings()).isEmpty();
    }

    @Test
    void aFileThatIsOpenedAgainAtTheSameVersionIsCheckedAgain() {
        editor.open("main.tf", MKDIR);
        assertThat(editor.findings()).isNotEmpty();

        editor.open("main.tf", "");

        assertThat(editor.findings()).isEmpty();
    }

    @Test
    void changesOnDiskAreFollowedWithoutAWordFromTheEditor() throws Exception {
        Samples.write(folder, ".failpath.yaml", "rules:\n  missing-trigger: off\n");
        Samples.write(folder, "step.sh", "true\n");
        editor.open("main.tf", SCRIPT);
        assertThat(editor.findings()).isEmpty();

        Samples.write(folder, "step.sh", "mkdir out\n");
        editor.awaitFindings("not-idempotent step.sh:1");

        Samples.write(folder, "more.tf", MKDIR.replace("step", "more").replace("out", "other"));
        editor.awaitFindings("not-idempotent step.sh:1", "not-idempotent more.tf:3");

        Samples.write(folder, ".failpath.yaml", "rules:\n  missing-trigger: off\n  not-idempotent: off\n");
        editor.awaitFindings();
    }

    @Test
    void theBaselineOfTheConfigurationHidesFindings() throws Exception {
        Samples.write(folder, "main.tf", MKDIR);
        Cli.run(folder, "check", "--write-baseline", "accepted.json");
        Samples.write(folder, ".failpath.yaml", "baseline: accepted.json\n");
        editor.open("main.tf");
        assertThat(editor.findings()).isEmpty();

        Samples.write(folder, "accepted.json", BaselineFile.textOf(Baseline.EMPTY));

        editor.awaitFindings("not-idempotent main.tf:3");
    }

    @Test
    void theBaselineOfTheCommandLineStartsFromTheWorkspaceFolder() throws IOException {
        Samples.write(folder, "main.tf", MKDIR);
        Cli.run(folder, "check", "--write-baseline", "accepted.json");
        try (Editor other = new Editor(folder, new ClientCapabilities(), Path.of("accepted.json"))) {
            other.open("main.tf", "\n" + MKDIR);

            assertThat(other.findings()).isEmpty();
            assertThat(other.messages).isEmpty();
        }
    }

    @Test
    void aBrokenConfigurationIsSaidOnceAsTextAndMendingItHelps() throws Exception {
        Samples.write(folder, ".failpath.yaml", "'[a](command:b)': 1\n");
        editor.open("main.tf", MKDIR);
        editor.findings();
        editor.type("main.tf", MKDIR + "\n");

        assertThat(editor.findings()).isEmpty();
        assertThat(editor.messages).singleElement().asString().contains(".failpath.yaml", "[a] (command:b)");

        Files.delete(folder.resolve(".failpath.yaml"));
        editor.awaitFindings("not-idempotent main.tf:3");
    }

    @Test
    void aByteOrderMarkThatTheEditorHidesStillCounts() {
        Samples.write(folder, "main.tf", "resource \"aws_instance\" \"a\" {\n  user_data = file(\"boot.yaml\")\n}\n");
        Samples.write(folder, "boot.yaml", "\uFEFF#cloud-config\nruncmd: [echo a]\n");
        editor.open("boot.yaml", "#cloud-config\nruncmd: [echo a]\n");
        editor.type("boot.yaml", "#cloud-config\nruncmd: [echo b]\n");

        assertThat(editor.findings()).containsExactly("latent-error boot.yaml:1");
    }

    @Test
    void aFileInUtf16IsRefusedThoughTheEditorDecodesIt() throws IOException {
        Files.writeString(folder.resolve("main.tf"), MKDIR, StandardCharsets.UTF_16);
        editor.open("main.tf", MKDIR);

        assertThat(editor.findings()).containsExactly("unread-file main.tf:1");
    }

    @Test
    void findingsGoToTheAddressesThatTheEditorUses(@TempDir Path elsewhere) throws IOException {
        Samples.write(folder, "main.tf", SCRIPT);
        Samples.write(folder, "step.sh", "mkdir out\n");
        try (Editor linked = new Editor(Files.createSymbolicLink(elsewhere.resolve("link"), folder))) {
            linked.open("main.tf", SCRIPT + MKDIR.replace("step", "more").replace("out", "other"));

            assertThat(linked.findings()).contains("not-idempotent step.sh:1", "not-idempotent main.tf:8");
        }
    }

    @Test
    void downloadedModulesAndDocumentsThatAreNoFilesAreLeftAlone() {
        editor.open(".terraform/modules/a/main.tf", MKDIR);
        editor.open("notes.md", "# Notes\n");
        editor.open("values.yaml", "a: [\n");
        editor.server
                .getTextDocumentService()
                .didOpen(new DidOpenTextDocumentParams(new TextDocumentItem("untitled:1", "text", 0, MKDIR)));

        assertThat(editor.findings()).isEmpty();
        assertThat(editor.messages).isEmpty();
    }

    @Test
    void noDiagnosticHoldsASecret() {
        editor.open("main.tf", Samples.localExec("mysql --password=hunter2hunter2 -e 'create database a'; true"));

        assertThat(editor.diagnostics()).isNotEmpty().asString().doesNotContain("hunter2");
    }

    @Test
    void theServerEndsWellOnlyAfterShutdown() throws IOException {
        Editor.await(editor.server.shutdown());
        editor.server.exit();
        assertThat(Editor.await(editor.ended)).isTrue();

        Editor abandoned = new Editor(folder);
        abandoned.close();
        assertThat(Editor.await(abandoned.ended)).isFalse();
    }

    /** What the server keeps between edits must never show. */
    @Test
    void afterEachRandomEditTheFindingsAreThoseOfCheckOnTheSavedFiles(@TempDir Path saved) throws IOException {
        Path stack = Samples.FIXTURES.resolve("rollout");
        List<String> names;
        try (Stream<Path> files = Files.walk(stack)) {
            names = files.filter(Files::isRegularFile)
                    .map(file -> stack.relativize(file).toString())
                    .sorted()
                    .toList();
        }
        for (String name : names) {
            Stream.of(folder, saved).forEach(copy -> Samples.write(copy, name, Samples.read(stack.resolve(name))));
            editor.open(name);
        }
        Random random = new Random(7);
        Set<List<String>> seen = new HashSet<>();
        for (int edit = 0; edit < 60; edit++) {
            String name = names.get(random.nextInt(names.size()));
            List<String> lines =
                    new ArrayList<>(Samples.read(stack.resolve(name)).lines().toList());
            lines.set(
                    random.nextInt(lines.size()),
                    List.of("", "\n\n", "mkdir out").get(random.nextInt(3)));
            editor.type(name, String.join("\n", lines) + "\n");
            Samples.write(saved, name, editor.text(name));

            List<String> expected = Cli.findings(saved);
            assertThat(editor.findings()).as("edit %d", edit).containsExactlyInAnyOrderElementsOf(expected);
            seen.add(expected);
        }
        assertThat(seen).hasSizeGreaterThan(10);
    }

    @Test
    void aSubmodulesUnsavedTextCountsOnceInTheProjectAroundIt() {
        Samples.write(folder, "vendor/main.tf", MKDIR);
        Samples.commit(folder.resolve("vendor"));
        Samples.write(folder, "main.tf", "module \"a\" {\n  source = \"./vendor\"\n}\n");
        Samples.commit(folder);
        editor.open("main.tf");
        editor.open("vendor/main.tf");

        editor.type("vendor/main.tf", "\n\n" + MKDIR);

        assertThat(editor.findings()).containsExactly("not-idempotent vendor/main.tf:5");
    }

    @Test
    void ofAFileAndALinkToItTheEditedOneCounts() throws IOException {
        Samples.write(folder, "a/main.tf", MKDIR);
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("b")).resolve("main.tf"), Path.of("../a/main.tf"));
        editor.open("a/main.tf");
        editor.open("b/main.tf");
        editor.apply(editor.actions("a/main.tf", 3).get(0));

        assertThat(editor.text("a/main.tf")).contains("mkdir -p");
        assertThat(editor.findings()).isEmpty();

        editor.type("a/main.tf", "\n" + MKDIR);
        assertThat(editor.findings()).containsExactly("not-idempotent a/main.tf:4");
        assertThat(editor.actions("b/main.tf", 4)).isEmpty();
    }

    @Test
    void discardingAnEditGivesAScriptItsUserBack() {
        Samples.write(folder, "main.tf", "module \"a\" {\n  source = \"./a\"\n  step = file(\"step.sh\")\n}\n");
        Samples.write(folder, "a/main.tf", Samples.localExec("${var.step}") + "variable \"step\" {}\n");
        Samples.write(folder, "step.sh", "mkdir out\n");
        editor.open("main.tf", "");
        editor.open("step.sh");
        assertThat(editor.findings()).isEmpty();

        editor.close("main.tf");

        assertThat(editor.findings()).contains("not-idempotent step.sh:1");
    }

    @Test
    void eachWorkspaceFolderOfARepositoryHasItsOwnBaseline() throws IOException {
        Samples.write(folder, "a/main.tf", MKDIR);
        Samples.write(folder, "b/main.tf", MKDIR);
        Samples.commit(folder);
        Cli.run(folder, "check", "--write-baseline", "a/accepted.json");
        Samples.write(folder, "b/accepted.json", BaselineFile.textOf(Baseline.EMPTY));
        try (Editor two = new Editor(folder.resolve("a"), new ClientCapabilities(), Path.of("accepted.json"))) {
            WorkspaceFolder added =
                    new WorkspaceFolder(folder.resolve("b").toUri().toString(), "b");
            two.server
                    .getWorkspaceService()
                    .didChangeWorkspaceFolders(new DidChangeWorkspaceFoldersParams(
                            new WorkspaceFoldersChangeEvent(List.of(added), List.of())));
            two.open("main.tf");
            two.open("../b/main.tf");

            assertThat(two.findings()).containsExactly("not-idempotent ../b/main.tf:3");
        }
    }

    @Test
    void theIndexOfALinkedWorkTreeIsFollowed(@TempDir Path repository) throws InterruptedException {
        Samples.write(repository, ".failpath.yaml", "rules:\n  missing-trigger: off\n");
        Samples.write(repository, "main.tf", Samples.localExec("${path.module}/step.sh"));
        Samples.write(repository, "step.sh", "#!/bin/sh\ntrue\n");
        Samples.commit(repository);
        Samples.exec(repository, "git", "worktree", "add", "--detach", folder.toString());
        editor.open("main.tf");
        assertThat(editor.findings()).containsExactly("latent-error main.tf:3");

        Samples.exec(folder, "git", "update-index", "--chmod=+x", "step.sh");

        editor.awaitFindings(Cli.findings(folder).toArray(String[]::new));
        assertThat(editor.findings()).isEmpty();
    }

    @Test
    void aRestoredBufferCountsOverAFileThatIsNotUtf8() throws IOException {
        Files.writeString(folder.resolve("main.tf"), "# é\n\n" + MKDIR, StandardCharsets.ISO_8859_1);
        editor.open("main.tf", MKDIR);

        assertThat(editor.findings()).containsExactly("not-idempotent main.tf:3");
    }
}
