package dev.failpath.project;

import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.project.options.UsageException;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.prior.StartingPoint;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Loads a root module as it was at the revision of {@code --since}, with the variable values of that time. */
public final class EarlierRoot {
    private EarlierRoot() {}

    /** Returns nothing without {@code --since}, and in a repository with no commit yet. */
    public static Optional<StartingPoint.Revision> of(Project project, CallChain.Root today) {
        BaseRevision base = project.request().base();
        if (base == null) {
            return Optional.empty();
        }
        Function<Path, ModuleConfig> modules = folder -> {
            ModuleConfig module = base.module(folder);
            module.problems().stream().findFirst().ifPresent(problem -> {
                throw new UsageException("cannot read "
                        + project.root().relativize(problem.span().file().path())
                        + " as it was at the revision of --since; name a revision that was deployed");
            });
            return module;
        };
        ModuleConfig root = modules.apply(today.module().folder());
        return Optional.of(new StartingPoint.Revision(new CallChain.Root(root, inputsOf(root, today)), modules));
    }

    /**
     * Reads the automatic variable files and today's other ones from the revision. A value from {@code --var}, or from a
     * file that the revision lacks, as one that git ignores, is taken to have been the same.
     */
    private static Map<String, Expr> inputsOf(ModuleConfig earlier, CallChain.Root today) {
        Set<Path> files = new LinkedHashSet<>(automaticFilesOf(earlier));
        today.inputs().values().stream()
                .map(value -> value.span().file().path())
                .filter(Engine::isVariableFile)
                .sorted()
                .forEach(files::add);
        Map<String, Expr> inputs = new HashMap<>();
        Set<Path> committed = new HashSet<>();
        for (Path file : files) {
            try {
                Hcl.parseFile(earlier.tree().read(file), BlockShape.CONSTANTS)
                        .attributes()
                        .forEach(input -> inputs.put(input.name(), input.value()));
                committed.add(file);
            } catch (UnreadableException | SyntaxException notThen) {
                // Today's values stand in for the file.
            }
        }
        today.inputs().forEach((name, value) -> {
            if (!committed.contains(value.span().file().path())) {
                inputs.put(name, value);
            }
        });
        return inputs;
    }

    private static List<Path> automaticFilesOf(ModuleConfig earlier) {
        try {
            return RootInputs.automaticFiles(earlier.tree().list(earlier.folder()));
        } catch (UnreadableException noFolder) {
            return List.of();
        }
    }
}
