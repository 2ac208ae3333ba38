package dev.failpath.report.simulation;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.failpath.source.Span;
import java.io.IOException;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One fault, and what comes of it. The runs are worked out on each call: a survey has too many to keep. */
interface ScenarioView {
    /** How much a verdict should worry the reader. */
    enum Gravity {
        SEVERE,
        HARMFUL,
        MILD
    }

    /** A command that gets the user out, and its price. */
    record WayOut(String command, String cost) {}

    /**
     * One run.
     *
     * @param marks for each name of the account, the place of its mark; 0 is for those that are not touched
     * @param uncleaned the objects that went without their cleanup
     * @param details writes the keys that only this kind of run has
     */
    record Chapter(
            String title,
            boolean fails,
            IntUnaryOperator marks,
            List<Integer> uncleaned,
            List<String> events,
            @Nullable Span failing,
            Details details) {}

    /** Part of a JSON object. */
    interface Details {
        void write(JsonGenerator json) throws IOException;
    }

    /** As {@code --fail} takes it. */
    String fault();

    String step();

    /** The command that fails; empty if the step fails as a whole. */
    String command();

    /** Where the fault is among the account's names, or -1. */
    int place();

    String verdict();

    Gravity gravity();

    /** How many objects or steps it holds up. */
    int blocks();

    String headline();

    /** Completes the verdict. */
    String meaning();

    /** For a survey: what fails, and then what follows if that is bad. */
    List<String> summary();

    /** Equal for stories that a survey shows as one. */
    Object row();

    List<Chapter> runs();

    List<WayOut> waysOut();

    /** For a survey, with {@code ADDRESS} for the object. */
    List<WayOut> generalWaysOut();
}
