package dev.failpath.secret;

import dev.failpath.command.CommandTable;
import dev.failpath.eval.value.Value;
import dev.failpath.source.Hole;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a report may show of a user's files. A secret is found where it is written, and every piece of text remembers that
 * place, so one decision serves for excerpts, diffs and messages alike.
 *
 * @param commands says which arguments are credentials
 */
public record Secrets(CommandTable commands) {
    /** For the names in messages, which are made before a team's own tables are at hand. */
    public static final Secrets BUILT_IN = new Secrets(CommandTable.builtIn());

    private static final String HIDDEN = "***";
    private static final Pattern REFERENCE = Pattern.compile("[\\w.\\[\\]\"*-]+");
    private static final Pattern QUOTED = Pattern.compile("`([^`]+)`");
    private static final Pattern WORD_WITH_SYNTAX = Pattern.compile("(?=\\S{3,}$).*[&|;<>()$`'\"#].*");

    /** The text with stars for its secrets. Every character keeps its place. */
    public String quote(Span span) {
        return FileSecrets.of(span.file()).masked(span, commands);
    }

    public String quoteLine(SourceFile file, int number) {
        return quote(file.lineSpan(number));
    }

    public boolean areIn(Span span) {
        return !quote(span).equals(span.text());
    }

    /** The value of a variable or a local, marked if its name is a secret's. It may have been read from any file. */
    public static Value under(String name, Value value) {
        return value instanceof Value.Str string && SecretNames.isSecret(name)
                ? new Value.Str(string.text().asSecret())
                : value;
    }

    /** A value for a message. What a function has computed is left out, since it may be a secret in another form. */
    public String name(Text value) {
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

    /** For a message that quotes the text at a place in backticks, as that of a syntax error does. */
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

    /** A mark of punctuation, as in "expected `=`", gives nothing away. */
    private static boolean isOnlyIn(String fragment, String written, String shown) {
        return fragment.chars().anyMatch(Character::isLetterOrDigit)
                && written.contains(fragment)
                && !shown.contains(fragment);
    }

    /** Keeps a spliced secret one word, so that no piece of a password such as {@code a&b} is read as a command. */
    public Text withoutSyntax(Text script) {
        return script.withHoles(
                piece -> !piece.splices().isEmpty()
                        && WORD_WITH_SYNTAX.matcher(piece.chars()).matches()
                        && isSecret(piece),
                Hole.named("a secret"));
    }

    /** By where it was written, or by a name that it came through, as in {@code $TOKEN} and {@code ${var.password}}. */
    private boolean isSecret(Text piece) {
        Span origin = piece.origin();
        return !piece.isEmpty()
                && !Mask.isPath(piece.chars(), 0)
                && (piece.isSecret()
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
