package dev.failpath.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import dev.failpath.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuickFixesTest {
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

    private CodeAction action(String name, int line, String start) {
        List<CodeAction> actions = editor.actions(name, line);
        assertThat(actions).extracting(CodeAction::getTitle).anyMatch(title -> title.startsWith(start));
        return actions.stream()
                .filter(action -> action.getTitle().startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void anUnsafeFixSaysItsRiskAndIsNotPreferred() {
        editor.open("main.tf", Samples.localExec("mkdir out"));

        CodeAction fix = action("main.tf", 3, "Fix: add `-p` to `mkdir` (unsafe: ");
        editor.apply(fix);

        assertThat(fix.getIsPreferred()).isFalse();
        assertThat(editor.text("main.tf")).isEqualTo(Samples.localExec("mkdir -p out"));
        assertThat(editor.findings()).isEmpty();
    }

    @Test
    void aSafeFixIsPreferredAndIsWhatTheCommandLineWrites() {
        String module = Samples.localExec("true")
                .replace("    command", "    ignore_errors = true\r\n    command")
                .replaceAll("\r?\n", "\r\n");
        Samples.write(folder, "main.tf", module);
        editor.open("main.tf");

        CodeAction fix = action("main.tf", 3, "Fix: ");
        editor.apply(fix);
        Cli.run(folder, "check", "--fix");

        assertThat(fix.getTitle()).endsWith("(safe)");
        assertThat(fix.getIsPreferred()).isTrue();
        assertThat(editor.text("main.tf")).isNotEqualTo(module).isEqualTo(Samples.read(folder.resolve("main.tf")));
    }

    @Test
    void anEditNamesTheVersionThatItIsFor() {
        editor.open("main.tf", "");
        editor.type("main.tf", Samples.localExec("mkdir out"));

        assertThat(action("main.tf", 3, "Fix: ")
                        .getEdit()
                        .getDocumentChanges()
                        .get(0)
                        .getLeft()
                        .getTextDocument()
                        .getVersion())
                .isEqualTo(1);
    }

    @Test
    void anEditorWithoutVersionedEditsGetsPlainOnes() throws IOException {
        try (Editor plain = new Editor(folder, new ClientCapabilities(), null)) {
            plain.open("main.tf", Samples.localExec("mkdir out"));

            assertThat(plain.actions("main.tf", 3)).hasSize(2).allSatisfy(action -> {
                assertThat(action.getEdit().getChanges()).containsOnlyKeys(plain.uri("main.tf"));
                assertThat(action.getCommand()).isNull();
            });
        }
    }

    @Test
    void ignoringAddsACommentAndSelectsItsReason() {
        editor.open("main.tf", Samples.localExec("mkdir out"));

        CodeAction ignore = action("main.tf", 3, "Ignore not-idempotent");
        editor.apply(ignore);
        Editor.await(editor.server
                .getWorkspaceService()
                .executeCommand(new ExecuteCommandParams(
                        ignore.getCommand().getCommand(), ignore.getCommand().getArguments())));

        assertThat(editor.findings()).isEmpty();
        assertThat(editor.text("main.tf")).contains("# failpath-ignore: not-idempotent -- TODO");
        assertThat(Editor.spanOf(editor.shown.get(0).getSelection(), new SourceFile(folder, editor.text("main.tf")))
                        .text())
                .isEqualTo("TODO: give the reason");
    }

    @Test
    void aScriptIsNotFixedAgainstTheWishOfAModuleThatIsNotOpen() {
        String module = Samples.localExec("sh ${path.module}/../step.sh");
        Samples.write(folder, "step.sh", "mkdir out\n");
        Samples.write(folder, "a/main.tf", module);
        editor.open("step.sh");
        assertThat(editor.actions("step.sh", 1))
                .anyMatch(action -> action.getTitle().startsWith("Fix: "));

        Samples.write(
                folder,
                "b/main.tf",
                module.replace("  provisioner", "  # failpath-ignore: not-idempotent -- a lock\n  provisioner"));
        editor.open("a/main.tf");

        assertThat(editor.actions("step.sh", 1))
                .isNotEmpty()
                .noneMatch(action -> action.getTitle().startsWith("Fix: "));
    }

    @Test
    void nothingIsOfferedAwayFromAFindingOrOnSave() {
        editor.open("main.tf", Samples.localExec("mkdir out"));

        assertThat(editor.actions("main.tf", 3, CodeActionKind.QuickFix)).hasSize(2);
        assertThat(editor.actions("main.tf", 3, CodeActionKind.SourceFixAll)).isEmpty();
        assertThat(editor.actions("main.tf", 5)).isEmpty();
    }

    @Test
    void aFindingInAScriptIsIgnoredOnItsProvisionerAndTheTitleSaysWhatElseThatHides() {
        Samples.write(folder, ".failpath.yaml", "rules:\n  missing-trigger: off\n");
        editor.open("main.tf", Samples.localExec("sh step.sh && sh more.sh"));
        editor.open("step.sh", "./one\n./two\n");
        editor.open("more.sh", "./three\n./four\n");

        editor.apply(action("step.sh", 1, "Ignore masked-failure here and elsewhere in the step"));

        assertThat(editor.text("step.sh")).doesNotContain("#");
        assertThat(editor.findings()).noneMatch(finding -> finding.startsWith("masked-failure"));
    }
}
