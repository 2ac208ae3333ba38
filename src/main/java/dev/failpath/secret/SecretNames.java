package dev.failpath.secret;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tells from its words whether a name is that of a secret: {@code db_password} is, and {@code password_file} is not. */
final class SecretNames {
    /** Every secret's name has one of these in it, and most other names are ruled out by that alone. */
    private static final List<String> STEMS =
            List.of("pass", "pw", "secret", "token", "key", "cred", "auth", "psk", "_pat");

    /** These also end words that are run together, such as {@code PGPASSWORD}. */
    private static final Pattern SECRET_WORD = Pattern.compile(
            ".*(password|passwd|passphrase|secret|token|credential|(api|auth|access|secret|private|priv|master)key)s?"
                    + "|.*(?<!by|com)pass|.+pwd(?<!oldpwd)|pw|psk|creds");

    /** Before {@code key}, these make it a public key or an identifier. */
    private static final Set<String> OTHER_KEYS = Set.of(
            "public",
            "pub",
            "recv",
            "host",
            "gpg",
            "kms",
            "partition",
            "sort",
            "hash",
            "range",
            "tag",
            "label",
            "state",
            "object",
            "cache",
            "parameter");

    /** After the secret's word, these name something about it. */
    private static final Set<String> PROPERTIES = Set.of(
            "file",
            "files",
            "filename",
            "path",
            "dir",
            "folder",
            "name",
            "names",
            "id",
            "ids",
            "arn",
            "url",
            "uri",
            "endpoint",
            "ref",
            "length",
            "size",
            "count",
            "type",
            "version",
            "ttl",
            "enabled",
            "namespace",
            "policy",
            "prefix",
            "stdin",
            "script",
            "command",
            "cmd",
            "authentication");

    /** A name that starts with one of these is a switch or a command, as {@code create_secret} is. */
    private static final Set<String> VERBS =
            Set.of("no", "ask", "use", "has", "is", "enable", "create", "get", "fetch", "generate", "rotate", "delete");

    private static final Pattern WORD = Pattern.compile("[A-Z]+(?![a-z])|[A-Za-z][a-z]*");
    private static final Pattern NAME = Pattern.compile("[\\w-]+");

    private SecretNames() {}

    static boolean isSecret(String name) {
        if (!hasStem(name) || name.equals("KEY")) {
            return name.equals("KEY");
        }
        List<String> words = WORD.matcher(name)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .toList();
        for (int i = words.size() - 1; i >= 0; i--) {
            String before = i > 0 ? words.get(i - 1) : "";
            // The secret id of a Vault role is a password.
            if (PROPERTIES.contains(words.get(i))
                    && !(before.equals("secret") && words.get(i).equals("id"))) {
                return false;
            }
            if (isSecretWord(words.get(i), before, i == words.size() - 1)) {
                return !VERBS.contains(words.get(0));
            }
        }
        return false;
    }

    private static boolean isSecretWord(String word, String before, boolean isLast) {
        return switch (word) {
            case "key", "keys" -> !before.isEmpty() && !OTHER_KEYS.contains(before);
            case "pwd" -> !before.isEmpty();
            case "auth", "pat" -> isLast;
            default -> SECRET_WORD.matcher(word).matches();
        };
    }

    /** Whether any name in the code is one, as in {@code var.db.password}. */
    static boolean isIn(String code) {
        return hasStem(code)
                && NAME.matcher(code).results().map(MatchResult::group).anyMatch(SecretNames::isSecret);
    }

    private static boolean hasStem(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        for (String stem : STEMS) {
            if (lower.contains(stem)) {
                return true;
            }
        }
        return false;
    }
}
