package dev.failpath.rule;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each {@code expected.json} is what {@code terraform validate} said of the module beside it. */
class ValidateAgreementTest {
    static List<Path> modules() {
        return Samples.list(Samples.FIXTURES.resolve("validate"));
    }

    @ParameterizedTest
    @MethodSource("modules")
    void rejectsWhatTerraformRejects(Path module) throws IOException {
        JsonNode recorded =
                new ObjectMapper().readTree(module.resolve("expected.json").toFile());
        List<JsonNode> rejections = Cli.report(module, "--engine=terraform")
                .get("findings")
                .valueStream()
                .filter(finding ->
                        finding.get("rule").asText().matches("syntax-error|invalid-provisioner|destroy-reference"))
                .toList();

        if (recorded.get("valid").asBoolean()) {
            assertThat(rejections).as("%s", module).isEmpty();
        } else {
            assertThat(rejections)
                    .as("%s", module)
                    .anyMatch(finding -> recorded.get("errors").valueStream().anyMatch(error -> agree(error, finding)));
        }
    }

    /** Terraform points at the start of the whole expression, and failpath at the reference within it. */
    private static boolean agree(JsonNode error, JsonNode finding) {
        String summary = error.get("summary").asText();
        boolean isReference = summary.contains("from destroy provisioner");
        if (isReference != finding.get("rule").asText().equals("destroy-reference")) {
            return false;
        }
        int below = finding.get("line").asInt() - error.get("line").asInt();
        return error.get("line").isNull()
                || summary.startsWith("Unterminated")
                || (error.get("file").equals(finding.get("file")) && below >= 0 && below <= (isReference ? 6 : 0));
    }
}
