package dev.failpath.flow.intent;

import dev.failpath.flow.launch.ScriptFiles;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import java.util.regex.Pattern;

/** Tells files that hold state from logs and devices, which may grow, and may be lost, without harm. */
public final class LogFiles {
    private static final Pattern LOG_PATH = Pattern.compile(
            "(?i)^/dev/|/logs?/|(?<![a-z])(logs?|logfile|debug|history)(?![a-z])[^/]*$|\\.(out|err)$|GITHUB_");

    private LogFiles() {}

    public static boolean isLog(Text path) {
        return path.chars().startsWith("/dev/")
                || LOG_PATH.matcher(path.show()).find()
                || path.show().equals("${pipe}");
    }

    /** A file in the working folder, a home folder or a temporary one, where writing is as good as sure to work. */
    public static boolean isScratch(Text path) {
        return path.chars().startsWith("/tmp/")
                || (path.isKnown() && !path.chars().contains("/"))
                || PosixPaths.folderOf(MachineObject.resolve(".", path, ScriptPass.Mode.FIRST))
                        .equals(ScriptFiles.HOME);
    }

    /** A file whose name is unknown may be a log, and a repeated host key does as little harm. */
    public static boolean mayBeLog(Text path) {
        return isLog(path)
                || path.chars().endsWith("known_hosts")
                || PosixPaths.baseName(path.chars()).endsWith(String.valueOf(Text.HOLE));
    }
}
