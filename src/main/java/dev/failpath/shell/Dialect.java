package dev.failpath.shell;

import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shells whose behaviour is modelled. {@code /bin/sh} is taken to be dash, as on Debian and Ubuntu. */
public enum Dialect {
    DASH,
    BASH;

    /** Returns the dialect of a program such as {@code /bin/sh}, or null if failpath does not read that shell. */
    public static @Nullable Dialect ofProgram(String path) {
        return switch (PosixPaths.baseName(path.replace('\\', '/'))) {
            case "sh", "dash", "ash", "sh.exe" -> DASH;
            case "bash", "bash.exe" -> BASH;
            default -> null;
        };
    }

    /**
     * Returns the program and flags of a script's {@code #!} line, without {@code env}. The list is empty if there is
     * no such line.
     */
    public static List<Text> shebangOf(Text script) {
        if (!script.chars().startsWith("#!")) {
            return List.of();
        }
        int lineEnd = script.chars().indexOf('\n');
        return script.slice(2, lineEnd < 0 ? script.length() : lineEnd).split(" ").stream()
                .map(word -> word.stripLeading().stripTrailing())
                .filter(word -> !word.isEmpty())
                .dropWhile(word -> word.chars().endsWith("/env") || word.chars().equals("-S"))
                .toList();
    }
}
