package dev.failpath.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.RealProviders;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What an external program prints, as failpath reads it and as the real provider does. */
class ExternalOutputTest {
    private static final String MODULE =
            "data \"external\" \"lookup\" {\n  program = [\"bash\", \"${path.module}/lookup.sh\"]\n}\n";

    @TempDir
    Path folder;

    /** Each script has a header with a part of its message, or with {@code quiet}. */
    static Stream<Arguments> scripts() {
        return Stream.of(Samples.read(Samples.FIXTURES.resolve("external-output.txt"))
                        .split("(?m)^=== "))
                .skip(1)
                .map(entry -> entry.split("\n", 2))
                .map(parts -> Arguments.of(parts[0], parts[1]));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("scripts")
    void onlyOutputThatIsSureToBeRefusedIsReported(String header, String script) {
        Samples.write(folder, "main.tf", MODULE);
        Samples.write(folder, "lookup.sh", script);

        List<String> messages = Cli.report(folder)
                .get("findings")
                .valueStream()
                .filter(finding -> Set.of("latent-error", "unread-script")
                        .contains(finding.get("rule").asText()))
                .map(finding -> finding.get("message").asText())
                .toList();

        if (header.startsWith("quiet")) {
            assertThat(messages).isEmpty();
        } else {
            assertThat(messages).singleElement().asString().contains(header.split(":", -1)[0]);
        }
    }

    /** One plan reads all the scripts, and names each data source that it cannot read. */
    @Test
    void theProviderRefusesJustThose() {
        List<Object[]> all = scripts().map(Arguments::get).toList();
        for (int i = 0; i < all.size(); i++) {
            Samples.write(folder, i + ".tf", MODULE.replace("lookup", "s" + i));
            Samples.write(folder, "s" + i + ".sh", (String) all.get(i)[1]);
        }

        String errors = RealProviders.in(folder).run("plan").output();

        for (int i = 0; i < all.size(); i++) {
            String header = (String) all.get(i)[0];
            assertThat(errors.contains("with data.external.s" + i + ","))
                    .as(header)
                    .isEqualTo(!header.startsWith("quiet"));
        }
    }
}
