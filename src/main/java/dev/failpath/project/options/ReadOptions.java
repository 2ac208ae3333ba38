package dev.failpath.project.options;

import dev.failpath.terraform.config.Engine;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The options that say how modules are read.
 *
 * @param workingFolder a real path; other paths start from it
 * @param engine null to decide for each module by its files
 * @param since the git revision to compare with, if any
 * @param configuration the file to read in place of each project's own
 * @param dataFolder where {@code terraform init} has put its files, from each root module: {@code TF_DATA_DIR}, or the
 *     default
 * @param ruleIds the ids that a configuration may name
 * @param warnings receives what the user should know about how the options were understood
 */
public record ReadOptions(
        Path workingFolder,
        @Nullable Engine engine,
        List<Path> variableFiles,
        Map<String, String> variables,
        @Nullable String since,
        @Nullable Path configuration,
        Path dataFolder,
        List<String> ruleIds,
        Consumer<String> warnings) {
    public static final Path DEFAULT_DATA_FOLDER = Path.of(".terraform");

    /** Returns the same options for a run that starts in another folder. */
    public ReadOptions in(Path folder, Consumer<String> otherWarnings) {
        return new ReadOptions(
                folder, engine, variableFiles, variables, since, configuration, dataFolder, ruleIds, otherWarnings);
    }
}
