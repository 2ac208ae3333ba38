package dev.failpath.flow.state;

/**
 * The key of a value that a shell keeps beside its variables, and that no script can name. Subshells copy these values
 * and joins merge them, just as they do variables.
 *
 * @param job the job's id for {@link Kind#JOB_STATUS}, or else empty
 */
public record InternalVariable(Kind kind, String job) implements Comparable<InternalVariable> {
    public static final InternalVariable STATUS_BEFORE_TRAP = new InternalVariable(Kind.STATUS_BEFORE_TRAP, "");
    public static final InternalVariable GETOPTS_OFFSET = new InternalVariable(Kind.GETOPTS_OFFSET, "");

    public static final InternalVariable DROPPED_VARIABLES = new InternalVariable(Kind.DROPPED_VARIABLES, "");

    public enum Kind {
        /** The status that a bare {@code exit} keeps in an {@code EXIT} trap. */
        STATUS_BEFORE_TRAP,
        /** The position of the next letter that {@code getopts} reads in a word such as {@code -abc}. */
        GETOPTS_OFFSET,
        /** Present in a process that lacks the variables which its caller had exported. It holds their names. */
        DROPPED_VARIABLES,
        /** The status of a background job, for {@code wait}. */
        JOB_STATUS
    }

    public static InternalVariable statusOfJob(String job) {
        return new InternalVariable(Kind.JOB_STATUS, job);
    }

    @Override
    public int compareTo(InternalVariable other) {
        return kind == other.kind ? job.compareTo(other.job) : kind.name().compareTo(other.kind.name());
    }
}
