package dev.failpath.flow.intent;

import dev.failpath.command.Conventions;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.state.ShellOrigin;
import dev.failpath.source.Hole;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;

/** Tells files that hold state from logs, devices and scratch files, whose writes are not worth a finding. */
public final class LogFiles {

    private LogFiles() {}

    public static boolean isLog(Text path) {
        Hole hole = path.onlyHole();
        return (hole != null && hole.origin() instanceof ShellOrigin.ProcessSubstitution)
                || Conventions.isLogOrDevice(path.show());
    }

    /**
     * Whether the file is in the working folder, a home folder or a temporary folder, where a write is almost sure to
     * work.
     */
    public static boolean isScratch(Text path) {
        return Conventions.isTemporary(path.chars())
                || (path.isKnown() && !path.chars().contains("/"))
                || PosixPaths.folderOf(MachineObject.resolve(".", path, MachineObject.FIRST_RUN))
                        .equals(MachineObject.HOME);
    }

    /** Whether appending to the file on every run may be harmless. A file whose name is unknown may be a log. */
    public static boolean mayBeLog(Text path) {
        return isLog(path)
                || Conventions.toleratesRepeatedLines(path.chars())
                || PosixPaths.baseName(path.chars()).endsWith(String.valueOf(Text.HOLE));
    }
}
