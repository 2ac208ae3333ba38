package dev.failpath.report.findings;

import dev.failpath.check.CheckResult;
import java.io.IOException;
import java.io.Writer;

/** Writes a result in one format. */
public interface Report {
    void write(CheckResult result, Writer out) throws IOException;
}
