package dev.failpath.flow;

import dev.failpath.source.Paths;
import dev.failpath.source.Text;
import java.util.regex.Pattern;

/** Tells files that hold state from logs and devices, which may grow, and may be lost, without harm. */
final class Logs {
    private static final Pattern LOG_PATH = Pattern.compile(
            "(?i)^/dev/|/logs?/|(?<![a-z])(logs?|logfile|debug|history)(?![a-z])[^/]*$|\\.(out|err)$|GITHUB_");

    private Logs() {}

    static boolean isLog(Text path) {
        return path.chars().startsWith("/dev/")
                || LOG_PATH.matcher(path.show()).find()
                || path.show().equals("${pipe}");
    }

    /** A file in the working folder, a home folder or a temporary one, where writing is as good as sure to work. */
    static boolean isScratch(Text path) {
        return path.chars().startsWith("/tmp/")
                || (path.isKnown() && !path.chars().contains("/"))
                || Paths.folderOf(Thing.resolve(".", path, ScriptRun.Mode.FIRST))
                        .equals(ScriptFiles.HOME);
    }

    /** A file whose name is unknown may be a log, and a repeated host key does as little harm. */
    static boolean mayBeLog(Text path) {
        return isLog(path)
                || path.chars().endsWith("known_hosts")
                || Paths.baseName(path.chars()).endsWith(String.valueOf(Text.HOLE));
    }
}
