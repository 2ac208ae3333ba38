package dev.failpath.simulate.terraform;

import dev.failpath.source.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that one use of the simulator found.
 *
 * @param asked the fault as the user wrote it; null for a survey
 * @param notes what the reader should know besides, in sentences
 */
public record Simulation(
        Simulator simulator,
        List<ScenarioResult> trials,
        @Nullable String asked,
        List<String> notes) {
    static final int MOST_NAMED = 5;

    /** Adds a note on the failed steps whose scripts could not be read: nothing inside those was tried. */
    public static Simulation of(
            Simulator simulator, List<ScenarioResult> trials, @Nullable String asked, List<String> notes) {
        List<String> unread = trials.stream()
                .map(ScenarioResult::faulty)
                .filter(Objects::nonNull)
                .filter(step -> !simulator
                        .scripts()
                        .traceOf(step.instance(), step.provisioner())
                        .unread()
                        .isEmpty())
                .map(step -> simulator.topology().instance(step.instance()).nameOf(step.provisioner()))
                .distinct()
                .toList();
        List<String> all = new ArrayList<>(notes);
        if (!unread.isEmpty()) {
            all.add(
                    "What could not be read of a script is taken to be safe to run again, and `failpath check` says why: "
                            + Phrases.some(unread, MOST_NAMED) + ".");
        }
        return new Simulation(simulator, trials, asked, all);
    }

    public Topology topology() {
        return simulator.topology();
    }
}
