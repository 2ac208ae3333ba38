package dev.failpath.command;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.yaml.Expect;
import dev.failpath.yaml.Yaml;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The schema of the command tables, for entries that a team writes. */
public final class EntryChecks {
    private static final List<String> AT_TOP = List.of("values", "flags", "own-operands", "cases");
    private static final List<String> IN_CASES =
            List.of("program", "is", "with", "without", "operands", "matching", "not-matching", "credential-text");
    private static final List<String> TEMPLATES = List.of("runs", "prints", "detail", "credentials");
    private static final List<String> FREE = List.of(
            "retry-setting", "service-made-by", "service-used-by", "may-make", "retry-fix", "rerun-fix", "better-home");
    private static final List<String> OPTIONS = OptionSlot.KEYS;
    private static final List<String> VERBS = namesOf(Change.Verb.values());
    private static final Map<String, List<String>> CHOICES = choices();
    private static final String VALUE =
            "(?:[1-9]\\d?|each|rest|last|sources|target|all|-[^{}|:]*|)(?::(?:name|stem|folder))*";
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{" + VALUE + "(?:\\|" + VALUE + ")*}");

    private EntryChecks() {}

    /** All the keys of an entry and its cases. */
    public static List<String> keys() {
        return Stream.of(AT_TOP, IN_CASES, TEMPLATES, FREE, OPTIONS, VERBS, CHOICES.keySet())
                .flatMap(Collection::stream)
                .toList();
    }

    /** For a team's entry, whose patterns are for RE2. */
    static void checkPatterns(Yaml entry) {
        for (Yaml clause : entry.get("cases").items()) {
            for (String key : List.of("matching", "not-matching", "credential-text")) {
                if (!compiles(clause.get(key).text())) {
                    throw refusal(key, clause.get(key));
                }
            }
        }
    }

    /** Throws {@link SyntaxException} at the first fault. */
    static void check(Yaml entry, Span name) {
        clause(entry, name, IN_CASES);
        Expect.list(entry.get("cases"), "cases").forEach(each -> clause(each, each.span(), AT_TOP));
    }

    private static void clause(Yaml clause, Span place, List<String> excluded) {
        if (!(clause instanceof Yaml.Mapping)) {
            throw new SyntaxException(place, "a command needs keys under it, such as `attempts: one`", "");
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

                // A fix puts these into strings of any kind, so they must need no escaping.
                && (!OPTIONS.contains(key) || text.matches("[\\w =:,./-]*"))
                && (!key.equals("credentials") || Stream.of(text.split(" ", -1)).allMatch(PLACEHOLDER::matches))
                && (!VERBS.contains(key)
                        || text.isEmpty()
                        || Stream.of(text.split(", ", -1)).allMatch(thing -> thing.indexOf(' ') > 0))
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

    private static Map<String, List<String>> choices() {
        Map<String, List<String>> choices = new LinkedHashMap<>();
        choices.put("effect", namesOf(Behaviour.Effect.values()));
        choices.put("stakes", namesOf(Behaviour.Stakes.values()));
        choices.put("attempts", namesOf(Behaviour.Attempts.values()));
        namesOf(Behaviour.Trait.values()).forEach(trait -> choices.put(trait, List.of("true", "false")));
        return choices;
    }

    private static <E extends Enum<E>> List<String> namesOf(E[] values) {
        return List.copyOf(ClauseMatch.byKey(values).keySet());
    }
}
