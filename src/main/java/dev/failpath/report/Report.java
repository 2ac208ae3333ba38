package dev.failpath.report;

import dev.failpath.check.Result;
import java.io.IOException;
import java.io.Writer;

/** Writes a result in one format. */
public interface Report {
    void write(Result result, Writer out) throws IOException;
}
