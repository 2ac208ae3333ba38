package dev.failpath.shell;

import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the misquotes that lie within one word. */
final class WordMisquotes {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern LOOP_TEST = Pattern.compile("(?:^|[;\\n])[ \\t]*+(?:until|while)[ \\t][^;\\n]*+\\z");
    private static final Pattern SETS =
            Pattern.compile("(?m)(?:^|;)[ \\t]*+(?:(?:export[ \\t]++)?(\\w++)=|for[ \\t]++(\\w++)[ \\t]++in\\b)");

    private final Span command;
    private final Set<String> variables;
    private final Misquotes.Knowledge knowledge;
    private final List<Misquote> found;

    /** {@code variables} are the names that have a value in the script. */
    WordMisquotes(Span command, Set<String> variables, Misquotes.Knowledge knowledge, List<Misquote> found) {
        this.knowledge = knowledge;
        this.command = command;
        this.variables = variables;
        this.found = found;
    }

    void findDoubledDollars(Word word) {
        List<Word.Part> parts = Nodes.partsOf(word);
        for (int i = 0; i + 1 < parts.size(); i++) {
            if (parts.get(i) instanceof Word.Parameter id
                    && id.span().text().equals("$$")
                    && parts.get(i + 1) instanceof Word.Literal next) {
                Matcher name = NAME.matcher(next.text().chars());
                if (name.lookingAt()
                        && (variables.contains(name.group()) || name.group().matches("[A-Z][A-Z0-9_]{2,}"))) {
                    add(Misquote.Kind.DOUBLED_DOLLAR, id.span(), name.group());
                }
            }
        }
    }

    /** JSON shows by a key that is bare between quotes, as in <code>"{"a":1}"</code>, or quoted between bare braces. */
    void findJson(Word word) {
        List<Word.Part> parts = word.parts();
        for (int i = 1; i + 1 < parts.size(); i++) {
            boolean isBareKey = parts.get(i) instanceof Word.Literal key
                    && !key.quoted()
                    && parts.get(i - 1) instanceof Word.DoubleQuoted
                    && parts.get(i + 1) instanceof Word.DoubleQuoted;
            boolean isQuotedKey = parts.get(i) instanceof Word.DoubleQuoted
                    && parts.get(i - 1) instanceof Word.Literal open
                    && !open.quoted();
            String before = textOf(parts.get(i - 1)).stripTrailing();
            String after = textOf(parts.get(i + 1)).stripLeading();
            if ((isBareKey || isQuotedKey)
                    && ((before.endsWith("{") && after.startsWith(":"))
                            || (isBareKey && before.endsWith("[") && after.matches("(?s)[,\\]].*")))) {
                add(Misquote.Kind.JSON, word.span(), "");
                return;
            }
        }
    }

    /** Finds an unknown value that holds a character which is special outside quotes, or inside those around it. */
    void findSymbols(Word word, boolean isHeredoc) {
        for (Word.Part part : word.parts()) {
            if (part instanceof Word.DoubleQuoted quoted) {
                quoted.parts()
                        .forEach(inner -> findSymbols(
                                inner instanceof Word.Hole hole ? hole.text() : null, isHeredoc ? "$`" : "$`\"\\"));
            } else if (part instanceof Word.Literal literal) {
                findSymbols(isHeredoc ? null : literal.text(), "'");
            } else if (part instanceof Word.Hole hole) {
                // An encoded string brings its own double quotes, and authors use that to quote it.
 findSymbols(hole.text(), " $&'();<>\\`|");
            }
        }
    }

    private void findSymbols(@Nullable Text text, String special) {
        for (Text piece : text == null || text.isKnown() ? List.<Text>of() : text.pieces()) {
            Hole hole = piece.onlyHole();
            if (hole != null
                    && knowledge
                            .symbolsOf(hole)
                            .filter(symbols -> symbols.includeAny(special))
                            .isPresent()) {
                found.add(new Misquote(
                        Misquote.Kind.SYMBOLS,
                        piece.splices().stream().reduce((outer, inner) -> inner).orElse(piece.span()),
                        command,
                        "",
                        hole));
            }
        }
    }

    /** Looks at a script that is handed on in double quotes or in a heredoc, and so is expanded before it runs. */
    void findEarlyExpansions(Word word) {
        StringBuilder line = new StringBuilder();
        Set<String> setWithin = new HashSet<>();
        for (Word.Part part : word.parts().stream()
                .filter(Word.DoubleQuoted.class::isInstance)
                .flatMap(quoted -> ((Word.DoubleQuoted) quoted).parts().stream())
                .toList()) {
            if (part instanceof Word.Literal literal) {
                line.append(literal.text().chars());
                int end = Math.max(line.lastIndexOf("\n"), line.lastIndexOf(";"));
                SETS.matcher(line.substring(0, end + 1))
                        .results()
                        .forEach(set -> setWithin.add(Objects.requireNonNullElse(set.group(1), set.group(2))));
                line.delete(0, end + 1);
            } else if (part instanceof Word.CommandSubstitution substitution
                    && LOOP_TEST.matcher(line).find()) {
                add(Misquote.Kind.EXPANDED_ONCE, substitution.span(), "");
            } else if (part instanceof Word.Parameter parameter
                    && parameter.operator().isEmpty()
                    && setWithin.contains(parameter.name())
                    && !variables.contains(parameter.name())) {
                add(Misquote.Kind.EXPANDED_EARLY, parameter.span(), parameter.name());
            } else if (part instanceof Word.Parameter parameter
                    && line.toString().matches("\\s*(export\\s+)?" + Pattern.quote(parameter.name()) + "=.*")) {
                // In `PATH=$PATH:/opt/bin`, the variable has a value outside too.
                line.setLength(0);
            }
        }
    }

    /** Looks at a word that is meant as a path. */
    void findQuotedPatterns(Word word) {
        List<String> quoted = word.parts().stream()
                .map(part -> part instanceof Word.Literal literal && !literal.quoted() ? "" : textOf(part))
                .toList();
        if (quoted.stream().anyMatch(text -> text.contains("*"))
                && !word.span().text().contains("\\*")) {
            add(Misquote.Kind.QUOTED_WILDCARD, word.span(), "");
        } else if (!quoted.isEmpty() && quoted.get(0).startsWith("~/")) {
            add(Misquote.Kind.QUOTED_TILDE, word.span(), "");
        }
    }

    /** Returns the characters of a part, with a hole in place of each expansion. */
    static String textOf(Word.Part part) {
        return part instanceof Word.Literal literal
                ? literal.text().chars()
                : part instanceof Word.DoubleQuoted quoted
                        ? quoted.parts().stream().map(WordMisquotes::textOf).collect(Collectors.joining())
                        : String.valueOf(Text.HOLE);
    }

    void add(Misquote.Kind kind, Span at, String detail) {
        found.add(new Misquote(kind, at, command, detail, null));
    }
}
