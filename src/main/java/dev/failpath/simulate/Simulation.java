package dev.failpath.simulate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that one use of the simulator found.
 *
 * @param asked the fault as the user wrote it; null for a survey
 * @param notes what the reader should know besides, in sentences
 */
public record Simulation(
        Simulator simulator, List<Trial> trials, @Nullable String asked, List<String> notes) {
    public Topology topology() {
        return simulator.topology();
    }
}
