package dev.failpath.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.check.lint.Linter;
import dev.failpath.check.lint.Progress;
import dev.failpath.rule.Finding;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnsavedFilesTest {
    private Path root;
    private Project saved;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        root = folder.toRealPath();
        Samples.write(root, "main.tf", Samples.localExec("sh setup.sh"));
        Samples.write(root, "setup.sh", "echo hello\n");
        saved = Projects.open(List.of(root), Samples.readOptions(root)).get(0);
    }

    private static List<String> rulesFiring(Project project) {
        return Linter.lint(project, Rules.ALL, null, new Progress() {}).findings().stream()
                .map(Finding::rule)
                .toList();
    }

    @Test
    void aParsedModuleSeesAnUnsavedScriptAndTheOriginalDoesNot() {
        assertThat(rulesFiring(saved)).doesNotContain("not-idempotent");

        Project edited = saved.withUnsaved(List.of(new SourceFile(root.resolve("setup.sh"), "useradd a\n")));

        assertThat(rulesFiring(edited)).contains("not-idempotent");
        assertThat(rulesFiring(saved)).doesNotContain("not-idempotent");
        assertThat(root.resolve("setup.sh")).hasContent("echo hello\n");
    }

    @Test
    void anUnsavedConfigurationFileIsParsedAgain() {
        assertThat(rulesFiring(saved)).doesNotContain("syntax-error");

        Project edited = saved.withUnsaved(
                List.of(new SourceFile(root.resolve("main.tf"), Samples.localExec("true") + "locals {")));

        assertThat(rulesFiring(edited)).contains("syntax-error");
        assertThat(rulesFiring(saved)).doesNotContain("syntax-error");
    }
}
