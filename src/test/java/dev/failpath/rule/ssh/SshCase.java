package dev.failpath.rule.ssh;

import dev.failpath.Samples;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * One case of {@code test-fixtures/ssh/RULE.txt}: a faulty configuration, what the engine does with it, and its mended
 * twin. A section starts at a line of its own:
 *
 * <pre>
 * === title
 * --- FILE          a file of the faulty configuration
 * ??? OUTCOME       one of {@link Outcome} in lower case, and below it the evidence
 * +++ FILE          a file that the twin adds or replaces
 * ??? result        the files that the twin leaves in the user's home
 * </pre>
 *
 * <p>The file {@code steps} stands for a {@code main.tf} with one resource, which has a connection and these
 * provisioners. {@link Login} has the placeholders that a file can hold.
 */
record SshCase(
        String rule,
        String title,
        Map<String, String> faulty,
        Outcome outcome,
        String evidence,
        Map<String, String> mended,
        List<String> result) {
    static final Path FOLDER = Samples.FIXTURES.resolve("ssh");

    enum Outcome {
        /** A provisioner fails. The evidence is a part of the engine's output. */
        FAILS,
        /** The apply never ends. The evidence is what the step prints when it starts to wait. */
        HANGS,
        /** The apply succeeds without the result. The evidence is the files that it leaves in the user's home. */
        SUCCEEDS
    }

    static List<SshCase> all() {
        return Samples.list(FOLDER).stream()
                .filter(file -> file.toString().endsWith(".txt"))
                .flatMap(file -> Stream.of(Samples.read(file).split("(?m)^=== ", -1))
                        .skip(1)
                        .map(text -> parse(file.getFileName().toString().replace(".txt", ""), text)))
                .toList();
    }

    private static SshCase parse(String rule, String text) {
        Map<String, String> faulty = new HashMap<>();
        Map<String, String> edits = new HashMap<>();
        Map<String, String> notes = new HashMap<>();
        List<String> sections = List.of(text.split("(?m)^(?=(---|\\?\\?\\?|\\+\\+\\+) \\S)", -1));
        for (String section : sections.subList(1, sections.size())) {
            Map<String, String> into = section.startsWith("---") ? faulty : section.startsWith("+++") ? edits : notes;
            String name = section.substring(4, section.indexOf('\n'));
            String body = section.substring(section.indexOf('\n') + 1);
            if (name.equals("steps")) {
                into.put(
                        "main.tf", "resource \"terraform_data\" \"step\" {\n  <CONNECTION>\n" + body.indent(2) + "}\n");
            } else {
                into.put(name, body);
            }
        }
        String title = sections.get(0).strip();
        String result = Objects.requireNonNull(notes.remove("result"), title + " has no result");
        if (notes.size() != 1) {
            throw new IllegalArgumentException(title + " needs one outcome, and has " + notes.keySet());
        }
        Map.Entry<String, String> outcome = notes.entrySet().iterator().next();
        Map<String, String> mended = new HashMap<>(faulty);
        mended.putAll(edits);
        return new SshCase(
                rule,
                title,
                faulty,
                Outcome.valueOf(outcome.getKey().toUpperCase(Locale.ROOT)),
                outcome.getValue().strip(),
                mended,
                words(result));
    }

    String name() {
        return rule + ": " + title;
    }

    List<String> evidenceFiles() {
        return words(evidence);
    }

    private static List<String> words(String text) {
        return Stream.of(text.split("\\s+", -1)).filter(word -> !word.isEmpty()).toList();
    }
}
