package dev.failpath.terraform.latent;

import dev.failpath.command.Conventions;
import dev.failpath.command.Glob;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.source.FileTree;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleNode;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.terraform.provision.ProvisionerHost;
import dev.failpath.terraform.provision.StepArguments;
import dev.failpath.terraform.scope.ModuleFiles;
import dev.failpath.terraform.scope.ModuleScope;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks the files that provisioners take from the project: that they are where they are named, and can be run. */
record LocalPathChecks(ModuleAnalysis analysis, ModuleCommands commands) {
    /**
     * A file that a step names.
     *
     * @param path the clean path from the folder that Terraform runs in
     * @param scopes the places of the module at which the step may name it so
     */
    private record Use(
            Runner runner,
            Span at,
            List<Span> callers,
            Text written,
            String path,
            List<ModuleScope> scopes,
            boolean isCertain) {
        Problem failure(String message, String help, boolean isSure) {
            return new Problem(at, LatentFailure.quoted(written) + " " + message, help, isSure && isCertain, callers);
        }
    }

    /**
     * What names the files.
     *
     * @param folderArgument the argument with which it sets its working folder; empty if it sets none
     * @param hasEarlierStep tells whether something runs before it that may make a file
     */
    record Runner(String folderArgument, BooleanSupplier hasEarlierStep) {}

    /** As a {@link LatentFailure}, for any runner. */
    record Problem(Span span, String message, String help, boolean isSure, List<Span> callers) {}

    void check(ProvisionerHost host, Consumer<LatentFailure> failures) {
        Runner runner = new Runner(
                host.provisioner().argument("working_dir") == null ? "" : "working_dir",
                () -> commands.hasEarlierStep(host, Provisioner.LOCAL_EXEC));
        Consumer<Problem> report = problem -> failures.accept(new LatentFailure(
                host, problem.span(), problem.message(), problem.help(), problem.isSure(), problem.callers()));
        StepArguments arguments = analysis.context().arguments();
        if (!host.provisioner().type().equals(Provisioner.LOCAL_EXEC)) {
            Stream.of("script", "scripts", "source")
                    .flatMap(name -> arguments.of(host, name).stream())
                    .map(value -> new Use(
                            runner,
                            value.written(),
                            List.of(),
                            value.text(),
                            pathOf(value.text()),
                            List.of(value.scope()),
                            true))
                    .flatMap(use -> missing(use, false).stream())
                    .forEach(report);
            return;
        }
        checkRuns(runner, host.trace().hazards(Hazard.FileRun.class), report);
    }

    void checkRuns(Runner runner, List<Hazard.FileRun> runs, Consumer<Problem> report) {
        for (Hazard.FileRun run : runs) {
            if (analysis.module().commands().isDeclared(run.written().chars())
                    || run.written().chars().contains(" ")) {
                continue;
            }
            Use use = new Use(
                    runner,
                    run.location().span(),
                    run.location().callers(),
                    run.written(),
                    run.paths().get(0),
                    analysis.context().arguments().scopes(),
                    !run.isConditional());
            (switch (run.presence()) {
                        case FOUND, WRITTEN ->
                            run.needsExecuteBit() ? notExecutable(use, run) : Optional.<Problem>empty();
                        // A program with no script's ending, such as `./deploy`, may be built before the apply.
                        case MAYBE_MADE, MISSING ->
                            use.path().startsWith("/")
                                    ? inOneCheckout(use)
                                    : run.needsExecuteBit() && !Conventions.isNamedAsScript(use.path())
                                            ? Optional.<Problem>empty()
                                            : missing(use, run.presence() == Hazard.Presence.MAYBE_MADE);
                    })
                    .ifPresent(report);
        }
    }

    private Optional<Problem> notExecutable(Use use, Hazard.FileRun run) {
        boolean isWritten = run.presence() == Hazard.Presence.WRITTEN;
        boolean lacksBit = isWritten
                ? placesOf(use, use.path()).stream().noneMatch(this::exists)
                : placesOf(use, use.path()).stream()
                        .flatMap(place -> tree().locate(place).stream())
                        .anyMatch(tree()::lacksExecuteBit);
        if (!lacksBit
                || run.paths().size() > 1
                || commands.maySetPermissionsOf(run.paths())
                || (!isWritten && isGenerated(use))) {
            return Optional.empty();
        }
        return Optional.of(
                isWritten
                        ? use.failure(
                                "is written without an execute bit, so it cannot be run",
                                "Put `chmod +x` on it before it is run.",
                                true)
                        : use.failure(
                                "has no execute bit in git, so it cannot be run",
                                "Run `chmod +x` and `git add --chmod=+x` on the file. Or put `bash` in front of it.",
                                true));
    }

    /** Finds {@code /home/ann/infra/scripts/a.sh} where the project has {@code scripts/a.sh}. */
    private Optional<Problem> inOneCheckout(Use use) {
        List<String> parts = List.of(use.path().split("/"));
        return IntStream.range(2, parts.size() - 1)
                .mapToObj(start -> String.join("/", parts.subList(start, parts.size())))
                .filter(tail -> !use.path().contains("${")
                        && !Conventions.isTemporary(use.path())
                        && !comesFromDefault(use)
                        && commands.mentionsOf(PosixPaths.baseName(tail)).isEmpty())
                .filter(tail -> new ModuleFiles(tree(), tree().root(), unused -> {})
                        .resolve(tail)
                        .filter(this::exists)
                        .isPresent())
                .findFirst()
                .map(tail -> use.failure(
                        "is a file of this project, under a path that only one checkout has",
                        "Start the path with `${path.module}`.",
                        false));
    }

