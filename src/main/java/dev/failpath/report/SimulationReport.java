package dev.failpath.report;

import java.io.IOException;
import java.io.Writer;

/** Writes a simulation in one format. */
public interface SimulationReport {
    void write(Account account, Writer out) throws IOException;
}
