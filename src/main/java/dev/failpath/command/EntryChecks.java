package dev.failpath.command;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.failpath.command.Behaviour.Attempts;
import dev.failpath.command.Behaviour.Effect;
import dev.failpath.command.Behaviour.Stakes;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.yaml.Expect;
import dev.failpath.yaml.Yaml;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Checks an entry of the command tables against their schema. A team's entries are checked when they are loaded, and
 * the bundled ones by a test.
 */
public final class EntryChecks {
    private static final List<String> AT_TOP = List.of("values", "flags", "own-operands", "cases");
    private static final List<String> IN_CASES =
            List.of("program", "is", "with", "without", "operands", "matching", "not-matching", "credential-text");
    private static final List<String> TEMPLATES = List.of("runs", "prints", "detail", "input-file", "credentials");
    private static final List<String> FREE = Stream.concat(
                    Stream.of(
                            "retry-setting",
                            "service-made-by",
                            "service-used-by",
                            "may-make",
                            "retry-fix",
                            "rerun-fix",
                            "leftover-fix",
                            "wait-fix",
                            "ready-fix",
                            "better-home",
                            "variable-syntax"),
                    Prompt.keys().stream())
            .toList();
    private static final List<String> OPTIONS = OptionSlot.KEYS;
    private static final List<String> VERBS = Stream.concat(
                    namesOf(ObjectUse.Verb.IN_ORDER_OF_EFFECT).stream(), Prerequisites.KEYS.stream())
            .toList();
    private static final Map<String, List<String>> CHOICES = choices();
    private static final String VALUE =
            "(?:[1-9]\\d?|each|rest|last|sources|target|all|-[^{}|:]*|)(?::(?:name|stem|folder|words?))*";
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{" + VALUE + "(?:\\|" + VALUE + ")*}");

    private EntryChecks() {}

    /** Returns all the keys that an entry or its cases may have. */
    public static List<String> keys() {
        return Stream.of(AT_TOP, IN_CASES, TEMPLATES, FREE, InnerCommand.KEYS, OPTIONS, VERBS, CHOICES.keySet())
                .flatMap(Collection::stream)
                .toList();
    }

    /** Checks that the patterns of a team's entry are valid for RE2. */
    static void checkPatterns(Yaml entry) {
        for (Yaml clause : entry.get("cases").items()) {
            for (String key : List.of("matching", "not-matching", "credential-text")) {
                if (!compiles(clause.get(key).text())) {
                    throw refusal(key, clause.get(key));
                }
            }
        }
    }

    /** Checks an entry, and throws {@link SyntaxException} at the first error. */
    static void check(Yaml entry, Span name) {
        clause(entry, name, IN_CASES);
        Expect.list(entry.get("cases"), "cases").forEach(each -> clause(each, each.span(), AT_TOP));
    }

    private static void clause(Yaml clause, Span at, List<String> excluded) {
        if (!(clause instanceof Yaml.Mapping)) {
            throw new SyntaxException(at, "a command needs keys under it, such as `attempts: one`", "");
        }
        Expect.keys(
                clause, keys().stream().filter(key -> !excluded.contains(key)).toList(), "key");
        clause.entries().forEach((key, entry) -> {
            if (!key.equals("cases")) {
                value(key, Expect.scalar(entry.value(), key), entry.value());
            }
        });
    }

    private static void value(String key, String text, Yaml written) {
        List<String> choices = CHOICES.get(key);
        if (choices != null) {
            Expect.oneOf(written, key, choices);
        }
        boolean isFine = (!key.equals("own-operands") || text.matches("\\d{1,2}"))

                // A fix puts options into strings of any kind, so they must need no escaping.
                && (!OPTIONS.contains(key) || text.matches("[\\w =:,./-]*"))
                && (!key.equals("credentials") || Stream.of(text.split(" ", -1)).allMatch(PLACEHOLDER::matches))
                && (!VERBS.contains(key)
                        || text.isEmpty()
                        || Stream.of(text.split(", ", -1)).allMatch(object -> object.indexOf(' ') > 0))
                && (!(VERBS.contains(key) || TEMPLATES.contains(key))
                        || !PLACEHOLDER.matcher(text).replaceAll("").contains("{"));
        if (!isFine) {
            throw refusal(key, written);
        }
    }

    private static SyntaxException refusal(String key, Yaml written) {
        return new SyntaxException(
                written.span(), "`" + key + "` cannot be `" + written.text() + "`; see docs/commands.md", "");
    }

    private static boolean compiles(String pattern) {
        try {
            return Pattern.compile(pattern).pattern().equals(pattern);
        } catch (PatternSyntaxException broken) {
            return false;
        }
    }

    /** Returns the values that each key allows, in the order in which a message lists them. */
    private static Map<String, List<String>> choices() {
        Map<String, List<String>> choices = new LinkedHashMap<>();
        choices.put(
                "effect",
                namesOf(List.of(Effect.NONE, Effect.READ, Effect.QUERY, Effect.FETCH, Effect.CHANGE, Effect.UNKNOWN)));
        choices.put("stakes", namesOf(List.of(Stakes.HARMLESS, Stakes.ORDINARY, Stakes.LEAK)));
        choices.put("attempts", namesOf(List.of(Attempts.UNSTATED, Attempts.ONE, Attempts.SEVERAL)));
        namesOf(List.of(Behaviour.Trait.values())).stream()
                .sorted()
                .forEach(trait -> choices.put(trait, List.of("true", "false")));
        return choices;
    }

    private static <E extends Enum<E>> List<String> namesOf(List<E> values) {
        return List.copyOf(ClauseMatch.byKey(values).keySet());
    }
}
