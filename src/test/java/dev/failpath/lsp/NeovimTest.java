package dev.failpath.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the set-up of docs/editors.md in headless Neovim, against failpath in a process of its own. */
class NeovimTest {
    @TempDir
    Path folder;

    @TempDir
    Path home;

    @Test
    void aFindingShowsItsFixIsAppliedAndItGoes() throws IOException {
        Assumptions.assumeTrue(Samples.isInstalled("nvim"), "needs Neovim");
        Samples.write(folder, "main.tf", Samples.localExec("true"));
        Samples.commit(folder);
        String page = Samples.read(Path.of("docs/editors.md"));
        Samples.write(home, "init.lua", page.split("```lua", -1)[1].split("```", -1)[0]);
        Samples.writeProgram(home, "failpath", "exec \"$JAVA\" dev.failpath.cli.Main \"$@\"");

        Samples.Finished neovim = Samples.exec(
                folder,
                "env",
                "-i",
                "HOME=" + home,
                "PATH=" + home + ":" + System.getenv("PATH"),
                "JAVA=" + Path.of(System.getProperty("java.home"), "bin", "java"),
                "CLASSPATH=" + System.getProperty("java.class.path"),
                "nvim",
                "--headless",
                "-u",
                home.resolve("init.lua").toString(),
                "-l",
                Samples.FIXTURES.resolve("neovim/session.lua").toRealPath().toString());

        assertThat(neovim.output().lines())
                .containsExactly(
                        "opened: no finding",
                        "typed: not-idempotent at 3:16",
                        "hover: # not-idempotent",
                        "fixed: command = \"mkdir -p out\"",
                        "then: no finding",
                        "undone: not-idempotent at 3:16",
                        "cursor: TODO: give the reason",
                        "ignored: no finding",
                        "exit: 0");
        assertThat(neovim.status()).isZero();
    }
}
