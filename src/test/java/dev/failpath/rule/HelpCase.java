package dev.failpath.rule;

import dev.failpath.Samples;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One case of {@code test-fixtures/help/RULE.txt}: files with a finding, its help, and the files after following that
 * help. A section starts at a line of its own:
 *
 * <pre>
 * === title
 * --- FILE          a file before the edit; without a main.tf, a remote-exec runs step.sh
 * ??? help          the whole help of the rule's first finding
 * ??? only names    code spans of the help, one on each line, that are no edit
 * +++ FILE          a file after the edit
 * ||| FILE          the first file of another way that the help offers
 * </pre>
 *
 * <p>{@code <CR>} stands for a carriage return.
 *
 * <p>Where the help names an option of failpath, the edited file {@code .options} holds it.
 */
record HelpCase(
        String title,
        Map<String, String> before,
        String help,
        Set<String> onlyNamed,
        List<Map<String, String>> afters) {
    static List<HelpCase> allIn(String text) {
        return Stream.of(text.split("(?m)^=== ", -1))
                .skip(1)
                .map(HelpCase::parse)
                .toList();
    }

    private static HelpCase parse(String text) {
        Map<String, String> before = new LinkedHashMap<>();
        Map<String, String> notes = new HashMap<>();
        List<Map<String, String>> afters = new ArrayList<>();
        List<String> sections = List.of(text.split("(?m)^(?=(---|\\?\\?\\?|\\+\\+\\+|\\|\\|\\|) \\S)", -1));
        for (String section : sections.subList(1, sections.size())) {
            if (section.startsWith("|||") || (section.startsWith("+++") && afters.isEmpty())) {
                afters.add(new LinkedHashMap<>());
            }
            Map<String, String> into = section.startsWith("---")
                    ? before
                    : section.startsWith("???") ? notes : afters.get(afters.size() - 1);
            into.put(
                    section.substring(4, section.indexOf('\n')),
                    section.substring(section.indexOf('\n') + 1).replace("<CR>", "\r"));
        }
        if (before.containsKey("step.sh")) {
            before.putIfAbsent("main.tf", Samples.remoteScript());
        }
        return new HelpCase(
                sections.get(0).strip(),
                before,
                notes.get("help").strip(),
                Set.copyOf(notes.getOrDefault("only names", "").lines().toList()),
                afters);
    }

    /** Returns the help's code spans that no edited file holds. A word in capitals, or three dots, stands for any text. */
    List<String> spansNotApplied() {
        String edited = afters.stream()
                .flatMap(files -> files.values().stream())
                .collect(Collectors.joining("\n"))
                .replaceAll("\\s+", " ");
        return Pattern.compile("`([^`]+)`")
                .matcher(help)
                .results()
                .map(span -> span.group(1))
                .filter(span -> !onlyNamed.contains(span))
                .filter(span -> !Pattern.compile(Stream.of(span.split("\\b[A-Z]{3,}\\b|\\.\\.\\.", -1))
                                .map(Pattern::quote)
                                .collect(Collectors.joining(".*?")))
                        .matcher(edited)
                        .find())
                .toList();
    }
}
