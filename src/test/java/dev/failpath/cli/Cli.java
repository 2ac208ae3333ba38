package dev.failpath.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the command line in this process, as a user would run it from a folder. */
public record Cli(int status, String out, String err) {
    public static Cli run(Path folder, String... arguments) {
        return run(folder, false, arguments);
    }

    static Cli run(Path folder, boolean coloured, String... arguments) {
        return run(folder, Map.of(), InputStream.nullInputStream(), coloured, arguments);
    }

    public static Cli run(Path folder, Map<String, String> environment, String... arguments) {
        return run(folder, environment, InputStream.nullInputStream(), false, arguments);
    }

    public static Cli runWithInput(Path folder, byte[] input, String... arguments) {
        return run(folder, Map.of(), new ByteArrayInputStream(input), false, arguments);
    }

    private static Cli run(
            Path folder, Map<String, String> environment, InputStream in, boolean coloured, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = new Commands(new Console(
                        folder.toAbsolutePath(), environment, in, out, new PrintWriter(err, true), coloured, false))
                .run(List.of(arguments));
        return new Cli(status, out.toString(), err.toString());
    }

    /** The JSON report of a run that did its job. */
    public static JsonNode report(Path folder, String... arguments) {
        Cli run = run(
                folder,
                Stream.concat(Stream.of("check", "--format=json"), Stream.of(arguments))
                        .toArray(String[]::new));
        assertThat(run.err).isEmpty();
        return run.json();
    }

    /** Each finding as {@code rule file:line}. */
    public static List<String> findings(Path folder, String... arguments) {
        return report(folder, arguments)
                .get("findings")
                .valueStream()
                .map(Cli::brief)
                .toList();
    }

    /** As {@link #report}, for a test that is about what scripts do, and whose samples have no triggers. */
    public static JsonNode scriptReport(Path folder, String... arguments) {
        return report(folder, withoutTriggers(arguments));
    }

    /** As {@link #findings}, for such a test. */
    public static List<String> scriptFindings(Path folder, String... arguments) {
        return findings(folder, withoutTriggers(arguments));
    }

    private static String[] withoutTriggers(String... arguments) {
        return Stream.concat(Stream.of("--disable=missing-trigger"), Stream.of(arguments))
                .toArray(String[]::new);
    }

    public static String brief(JsonNode finding) {
        return finding.get("rule").asText() + " " + finding.get("file").asText() + ":" + finding.get("line");
    }

    public JsonNode json() {
        try {
            return new ObjectMapper().readTree(out);
        } catch (IOException notJson) {
            throw new UncheckedIOException(notJson);
        }
    }
}
