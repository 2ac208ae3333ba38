package dev.failpath.flow.launch;

import dev.failpath.flow.trace.Unread;
import dev.failpath.source.Hole;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;

/**
 * The machine at the other end of a connection. It is the origin of the hole for the home folder in which a remote
 * {@link Launch} starts, and tells such a launch from a local one.
 */
public interface RemoteMachine extends Hole.Origin {
    /** Whether a script on it has a terminal. A boot script has none. */
    default boolean hasTerminal() {
        return true;
    }

    /** Whether its system splits the options of a {@code #!} line, as macOS does. */
    default boolean splitsShebang() {
        return false;
    }

    /**
     * Explains a script for which {@link ScriptFiles#open} gave null.
     *
     * @param paths its path, and those that it may have been moved or copied from
     * @param written the path as the command has it
     */
    Unread explain(List<String> paths, Text written, Span at);
}