    private Optional<Problem> missing(Use use, boolean followsUnknownWork) {
        List<Path> places = placesOf(use, use.path());
        String name = PosixPaths.baseName(use.path());
        if (places.isEmpty()
                || Glob.isPattern(use.path())
                || use.written().isEmpty()
                || isFoundEverywhere(use)
                || isGenerated(use)
                || comesFromDefault(use)
                || !commands.mentionsOf(name).isEmpty()
                || places.stream().anyMatch(tree()::isLeftOutOfGit)) {
            return Optional.empty();
        }
        String written = pathOf(use.written());
        if (!written.equals(use.path())
                && !use.runner().folderArgument().isEmpty()
                && placesOf(use, written).stream().anyMatch(this::exists)) {
            return Optional.of(use.failure(
                    "is not found from `" + use.runner().folderArgument() + "`",
                    "Wrap the start of the path in `abspath(...)`, or write it as seen from `"
                            + use.runner().folderArgument() + "`.",
                    true));
        }
        if (!startsInModule(use)
                && new ModuleFiles(tree(), analysis.module().folder(), unused -> {})
                        .resolve(use.path())
                        .filter(this::exists)
                        .isPresent()) {
            return Optional.of(use.failure(
                    "is looked for in the root module, and not in this one",
                    "Start the path with `${path.module}`.",
                    true));
        }
        boolean mayBeMade = followsUnknownWork || use.runner().hasEarlierStep().getAsBoolean();
        Optional<String> meant =
                places.stream().flatMap(place -> similarFile(place).stream()).findFirst();
        // A module that nothing here calls may be meant to find the file in its users' root modules.
        boolean isForCallers = !startsInModule(use)
                && use.scopes().stream()
                        .anyMatch(scope -> scope.possibleWorkingFolders().size() > 1);
        if (commands.isNamedInConfiguration(name) || ((mayBeMade || isForCallers) && meant.isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(use.failure(
                "is not in the project, and no step is seen to make it",
                meant.map(file -> "Did you mean `" + file + "` in this module?")
                        .orElse(
                                "Correct the path, or add the file. If users bring it themselves, list it in `.gitignore`."),
                !mayBeMade));
    }

    /** Returns a file of the same name elsewhere in the module. */
    private Optional<String> similarFile(Path missing) {
        Path folder = analysis.module().folder();
        try {
            List<String> files = tree().filesUnder(folder, 3);
            String name = String.valueOf(missing.getFileName());
            return files.stream()
                    .filter(file -> PosixPaths.baseName(file).equals(name))
                    .sorted()
                    .findFirst();
        } catch (UnreadableException tooMany) {
            return Optional.empty();
        }
    }

    private boolean isFoundEverywhere(Use use) {
        return use.scopes().size() == 1
                && use.scopes().get(0).possibleWorkingFolders().stream()
                        .flatMap(start -> placesOf(use, start + use.path()).stream())
                        .anyMatch(this::exists);
    }

    private static boolean isGenerated(Use use) {
        return use.scopes().stream()
                .flatMap(scope -> scope.generated().paths().stream())
                .anyMatch(path -> PosixPaths.isWithin(path, use.path())
                        || Glob.matches(path.replaceAll("\\$\\{[^}]*}", "*"), use.path()));
    }

    /** Users are meant to replace a variable's default, and a variable file's path is one on their own machines. */
    private boolean comesFromDefault(Use use) {
        return use.written().pieces().stream()
                .map(Text::origin)
                .anyMatch(origin -> Engine.isVariableFile(origin.file().path())
                        || analysis.context().nodes().stream()
                                .flatMap(node -> Stream.iterate(node, Objects::nonNull, ModuleNode::caller))
                                .flatMap(node -> node.module().topLevel().stream())
                                .anyMatch(block -> block.type().equals("variable")
                                        && block.span().contains(origin)));
    }

    private static boolean startsInModule(Use use) {
        return use.written().pieces().stream()
                .anyMatch(piece -> piece.origin().text().equals("path.module"));
    }

    /** Returns where a relative path leads from each root module, as far as that is inside the project. */
    private List<Path> placesOf(Use use, String path) {
        return path.contains("${")
                ? List.of()
                : use.scopes().stream()
                        .flatMap(scope -> scope.files().resolve(path).stream())
                        .filter(place -> place.startsWith(tree().root()))
                        .distinct()
                        .toList();
    }

    private static String pathOf(Text written) {
        return MachineObject.resolve(".", written, MachineObject.FIRST_RUN);
    }

    /** A link that leads out of the project cannot be followed, but it is there. */
    private boolean exists(Path place) {
        return tree().locate(place).isPresent()
                || Stream.iterate(place, each -> each != null && each.startsWith(tree().root()), Path::getParent)
                        .anyMatch(each -> tree().locate(each).isEmpty() && isListed(each));
    }

    private boolean isListed(Path entry) {
        try {
            return tree().list(entry.resolveSibling("")).stream()
                    .anyMatch(each -> Objects.equals(each.getFileName(), entry.getFileName()));
        } catch (UnreadableException noFolder) {
            return false;
        }
    }

    private FileTree tree() {
        return analysis.module().tree();
    }
}
