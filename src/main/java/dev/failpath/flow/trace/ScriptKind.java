package dev.failpath.flow.trace;

/** How a script reaches its shell, which decides where an edit to it takes effect. */
public enum ScriptKind {
    /** The step's own text, such as the {@code command} of {@code local-exec}. */
    COMMAND,
    /** A file that runs by its {@code #!} line. An {@code inline} list is one too. */
    EXECUTABLE,
    /** A file that is given to a shell, as in {@code sh setup.sh}. */
    FILE,
    SOURCED,
    /** Text within another script, as after {@code sh -c}, {@code ssh} or {@code eval}. */
    NESTED
}
