package dev.failpath.flow.launch;

import dev.failpath.flow.machine.MachineObject;
import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that a script finds on its machine, as far as the project shows them. */
public interface ScriptFiles {
    /** The start of every path in the user's home folder. */
    String HOME = MachineObject.HOME;

    /** Returns the path in the form that {@link #open} takes, with a relative one resolved against the home folder. */
    static String fromHome(Text path) {
        return MachineObject.resolve(HOME, path, MachineObject.FIRST_RUN);
    }

    /**
     * Returns the file's contents, or null if they are unknown. The contents of a file that is too large, or may not be
     * read, are one hole that carries the limit. The path is clean, and a hole in it reads <code>${name}</code>.
     */
    @Nullable
    Text open(String path);

    /** Returns the sorted names in a folder, or none if they are unknown. The path is as for {@link #open}. */
    default List<String> list(String folder) {
        return List.of();
    }
}
