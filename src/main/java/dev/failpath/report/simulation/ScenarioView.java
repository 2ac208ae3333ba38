package dev.failpath.report.simulation;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.failpath.simulate.RunMarks;
import dev.failpath.simulate.VerdictSeverity;
import dev.failpath.source.Span;
import java.io.IOException;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The result of one fault, in the words that all formats share. The runs are not kept, because a survey has too many,
 * so each call of {@link #runs} is costly.
 */
interface ScenarioView {

    /** A command that gets the user out of the failure, and what running it costs. */
    record WayOut(String command, String cost) {}

    /**
     * One run of the scenario.
     *
     * @param outcomes maps an index of {@link SimulationView#names} to an index of {@link SimulationView#outcomes}
     * @param marks works out where the run's damage lies, which only the page asks for
     * @param failing the command or step that fails; null if none does
     * @param details writes the JSON keys that only this kind of run has
     */
    record RunView(
            String title,
            boolean fails,
            IntUnaryOperator outcomes,
            Supplier<RunMarks> marks,
            List<String> events,
            @Nullable FailingCode failing,
            Details details) {}

    /** Where a run fails: at a command, or at the header of a step that fails as a whole. */
    record FailingCode(Span span, boolean isCommand) {}

    /** Identifies a row in the table of a survey. Each implementation is a record. */
    interface RowKey {}

    /** Writes some keys of a JSON object that is already open. */
    interface Details {
        void write(JsonGenerator json) throws IOException;
    }

    /** Returns the fault in the form that {@code --fail} takes. */
    String fault();

    String step();

    /** Returns the command that fails, or an empty string if the step fails as a whole. */
    String command();

    /** Returns the index in {@link SimulationView#names} of the instance or step with the fault, or -1. */
    int faultIndex();

    /** Whether the fault is in a provisioner with {@code when = destroy}. */
    boolean isCleanup();

    String verdict();

    VerdictSeverity severity();

    /** Returns how many instances or steps the failure holds up. */
    int blocks();

    /** Returns how many instances are built on a silent failure. */
    default int builtOn() {
        return 0;
    }

    /** Returns the count that ranks the scenario, with its meaning, such as "blocks 3". */
    default String reach() {
        return builtOn() > 0 ? builtOn() + " built on it" : "blocks " + blocks();
    }

    /** Returns the words that follow the name of a cleanup in a list of steps, or an empty string for another step. */
    default String phaseLabel() {
        return isCleanup() ? SimulationView.CLEANUP_LABEL : "";
    }

    String headline();

    /** Returns the clause that explains the verdict, such as "every later apply fails too". */
    String meaning();

    /** Returns the lines of a survey's row: what fails, and then any harm that follows. */
    List<String> summary();

    /** Returns a key that is equal for the scenarios that a survey shows in one row. */
    RowKey rowKey();

    List<RunView> runs();

    List<WayOut> waysOut();

    /** Returns the ways out for a survey, with {@code ADDRESS} in place of the instance's address. */
    List<WayOut> generalWaysOut();
}
