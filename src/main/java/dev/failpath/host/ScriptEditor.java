package dev.failpath.host;

import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import java.util.Optional;

/**
 * Edits a script that is written inside its host, where the host's own syntax applies: a heredoc, a list of lines or a
 * quoted string. A script in a file of its own is edited the same way for every host, and needs no editor.
 */
public interface ScriptEditor {
    /** Whether the text is written in the host's script argument, and not in a variable that may have other uses. */
    boolean holds(Span text);

    /** Adds a line at the top of the script that {@link #holds} the command. Empty if the syntax has no room for one. */
    Optional<Edit> addFirstLine(Span command, String line);

    /** Whether the host chooses the shell for the script at this location. If not, a script file's first line does. */
    boolean choosesShellAt(ScriptLocation location);

    /** Makes the host run its own script under bash. Empty if no edit is sure to do that. */
    Optional<Edit> switchToBash();

    /** Tells the user how to run the host's own script under bash. Empty if the host only names a script file. */
    Optional<String> bashAdvice();

    /** Whether an edit inside the script has the meaning that it would have in a script file. */
    default boolean accepts(Edit edit) {
        return true;
    }
}
