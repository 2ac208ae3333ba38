package dev.failpath.report.simulation;

import java.io.IOException;
import java.io.Writer;

/** Writes a simulation in one format. */
public interface SimulationReport {
    void write(SimulationView view, Writer out) throws IOException;
}
