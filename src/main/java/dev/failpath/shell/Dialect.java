package dev.failpath.shell;

import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shells whose behaviour is modelled. {@code /bin/sh} is taken to be dash, as on Debian and Ubuntu. */
public enum Dialect {
    DASH,
    BASH;

    /** The dialect of a program such as {@code /bin/sh}, or null if it is no shell that we read. */
    public static @Nullable Dialect ofProgram(String path) {
        return switch (PosixPaths.baseName(path.replace('\\', '/'))) {
            case "sh", "dash", "ash", "sh.exe" -> DASH;
            case "bash", "bash.exe" -> BASH;
            default -> null;
        };
    }

    /** The program and flags of a script's {@code #!} line, without {@code env}. Empty if it has none. */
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
