package dev.failpath.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.failpath.Samples;
import dev.failpath.check.lint.LintResult;
import dev.failpath.check.lint.Linter;
import dev.failpath.check.lint.Progress;
import dev.failpath.project.Project;
import dev.failpath.project.Projects;
import dev.failpath.rule.CrashingRule;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.Crash;
import dev.failpath.source.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrashTest {
    @Test
    void anInternalErrorNamesItsFileAndCostsNoOtherModule(@TempDir Path folder) throws IOException {
        Path root = folder.toRealPath();
        Samples.write(root, "a/bad.tf", Samples.localExec("useradd a").replace("step", "crash"));
        Samples.write(root, "b/main.tf", Samples.localExec("useradd b"));
        Project project =
                Projects.open(List.of(root), Samples.readOptions(root)).get(0);

        LintResult result = Linter.lint(
                project,
                List.of(new CrashingRule(), Rules.byId("not-idempotent").orElseThrow()),
                null,
                new Progress() {});

        assertThat(result.findings())
                .extracting(finding -> finding.span().file().path())
                .containsExactly(root.resolve("b/main.tf"));
        assertThat(result.crashes()).extracting(Crash::path).containsExactly(root.resolve("a/bad.tf"));
        assertThat(Crash.describe(result.crashes().get(0))).matches("IllegalStateException in CrashingRule.java:\\d+");
    }

    @Test
    void aCancelledRunStopsAndIsNoCrash(@TempDir Path folder) throws IOException {
        Path root = folder.toRealPath();
        for (int i = 0; i < 50; i++) {
            Samples.write(root, "m" + i + "/main.tf", Samples.localExec("useradd a"));
        }
        Project project =
                Projects.open(List.of(root), Samples.readOptions(root)).get(0);
        AtomicInteger linted = new AtomicInteger();
        Progress counting = new Progress() {
            @Override
            public void advance() {
                linted.incrementAndGet();
            }
        };

        assertThatThrownBy(() ->
                        Workers.call(() -> Linter.lint(project, Rules.ALL, null, counting), () -> linted.get() > 0))
                .isInstanceOf(CancellationException.class);
        assertThat(linted).hasValueBetween(1, 49);
        assertThat(Workers.call(() -> Linter.lint(project, Rules.ALL, null, counting))
                        .crashes())
                .isEmpty();
    }
}
