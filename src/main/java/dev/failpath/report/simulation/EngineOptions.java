package dev.failpath.report.simulation;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/**
 * What a command of the engine needs besides its address, so as to work on the deployment that was simulated.
 *
 * @param variableFiles the variable files that the engine does not load by itself, in the order of their precedence
 * @param missing names what a command needs and cannot show, such as the values of {@code --var}; empty if nothing
 * @param unit the folder of the Terragrunt unit through which the engine runs, if it runs through one
 */
public record EngineOptions(List<Path> variableFiles, String missing, Optional<Path> unit) {
    static final EngineOptions OF_PIPELINE =
            new EngineOptions(List.of(), "the targets, variables and backend of the pipeline's step", Optional.empty());

    /** A value may be a secret, so of the variables on the command line only the names are kept. */
    public static EngineOptions of(List<Path> variableFiles, Collection<String> variables) {
        return new EngineOptions(
                variableFiles,
                variables.isEmpty() ? "" : "-var for `" + String.join("`, `", new TreeSet<>(variables)) + "`",
                Optional.empty());
    }

    public EngineOptions inUnit(Optional<Path> folder) {
        return new EngineOptions(variableFiles, missing, folder);
    }
}
