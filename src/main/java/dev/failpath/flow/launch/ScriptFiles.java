package dev.failpath.flow.launch;

import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that a script finds on its target, as far as the project shows them. */
public interface ScriptFiles {
    /** How a path under the user's home folder starts. */
    String HOME = "${HOME}";

    /** The form in which {@link #open} is asked for a path that starts from the home folder. */
    static String fromHome(Text path) {
        return MachineObject.resolve(HOME, path, ScriptPass.Mode.FIRST);
    }

    /**
     * The contents at a clean path, in which a hole reads {@code ${name}}. Null if they are not known, and one hole with a
     * limit on it if the file is too large or may not be read.
     */
    @Nullable
    Text open(String path);

    /** The sorted names of the entries of a folder, whose path is as for {@link #open}. Empty if they are not known. */
    default List<String> list(String folder) {
        return List.of();
    }
}
