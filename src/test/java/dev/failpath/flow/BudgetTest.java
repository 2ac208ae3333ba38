package dev.failpath.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BudgetTest {
    @TempDir
    Path folder;

    @Test
    void aScriptThatDefeatsTheBudgetIsUnread() {
        assertThat(findings("f() { f; f; f; }\nf\n")).containsExactly("unread-script main.tf:6");
    }

    @Test
    void branchesInARowAreJoined() {
        String script = IntStream.range(0, 60)
                .mapToObj("if [ -n \"$A%1$d\" ]; then v%1$d=1; else v%1$d=2; fi\n"::formatted)
                .collect(Collectors.joining());

        assertThat(findings(script + "mkdir out\n")).containsExactly("not-idempotent step.sh:61");
    }

    @Test
    void twoHundredUncheckedLinesAreOneFinding() {
        String script = IntStream.range(0, 200)
                .mapToObj("systemctl restart unit%d\n"::formatted)
                .collect(Collectors.joining());

        assertThat(findings(script)).containsExactly("masked-failure step.sh:1");
    }

    private List<String> findings(String script) {
        Samples.write(folder, "main.tf", Samples.remoteScript());
        Samples.write(folder, "step.sh", script);
        return Cli.findings(folder);
    }
}
