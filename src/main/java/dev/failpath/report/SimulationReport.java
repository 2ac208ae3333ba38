package dev.failpath.report;

import dev.failpath.simulate.Simulation;
import java.io.IOException;
import java.io.Writer;

/** Writes a simulation in one format. */
public interface SimulationReport {
    void write(Simulation simulation, Writer out) throws IOException;
}
