package dev.failpath.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failpath.Samples;
import dev.failpath.cli.Cli;
import dev.failpath.rule.catalogue.Rules;
import dev.failpath.source.Phrases;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Follows each kind of help to the letter, and checks that the finding goes and that no other comes. */
class HelpTest {
    private static final Path CASES = Samples.FIXTURES.resolve("help");
    private static final String OPTIONS = ".options";

    /** The rules that need no cases, each with the reason why its help is no edit of the project. */
    private static final Map<String, String> NO_EDIT =
            Map.of("unread-script", "it says why a script was not read, and how else to check it");

    @TestFactory
    Stream<DynamicTest> followingTheHelpWorks(@TempDir Path temporary) {
        AtomicInteger folders = new AtomicInteger();
        return Samples.list(CASES).stream().flatMap(file -> {
            String rule = ruleOf(file);
            return HelpCase.allIn(Samples.read(file)).stream()
                    .map(each -> dynamicTest(
                            rule + ": " + each.title(),
                            () -> follow(rule, each, temporary.resolve("case" + folders.incrementAndGet()))));
        });
    }

    private static void follow(String rule, HelpCase example, Path folder) {
        List<JsonNode> before = findingsIn(folder.resolve("before"), rule, example.before(), Map.of());
        assertThat(before.stream()
                        .filter(finding -> finding.get("rule").asText().equals(rule))
                        .map(finding -> finding.get("help").asText())
                        .findFirst())
                .contains(example.help());
        assertThat(example.spansNotApplied())
                .as("code of the help that no edit uses")
                .isEmpty();
        assertThat(example.afters()).isNotEmpty();
        for (int i = 0; i < example.afters().size(); i++) {
            List<String> allowed = new ArrayList<>(before.stream()
                    .map(finding -> finding.get("rule").asText())
                    .filter(id -> !id.equals(rule))
                    .toList());
            // A wait ends a race, and leaves the command with the one attempt that it had.
 Rules.named(rule).takesPlaceOf().ifPresent(allowed::add);
 assertThat(findingsIn( folder.resolve("after" + i),
                            rule,
                            example.before(),
                            example.afters().get(i)))
                    .filteredOn(finding -> !allowed.remove(finding.get("rule").asText()))
                    .extracting(finding -> Cli.brief(finding) + " " + finding.get("message"))
                    .as("findings after way %d", i + 1)
                    .isEmpty();
        }
    }

    /** The files under {@code .earlier/} are committed first, as the revision for {@code --since}. An edit of them stands for an apply. */
    private static List<JsonNode> findingsIn(
            Path folder, String rule, Map<String, String> files, Map<String, String> edits) {
        List<String> arguments = new ArrayList<>(List.of("--enable", rule));
        List<Path> earlier = files.keySet().stream()
                .filter(name -> name.startsWith(".earlier/"))
                .map(name -> Samples.write(
                        folder, name.substring(".earlier/".length()), edits.getOrDefault(name, files.get(name))))
                .toList();
        if (!earlier.isEmpty()) {
            Samples.commit(folder);
            arguments.addAll(List.of("--since", "HEAD"));
        }
        files.forEach((name, text) -> Samples.write(folder, name, text));
        edits.forEach((name, text) -> Samples.write(folder, name, text));
        if (edits.containsKey(OPTIONS)) {
            arguments.addAll(List.of(edits.get(OPTIONS).strip().split(" ", -1)));
        }
        return Cli.report(folder, arguments.toArray(String[]::new))
                .get("findings")
                .valueStream()
                .toList();
    }

    @Test
    void everyRuleHasCases() {
        List<String> covered = Samples.list(CASES).stream()
                .filter(file -> !HelpCase.allIn(Samples.read(file)).isEmpty())
                .map(HelpTest::ruleOf)
                .toList();
        List<String> rules = Rules.ALL.stream().map(Rule::id).toList();

        assertThat(rules).containsAll(NO_EDIT.keySet());
        assertThat(rules)
                .filteredOn(id -> !covered.contains(id) && !NO_EDIT.containsKey(id))
                .as("rules without a file of help cases")
                .isEmpty();
    }

    /** A rule may have several files, such as {@code not-idempotent.commands.txt}. */
    private static String ruleOf(Path file) {
        return file.getFileName().toString().replaceFirst("\\..*", "");
    }

    @Test
    void allAdviceOfTheCommandTablesHasACase() {
        String helps = Samples.list(CASES).stream()
                .flatMap(file -> HelpCase.allIn(Samples.read(file)).stream())
                .map(HelpCase::help)
                .collect(Collectors.joining("\n"))
                .replace(Phrases.RETRY_LOOP, "RETRY-LOOP");
        List<String> advice = Samples.list(Path.of("rules/commands")).stream()
                .flatMap(table -> Pattern.compile("(?m)^ +(?:[a-z-]+-fix|better-home): [\"']?(.+?)[\"']?$")
                        .matcher(Samples.read(table))
                        .results())
                .map(match -> match.group(1))
                .distinct()
                .toList();

        assertThat(advice).isNotEmpty();
        assertThat(advice).filteredOn(text -> !helps.contains(text)).isEmpty();
    }
}
