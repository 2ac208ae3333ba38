package dev.failpath.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.Samples;
import dev.failpath.yaml.BundledYaml;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConventionsTest {
    @Test
    void everyKeyIsDocumented() {
        String page = Samples.read(Path.of("docs/commands.md"));

        assertThat(BundledYaml.read(Conventions.FILE).entries().keySet())
                .isNotEmpty()
                .allMatch(key -> page.contains("| `" + key + "` |"));
    }

    @ParameterizedTest
    @CsvSource({
        "/root, 5",
        "/root/x, 5",
        "/rootfs/x, 0",
        "/home/bob, 9",
        "/home/bob/x, 9",
        "/home, 0",
        "/srv/home/bob, 0"
    })
    void aHomeFolderIsMatchedByWholeNames(String path, int length) {
        assertThat(Conventions.homeFolderLength(path)).isEqualTo(length);
    }
}
