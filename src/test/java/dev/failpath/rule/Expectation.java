package dev.failpath.rule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A marker in a fixture: {@code # expect: RULE [+LINES | FILE:LINE] [note] ["part of the message or help"]}. Without a
 * place it means its own line. A script is marked from outside, so that no marker can change what it does.
 */
record Expectation(String finding, boolean isNote, String words) {
    private static final Pattern MARKER =
            Pattern.compile("# expect: ([a-z-]+)(?: \\+(\\d+)| (\\S+:\\d+))?( note)?(?: \"(.*?)\")?(?= #|\\s*$)");

    static List<Expectation> in(Path fixture) throws IOException {
        List<Expectation> all = new ArrayList<>();
        try (Stream<Path> files = Files.walk(fixture)) {
            for (Path file :
                    files.filter(path -> Files.isRegularFile(path)).sorted().toList()) {
                List<String> lines =
                        new String(Files.readAllBytes(file), UTF_8).lines().toList();
                for (int i = 0; i < lines.size(); i++) {
                    all.addAll(on(lines.get(i), fixture.relativize(file), i + 1));
                }
            }
        }
        return all;
    }

    private static List<Expectation> on(String line, Path file, int number) {
        List<Expectation> found = MARKER.matcher(line)
                .results()
                .map(marker -> {
                    int offset = marker.group(2) == null ? 0 : Integer.parseInt(marker.group(2));
                    String place = marker.group(3) != null ? marker.group(3) : file + ":" + (number + offset);
                    return new Expectation(
                            marker.group(1) + " " + place,
                            marker.group(4) != null,
                            Objects.toString(marker.group(5), ""));
                })
                .toList();
        assertThat(found).as("markers in %s:%d", file, number).hasSize(line.split("# expect", -1).length - 1);
        return found;
    }

    /** What is missing and what is surplus. */
    static List<String> mismatches(List<Expectation> expected, JsonNode report) {
        List<JsonNode> left =
                new ArrayList<>(report.get("findings").valueStream().toList());
        List<String> problems = new ArrayList<>();
        for (Expectation expectation : expected) {
            left.stream()
                    .filter(expectation::matches)
                    .findFirst()
                    .ifPresentOrElse(left::remove, () -> problems.add("missing " + expectation));
        }
        left.forEach(finding -> problems.add("surplus " + Cli.brief(finding) + " " + finding.get("message")));
        return problems;
    }

    private boolean matches(JsonNode found) {
        return Cli.brief(found).equals(finding)
                && found.get("severity").asText().equals("note") == isNote
                && (found.get("message").asText() + " " + found.get("help").asText()).contains(words);
    }
}
