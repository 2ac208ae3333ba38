package dev.failpath.command;

import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a fix can add an option to a command line.
 *
 * @param name the program, or the subcommand that the option belongs to
 * @param letters a cluster such as {@code -s} right after the name, if there is one
 */
public record OptionSlot(Text name, @Nullable Text letters) {
    static final List<String> KEYS =
            List.of("retry-option", "rerun-option", "overwrite-option", "http-option", "prompt-option");

    /**
     * Returns the edit that adds the option. There is none unless the word to extend is written in the command itself,
     * because a word that comes from a variable may have other uses.
     */
    public Optional<Edit> insert(String option, Span command) {

        if (letters != null && option.matches("-[a-zA-Z]+") && isWrittenIn(letters, command)) {
            return Optional.of(Edit.after(
                    letters.span(),
                    option.substring(1).replaceAll("[" + letters.chars().substring(1) + "]", "")));
        }
        return !option.isEmpty() && isWrittenIn(name, command)
                ? Optional.of(Edit.after(name.span(), " " + option))
                : Optional.empty();
    }

    private static boolean isWrittenIn(Text word, Span command) {
        Span span = word.span();
        return command.contains(span)
                && span.text().equals(word.chars())
                && span.end() < command.file().text().length()
                && " \t".indexOf(command.file().text().charAt(span.end())) >= 0;
    }
}
