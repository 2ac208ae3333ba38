package dev.failpath.secret;

import dev.failpath.command.CommandTable;
import dev.failpath.eval.value.Value;
import dev.failpath.shell.Symbols;
import dev.failpath.source.Hole;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides what a report may show of the user's files. A secret is found where it is written, and every piece of text
 * remembers where it was written, so one decision serves excerpts, diffs and messages alike.
 *
 * @param commands the command tables, which say which arguments are credentials
 */
public record Secrets(CommandTable commands) {
    /**
     * Uses only the built-in command tables. It serves the names in messages, which are made before the project's own
     * tables are known.
     */
    public static final Secrets BUILT_IN = new Secrets(CommandTable.builtIn());

    private static final String HIDDEN = "***";
    private static final Pattern REFERENCE = Pattern.compile("[\\w.\\[\\]\"*-]+");
    private static final Pattern QUOTED = Pattern.compile("`([^`]+)`");
    private static final Pattern WORD_WITH_SYNTAX = Pattern.compile("(?=\\S{3,}$).*[&|;<>()$`'\"#].*");

    /** Returns the text of a span with stars for its secrets. Every character keeps its position. */
    public String quote(Span span) {
        return FileSecrets.of(span.file()).masked(span, commands);
    }

    public String quoteLine(SourceFile file, int number) {
        return quote(file.lineSpan(number));
    }

    /** Whether an environment variable holds a secret: its value is sensitive, or its name is a secret's and its value no path. */
    public static boolean isSecretVariable(String name, Text value) {
        return !value.secrets().isEmpty()
                || (SecretNames.isSecret(name) && !value.isEmpty() && !Mask.isPath(value.chars(), 0));
    }

    /** Whether a reference such as {@code var.db.password} names a password, which unlike a key or a token may hold any symbol. */
    public static boolean isPassword(String reference) {
        return SecretNames.isIn(reference)
                && SecretVocabulary.builtIn().password().matcher(reference).find();
    }

    public static boolean isSecretName(String name) {
        return SecretNames.isSecret(name);
    }

    public boolean occurIn(Span span) {
        return !quote(span).equals(span.text());
    }

    /**
     * Returns the value of a variable or a local, marked as secret if the name is a secret's. The mark is needed
     * because the value may have been read from any file.
     */
    public static Value markIfSecret(String name, Value value) {
        return value instanceof Value.Str string && SecretNames.isSecret(name)
                ? new Value.Str(string.text().asSecret())
                : value;
    }

    /**
     * Returns a value as a message may show it. The result of a function is left out, since it may be an encoded
     * secret.
     */
    public String forMessage(Text value) {
        StringBuilder shown = new StringBuilder();
        boolean followsSecret = false;
        for (Text piece : value.pieces()) {
            Hole hole = piece.onlyHole();
            boolean isSecret = hole == null && isSecret(piece);
            if (isSecret) {
                shown.append(followsSecret ? "" : HIDDEN);
            } else if (hole != null) {
                shown.append(REFERENCE.matcher(hole.name()).matches() ? piece.show() : "${...}");
            } else {
                shown.append(isComputed(piece) ? "${...}" : piece.chars());
            }
            followsSecret = isSecret;
        }
        return shown.toString();
    }

    /**
     * Masks the secrets in a message that quotes the source at a span in backticks, as the message of a syntax error
     * does.
     */
    public String scrub(String message, Span place) {
        if (message.indexOf('`') < 0) {
            return message;
        }
        Span lines = place.file().lineSpan(place.line()).through(place.file().lineSpan(place.endLine()));
        Span around = new Span(
                place.file(),
                Math.max(lines.start(), place.start() - Mask.LONGEST_VALUE),
                Math.min(lines.end(), place.end() + Mask.LONGEST_VALUE));
        String written = around.text();
        String shown = quote(around);
        return written.equals(shown)
                ? message
                : QUOTED.matcher(message)
                        .replaceAll(quoted -> Matcher.quoteReplacement(
                                isOnlyIn(quoted.group(1), written, shown) ? "`" + HIDDEN + "`" : quoted.group()));
    }

    /**
     * Whether masking hides a fragment of the source. Mere punctuation, as in "expected `=`", gives nothing away and
     * does not count.
     */
    private static boolean isOnlyIn(String fragment, String written, String shown) {
        return fragment.chars().anyMatch(Character::isLetterOrDigit)
                && written.contains(fragment)
                && !shown.contains(fragment);
    }

    /**
     * Replaces each interpolated secret that holds shell syntax with a hole, so that no part of a password such as
     * {@code a&b} is read as a command.
     */
    public Text withSecretsAsHoles(Text script) {
        return script.withHoles(
                piece -> !piece.splices().isEmpty()
                        && WORD_WITH_SYNTAX.matcher(piece.chars()).matches()
                        && isSecret(piece),
                piece -> new Hole(
                        "a secret",
                        false,
                        false,
                        piece.splices().stream()
                                        .anyMatch(splice ->
                                                isPassword(splice.text().replace("}", "")))
                                ? Set.of(Symbols.in(piece.chars()))
                                : Set.of()));
    }

    /**
     * Whether a piece of text is secret, by where it was written or by a name that it came through, such as {@code
     * $TOKEN} or {@code ${var.password}}.
     */
    private boolean isSecret(Text piece) {
        Span origin = piece.origin();
        return !piece.isEmpty()
                && !Mask.isPath(piece.chars(), 0)
                && (piece.startsWithSecret()
                        || piece.splices().stream()
                                .map(Span::text)
                                .anyMatch(code -> code.indexOf('(') < 0 && SecretNames.isIn(code))
                        || (!isVerbatim(piece) && SecretNames.isIn(origin.text()))
                        || FileSecrets.of(origin.file()).isSecret(origin, commands));
    }

    private static boolean isComputed(Text piece) {
        return !isVerbatim(piece) && piece.origin().text().matches("(?s)[\\w:]+\\(.*");
    }

    private static boolean isVerbatim(Text piece) {
        return piece.origin().length() == piece.length()
                && piece.origin().text().equals(piece.chars());
    }
}
