package dev.failpath.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs generated scripts under dash, before and after their fixes. A first run that succeeded must leave the same files. */
class FixedScriptsTest {
    private static final int SCRIPTS = Integer.getInteger("failpath.fixedScripts", 150);

    /** Each entry with its kind, its link's target and its text. */
    private static final String LISTING = "find . -printf '%p %y %l\\n' | sort; grep -r '' . | sort";

    @TempDir
    Path folder;

    @Test
    void aGoodFirstRunLeavesTheSameFiles() {
        for (int seed = 0; seed < SCRIPTS; seed++) {
            Samples.write(folder, "project/" + seed + "/main.tf", Samples.localExec("sh step.sh"));
            Samples.write(folder, "project/" + seed + "/step.sh", HarmlessScripts.of(seed));
        }
        assertThat(Cli.run(folder.resolve("project"), "--fix", "--unsafe-fixes").status())
                .isLessThan(2);

        List<String> compared = new ArrayList<>();
        for (int seed = 0; seed < SCRIPTS; seed++) {
            String before = HarmlessScripts.of(seed);
            String after = Samples.read(folder.resolve("project/" + seed + "/step.sh"));
            Optional<String> good = before.equals(after) ? Optional.empty() : filesLeftBy(before, "before/" + seed);
            if (good.isPresent()) {
                assertThat(filesLeftBy(after, "after/" + seed))
                        .as("seed %d:%n%s%nbecame%n%s", seed, before, after)
                        .isEqualTo(good);
                compared.add(after);
            }
        }
        assertThat(compared).hasSizeGreaterThan(SCRIPTS / 2);
        assertThat(String.join("", compared)).contains("set -e\n", " || exit 1", "mkdir -p new");
    }

    /** Empty unless the script exits 0, and no command in it complains. */
    private Optional<String> filesLeftBy(String script, String place) {
        Path work = Samples.write(folder, place + "/seed", "").getParent();
        Samples.exec(work, "dash", "-ec", HarmlessScripts.SET_UP);
        return Samples.exec(work, "dash", "-c", script).equals(new Samples.Finished(0, ""))
                ? Optional.of(Samples.exec(work, "dash", "-c", LISTING).output())
                : Optional.empty();
    }
}
