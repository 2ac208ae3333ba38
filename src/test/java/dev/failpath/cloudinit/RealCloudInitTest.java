package dev.failpath.cloudinit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.failpath.Samples;
import dev.failpath.command.CommandTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Generates user data from fixed seeds, and compares our reading with that of cloud-init's Python library. The library is
 * looked for in the folder that {@code CLOUD_INIT_LIBRARY} names, and then on Python's own path.
 */
class RealCloudInitTest {
    private static final int CASES = Integer.getInteger("failpath.userData", 400);
    private static final List<String> ITEMS = List.of(
            "echo one",
            "set -e",
            "'echo a: b'",
            "\"echo \\\"two\\\"\\tx\"",
            "[touch, a b, \"it's\"]",
            "[chmod, 0755, yes, 10]",
            "",
            "|\n    #!/bin/bash\n    echo three",
            ">\n    echo\n    four",
            "echo five # comment",
            "echo é",
            "\"true\"");
    private static final List<String> BAD_ITEMS =
            List.of("echo role: web", "true", "No", "12", "[ -f a ] && b", "{a: b}");
    private static final List<String> MERGE_TYPES = List.of(
            "",
            "",
            "list(append)+dict(no_replace,recurse_list)+str()",
            "list(prepend)+dict(recurse_array)",
            "list(append)",
            "list(append)+dict()+str()",
            "dict(replace)+list(append)",
            "list()+dict(recurse_list)",
            "dict(recurse_list)",
            "List(No-Replace) + dict(recurse_list)");
    private static final List<String> BEFORE_HEADER = List.of("", "", "", "", "", "", "\n", "  ", "# note\n", "\uFEFF");

    @TempDir
    Path folder;

    @Test
    void typesScriptsAndFilesAgree() throws IOException {
        assumeTrue(Samples.isInstalled("python3"), "python3 is not installed");
        Samples.write(folder, "none.json", "[]");
        assumeTrue(ask("none.json").status() == 0, "cloud-init's library was not found; set CLOUD_INIT_LIBRARY");
        List<String> texts = IntStream.range(0, CASES)
                .mapToObj(seed -> userData(new Random(seed * 7919L)))
                .toList();
        ObjectMapper json = new ObjectMapper();
        Samples.write(folder, "cases.json", json.writeValueAsString(texts));

        Samples.Finished answer = ask("cases.json");

        assertThat(answer.status()).as(answer.output()).isZero();
        JsonNode theirs = json.readTree(answer.output());
        assertThat(theirs.valueStream().filter(each -> each.get("scripts").size() > 1))
                .hasSizeGreaterThan(CASES / 10);
        for (int i = 0; i < texts.size(); i++) {
            String text = texts.get(i);
            UserData ours = UserDataReader.read(
                    MimeArchive.partsOf(Samples.text("\n" + text).from(1)), CommandTable.builtIn());
            assertThat(ContentType.ofStart(text).mimeType())
                    .as(text)
                    .isEqualTo(theirs.get(i).get("type").asText());
            assertThat(ours.scripts().stream()
                            .map(script -> script.text().chars())
                            .toList())
                    .as(text)
                    .isEqualTo(strings(theirs.get(i).get("scripts")));
            assertThat(ours.files().keySet())
                    .as(text)
                    .containsExactlyInAnyOrderElementsOf(strings(theirs.get(i).get("files")));
        }
    }

    private Samples.Finished ask(String file) {
        String script =
                Samples.FIXTURES.resolve("cloud-init/read.py").toAbsolutePath().toString();
        return Samples.exec(folder, "python3", script, System.getenv().getOrDefault("CLOUD_INIT_LIBRARY", "."), file);
    }

    private static List<String> strings(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }

    private static String userData(Random random) {
        if (random.nextInt(3) == 0) {
            return pick(random, BEFORE_HEADER) + (random.nextBoolean() ? script(random) : cloudConfig(random));
        }
        StringBuilder archive =
                new StringBuilder("Content-Type: multipart/mixed;\n boundary=\"==B==\"\nMIME-Version: 1.0\n\n");
        for (int part = random.nextInt(4); part >= 0; part--) {
            boolean isScript = random.nextInt(3) == 0;
            String mergeType = pick(random, MERGE_TYPES);
            archive.append("--==B==\nContent-Type: ")
                    .append(pick(
                            random,
                            List.of(
                                    "text/plain",
                                    isScript ? "text/x-shellscript" : "text/cloud-config",
                                    "text/x-shellscript")))
                    .append(
                            random.nextBoolean()
                                    ? ""
                                    : "\nContent-Disposition: attachment; filename=\""
                                            + pick(random, List.of("a.sh", "z.sh", "q")) + "\"")
                    .append(
                            mergeType.isEmpty()
                                    ? ""
                                    : pick(random, List.of("\nMerge-Type: ", "\nX-Merge-Type: ")) + mergeType)
                    .append("\n\n")
                    .append(pick(random, BEFORE_HEADER).replace("\uFEFF", ""))
                    .append((isScript ? script(random) : cloudConfig(random)).replace("é", "e"))
                    .append('\n');
        }
        return archive.append("--==B==--\n").toString();
    }

    private static String script(Random random) {
        String text = "#!/bin/sh\necho " + random.nextInt(100) + "\n";
        return random.nextInt(4) == 0 ? text.replace("\n", "\r\n") : text;
    }

    private static String cloudConfig(Random random) {
        StringBuilder config = new StringBuilder(pick(
                random,
                List.of("#cloud-config", "#cloud-config", "#Cloud-Config", "#cloud-config\n---", "# cloud-config")));
        config.append("\nhostname: a\n");
        for (String key : List.of("runcmd", "bootcmd", "runcmd")) {
            if (random.nextBoolean()) {
                config.append(key).append(":\n");
                for (int item = random.nextInt(4); item >= 0; item--) {
                    config.append("  - ")
                            .append(pick(random, random.nextInt(15) == 0 ? BAD_ITEMS : ITEMS))
                            .append('\n');
                }
            }
        }
        if (random.nextBoolean()) {
            config.append("write_files:\n  - path: /opt/f")
                    .append(random.nextInt(5))
                    .append("\n    content: a\n");
        }
        if (random.nextInt(6) == 0) {
            config.append(
                    "merge_how:\n  - {name: list, settings: [append]}\n  - {name: dict, settings: [no_replace, recurse_list]}\n");
        }
        return random.nextInt(5) == 0 ? config.toString().replace("\n", "\r\n") : config.toString();
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
