package dev.failpath.flow.pass;

import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.source.Span;
import java.util.Set;

/** Which failures a pass injects. */
public sealed interface PassMode {
    /** None: only the success paths are followed, as on a first run in which nothing goes wrong. */
    record NoFailures() implements PassMode {}

    /** Every command that matters also fails, each on a path of its own. */
    record EveryFailure() implements PassMode {}

    /**
     * Only the command that the user gave to {@code simulate} fails.
     *
     * @param times how many attempts fail before one succeeds, or {@link #ALWAYS}
     * @param isHttpError the command gets an error page and exits 0, in place of failing
     */
    record OneFault(Span command, int times, boolean isHttpError) implements PassMode {
        public static final int ALWAYS = Integer.MAX_VALUE;
    }

    /**
     * A command fails, on a path of its own, if what earlier runs left on the machine makes it fail.
     *
     * @param runNumber 2 for the first rerun
     */
    record Rerun(int runNumber) implements PassMode {}

    /**
     * A command of an earlier step has failed unnoticed. The pass follows only that failure.
     *
     * @param missing what the earlier step has left missing
     */
    record AfterFailure(Invocation command, Set<MachineObject> missing) implements PassMode {}

    /** Returns the number of the run, under which the pass names objects whose names vary from run to run. */
    default int runNumber() {
        return MachineObject.FIRST_RUN;
    }
}
