package dev.failpath.cli;

import dev.failpath.report.Terminal;
import dev.failpath.source.Crash;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The process's working folder, environment and streams. Reports go to {@code out}, and all else to {@code err}.
 *
 * @param isErrTerminal {@code err} is a terminal
 */
record Console(
        Path workingFolder,
        Map<String, String> environment,
        InputStream in,
        Writer out,
        PrintWriter err,
        boolean coloured,
        boolean isErrTerminal) {
    void printError(String line) {
        err.println("failpath: " + Terminal.printable(line));
    }

    void printCrashes(List<Crash> crashes, Path realWorkingFolder) {
        crashes.forEach(crash -> printError(crash.messageFrom(realWorkingFolder)));
    }
}
