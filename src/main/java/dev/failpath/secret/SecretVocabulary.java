package dev.failpath.secret;

import dev.failpath.yaml.BundledYaml;
import dev.failpath.yaml.Yaml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The words by which secrets are recognised. The file {@code rules/secrets.yaml} holds them, and explains each list.
 *
 * @param namingKeyAndName matches a setting such as {@code name: DB_PASSWORD}, with the name as group 1
 * @param pathStart matches the start of a value that is a path, with any quotes before it
 */
record SecretVocabulary(
        List<String> stems,
        Set<String> wholeNames,
        Pattern secretWord,
        Pattern password,
        Pattern credential,
        Set<String> secretUnlessFirst,
        Set<String> secretIfLast,
        Set<String> keyWords,
        Set<String> publicKeyKinds,
        Set<String> properties,
        Map<String, Set<String>> secretProperties,
        Set<String> verbs,
        List<String> namingKeys,
        Pattern namingKeyAndName,
        List<String> filePathKeys,
        Pattern pathStart) {
    /** Defers reading the file until the first use. */
    private static final class Holder {
        static final SecretVocabulary BUILT_IN = read(BundledYaml.read("rules/secrets.yaml"));
    }

    static SecretVocabulary builtIn() {
        return Holder.BUILT_IN;
    }

    private static SecretVocabulary read(Yaml file) {
        Map<String, Set<String>> secretProperties = new HashMap<>();
        file.get("secret-properties")
                .entries()
                .forEach((word, entry) -> secretProperties.put(word, set(entry.value())));
        List<String> namingKeys = list(file.get("naming-keys"));
        return new SecretVocabulary(
                list(file.get("stems")),
                set(file.get("whole-names")),
                Pattern.compile(anyOf(list(file.get("secret-words")))),
                Pattern.compile(anyOf(list(file.get("passwords"))), Pattern.CASE_INSENSITIVE),
                Pattern.compile(anyOf(list(file.get("credentials"))), Pattern.CASE_INSENSITIVE),
                set(file.get("secret-unless-first")),
                set(file.get("secret-if-last")),
                set(file.get("key-words")),
                set(file.get("public-key-kinds")),
                set(file.get("properties")),
                secretProperties,
                set(file.get("verbs")),
                namingKeys,
                Pattern.compile("(?i)\\b" + anyOf(namingKeys) + "[\\\\\"']*\\s*[:=]\\s*[\\\\\"']*([\\w.-]+)"),
                list(file.get("file-path-keys")),
                Pattern.compile("[\\\\\"']*"
                        + anyOf(list(file.get("path-starts")).stream()
                                .map(Pattern::quote)
                                .toList())));
    }

    private static String anyOf(List<String> patterns) {
        return "(?:" + String.join("|", patterns) + ")";
    }

    private static List<String> list(Yaml words) {
        return words.items().stream().map(Yaml::text).toList();
    }

    private static Set<String> set(Yaml words) {
        return Set.copyOf(list(words));
    }
}
