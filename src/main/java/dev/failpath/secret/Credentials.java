package dev.failpath.secret;

import dev.failpath.command.CommandTable;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the credentials in the commands of one line, as the command tables describe them. The commands may be inside a
 * string.
 */
record Credentials(SourceFile file, CommandTable commands) {
    /**
     * Matches the separator between list items, which may be the words of one command: {@code ["curl", "-u", "a:b"]}.
     */
    private static final Pattern BETWEEN_ITEMS = Pattern.compile("(?<!\\\\)\\\\*+\"\\s*,\\s*\"");

    static Mask in(Span line, CommandTable commands) {
        Mask mask = new Mask();
        String joined = BETWEEN_ITEMS
                .matcher(line.text())
                .replaceAll(between -> " ".repeat(between.group().length()));
        for (String text : new LinkedHashSet<>(List.of(line.text(), joined))) {
            // A blank in front keeps a byte order mark from being dropped.
            Span copy = new SourceFile(line.file().path(), " " + text).whole();
            Credentials search = new Credentials(copy.file(), commands);
            commands.credentialsIn(copy).forEach(value -> search.hide(value, mask));
            search.addCommands(copy, copy, "", mask);
        }
        return mask.startingAt(line.start() - 1);
    }

    /**
     * Splits a region into commands, and hides their credentials. Quoted text may itself be a script, and so is
     * searched too.
     */
    private void addCommands(Span region, Span line, String around, Mask mask) {
        String text = region.text();
        List<Text> words = new ArrayList<>();
        for (int at = 0; at < text.length(); ) {
            int end = text.startsWith("\\\n", at) || text.startsWith("\\\r", at) ? at : WordEnds.end(text, at, around);
            if (end > at) {
                Span word = new Span(file, region.start() + at, region.start() + end);
                words.add(Text.written(unquoted(word)));
                addInner(word, line, mask);
            } else if (";&|)".indexOf(text.charAt(at)) >= 0) {
                addArguments(words, line, mask);
                words.clear();
            }
            at = end > at ? end : at + (text.startsWith("\\n", at) ? 2 : 1);
        }
        addArguments(words, line, mask);
    }

    private void addInner(Span word, Span line, Mask mask) {
        String text = word.text();
        for (int at = 0; at < text.length() && text.indexOf(' ', at) >= 0; ) {
            String quote = WordEnds.quoteAt(text, at);
            int start = at + (text.startsWith("$(", at) ? 2 : quote.length());
            int end = start == at
                    ? at
                    : quote.isEmpty()
                            ? Math.max(start, Mask.endOfReference(text, at) - 1)
                            : WordEnds.endOfQuoted(text, start, quote);
            if (end > start) {
                addCommands(new Span(file, word.start() + start, word.start() + end), line, quote, mask);
            }
            at = end + Math.max(1, quote.length());
        }
    }

    private Span unquoted(Span word) {
        String quote = WordEnds.quoteAt(word.text(), 0);
        return word.length() >= 2 * quote.length() && word.text().endsWith(quote)
                ? new Span(file, word.start() + quote.length(), word.end() - quote.length())
                : word;
    }

    /**
     * Hides the credentials of one command. Any word may be the program, since a wrapper, a key or a quote may stand
     * before it.
     */
    private void addArguments(List<Text> words, Span line, Mask mask) {
        List<Text> secrets = new ArrayList<>();
        Set<String> programs = new HashSet<>();
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i).chars();
            if (word.startsWith("-")) {
                if (i + 1 < words.size()
                        && !word.contains("=")
                        && !words.get(i + 1).chars().startsWith("-")
                        && SecretNames.isSecret(word)) {
                    secrets.add(words.get(i + 1));
                }
            } else if (programs.add(word)) {
                secrets.addAll(commands.credentialsIn(words.subList(i, words.size())));
            }
        }
        secrets.stream()
                .map(Text::span)
                .filter(line::contains)
                .filter(value -> !file.text().startsWith(" -", value.start() - 1))
                .forEach(value -> hide(value, mask));
    }

    private void hide(Span value, Mask mask) {
        mask.addLiterals(file.text(), value.start(), value.end());
    }
}
