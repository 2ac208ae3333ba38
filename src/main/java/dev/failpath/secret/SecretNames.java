package dev.failpath.secret;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Tells from its words whether a name is that of a secret: {@code db_password} is, and {@code password_file} is not.
 * The words come from {@link SecretVocabulary}.
 */
final class SecretNames {

    private static final Pattern WORD = Pattern.compile("[A-Z]+(?![a-z])|[A-Za-z][a-z]*");
    private static final Pattern NAME = Pattern.compile("[\\w-]+");

    private SecretNames() {}

    static boolean isSecret(String name) {
        SecretVocabulary vocabulary = SecretVocabulary.builtIn();
        if (vocabulary.wholeNames().contains(name)) {
            return true;
        }
        if (!hasStem(name)) {
            return false;
        }
        List<String> words = WORD.matcher(name)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .toList();
        for (int i = words.size() - 1; i >= 0; i--) {
            String before = i > 0 ? words.get(i - 1) : "";
            if (vocabulary.properties().contains(words.get(i))
                    && !vocabulary
                            .secretProperties()
                            .getOrDefault(before, Set.of())
                            .contains(words.get(i))) {
                return false;
            }
            if (isSecretWord(words.get(i), before, i == words.size() - 1)) {
                return !vocabulary.verbs().contains(words.get(0));
            }
        }
        return false;
    }

    private static boolean isSecretWord(String word, String before, boolean isLast) {
        SecretVocabulary vocabulary = SecretVocabulary.builtIn();
        if (vocabulary.keyWords().contains(word)) {
            return !before.isEmpty() && !vocabulary.publicKeyKinds().contains(before);
        }
        if (vocabulary.secretUnlessFirst().contains(word)) {
            return !before.isEmpty();
        }
        return vocabulary.secretIfLast().contains(word)
                ? isLast
                : vocabulary.secretWord().matcher(word).matches();
    }

    /** Whether any name in a piece of code is a secret's name, as in {@code var.db.password}. */
    static boolean isIn(String code) {
        return hasStem(code)
                && NAME.matcher(code).results().map(MatchResult::group).anyMatch(SecretNames::isSecret);
    }

    private static boolean hasStem(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        for (String stem : SecretVocabulary.builtIn().stems()) {
            if (lower.contains(stem)) {
                return true;
            }
        }
        return false;
    }
}
