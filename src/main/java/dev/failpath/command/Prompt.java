package dev.failpath.command;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An answer that a command waits for.
 *
 * @param help empty if the command prompts only now and then
 * @param settings environment variables, or text in a file on the machine, that turn the prompt off
 */
public record Prompt(Kind kind, String help, List<String> settings) {
    /** Each kind has two keys in the tables, such as {@code pager-fix} and {@code pager-unless}. */
    public enum Kind {
        /** A question whose answer is read from the standard input. */
        QUESTION,
        /** A dialog or an editor, which opens only on a terminal. */
        DIALOG,
        /** A pager, which opens only if the output goes to a terminal. */
        PAGER,
        /** ssh's question whether to trust a machine that it has not met. */
        HOST_KEY
    }

    static final Map<String, Kind> KINDS = ClauseMatch.byKey(List.of(Kind.values()));

    static List<String> keys() {
        return KINDS.keySet().stream()
                .flatMap(kind -> Stream.of(kind + "-fix", kind + "-unless"))
                .toList();
    }
}
