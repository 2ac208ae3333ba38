package dev.failpath.cli;

import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;

/** A subcommand. It uses picocli's programmatic API, because reading annotations would add about a fifth to a short run. */
interface Command {
    int PASSED = 0;
    int FOUND_FAULTS = 1;
    int COULD_NOT_RUN = 2;

    String name();

    String summary();

    /** Adds the options and operands. */
    void describe(CommandSpec spec);

    /** Returns the exit status. */
    int run(Arguments arguments, Console console) throws IOException;
}
