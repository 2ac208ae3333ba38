package dev.failpath.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Does what docs/plans.md says, block by block and with a real engine, and compares what the page shows of the output. */
class WalkthroughTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)\n(.*?)^```$");
    private static final Pattern COMMAND = Pattern.compile("(?m)^\\$ (.*)\n((?:(?!\\$ ).*\n)*)");

    @TempDir
    Path folder;

    @Test
    void thePageIsWhatHappens() {
        String engine = Samples.engine().orElse(null);
        assumeTrue(engine != null, "neither terraform nor tofu is on the PATH");
        Samples.writeProgram(folder, "bin/terraform", "exec '" + Samples.pathOf(engine) + "' \"$@\"");
        Samples.writeProgram(
                folder, "bin/kubectl", "[ \"$*\" != 'uncordon charlie' ] || [ ! -e outage ] || { rm outage; exit 1; }");
        List<MatchResult> blocks =
                BLOCK.matcher(Samples.read(Path.of("docs/plans.md"))).results().toList();

        for (MatchResult block : blocks) {
            switch (block.group(1)) {
                case "hcl" -> deploy(block.group(2));
                case "diff" -> edit(block.group(2).lines().toList());
                default -> COMMAND.matcher(block.group(2)).results().forEach(this::runAndCompare);
            }
        }

        assertThat(folder.resolve("outage")).as("the incident has happened").doesNotExist();
        assertThat(shell("terraform plan -detailed-exitcode").status())
                .as("nothing is left to do")
                .isZero();
    }

    private void deploy(String module) {
        Samples.write(folder, "main.tf", module);
        assertThat(shell("terraform apply -auto-approve").status()).isZero();
        Samples.write(folder, "outage", "");
    }

    private void edit(List<String> diff) {
        String module = Samples.read(folder.resolve("main.tf"));
        assertThat(module).contains(diff.get(0).substring(1));
        Samples.write(
                folder,
                "main.tf",
                module.replace(diff.get(0).substring(1), diff.get(1).substring(1)));
    }

    private void runAndCompare(MatchResult command) {
        String line = command.group(1);
        String shown = command.group(2);
        if (line.startsWith("failpath ")) {
            Cli run = Cli.run(folder, line.substring("failpath ".length()).split(" "));
            assertThat(run.out() + run.err()).as(line).matches(patternOf(shown));
        } else if (shown.isEmpty()) {
            Samples.Finished run = shell(line);
            assertThat(run.status()).as("%s: %s", line, run.output()).isZero();
        } else {
            assertThat(shell(line).output()).as(line).matches(patternOf(shown));
        }
    }

    private static String patternOf(String shown) {
        return shown.lines()
                .map(line -> line.equals("...") ? "(?s:.*)" : Pattern.quote(line) + "\n")
                .collect(Collectors.joining());
    }

    private Samples.Finished shell(String line) {
        String path = "PATH=" + folder.resolve("bin") + ":" + System.getenv("PATH");
        return Samples.exec(folder, "env", "CHECKPOINT_DISABLE=1", path, "sh", "-c", line);
    }
}
