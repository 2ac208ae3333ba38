package dev.failpath.project;

import dev.failpath.command.CommandTable;
import dev.failpath.hcl.Expr;
import dev.failpath.project.installed.Manifests;
import dev.failpath.project.scan.ModulePrescan;
import dev.failpath.project.units.AddedNames;
import dev.failpath.project.units.Units;
import dev.failpath.project.unsaved.UnsavedFiles;
import dev.failpath.source.FileProblem;
import dev.failpath.source.Lazy;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Workers;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terraform.config.ModuleConfig;
import dev.failpath.terraform.config.ModuleLoader;
import dev.failpath.terraform.config.ProvisionerReference;
import dev.failpath.terraform.config.ScriptBlocks;
import dev.failpath.terragrunt.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The files of one project, and the modules that they make. A workspace never changes: {@link #withUnsaved} gives another
 * one, in which some files have other text. Each module is parsed once, and only when it is asked for.
 */
final class Workspace {
    private final UnsavedFiles tree;
    private final Settings settings;
    private final Supplier<Units> units;
    private final Set<FileProblem> unitProblems = ConcurrentHashMap.newKeySet();
    private final Map<Path, ModulePrescan> prescans = new ConcurrentHashMap<>();
    private final Map<Path, ModuleConfig> modules = new ConcurrentHashMap<>();
    private final Map<Path, RootInputs> inputs = new ConcurrentHashMap<>();
    private final Map<Path, VariableFile> variableFiles = new ConcurrentHashMap<>();

    /**
     * How every module of the project is read.
     *
     * @param engine null to decide for each module by its files
     * @param fromNamedFiles the values in the variable files that the command line or the configuration names
     * @param fromFlags the values of {@code --var}
     * @param unitFolders the folders of the Terragrunt units that may run a covered module
     */
    record Settings(
            CommandTable commands,
            ScriptBlocks scriptBlocks,
            @Nullable Engine engine,
            Map<String, Expr> fromNamedFiles,
            Map<String, String> fromFlags,
            Manifests manifests,
            Supplier<List<Path>> unitFolders) {}

    Workspace(UnsavedFiles tree, Settings settings) {
        this.tree = tree;
        this.settings = settings;
        this.units = new Lazy<>(() -> new Units(tree, settings.unitFolders()));
    }

    /** Returns a workspace in which these files have their given text. It keeps the parsed modules that they are not in. */
    Workspace withUnsaved(Collection<SourceFile> files) {
        Workspace edited = new Workspace(tree.with(files), settings);
        Set<Path> paths = files.stream().map(SourceFile::path).collect(Collectors.toSet());
        edited.prescans.putAll(prescans);
        paths.forEach(path -> edited.prescans.remove(path.resolveSibling("")));
        modules.forEach((folder, module) -> {
            if (module.files().stream().noneMatch(paths::contains)) {
                edited.modules.put(folder, module.withTree(edited.tree));
            }
        });
        if (paths.stream().noneMatch(Engine::isVariableFile)) {
            edited.variableFiles.putAll(variableFiles);
        }
        return edited;
    }

    UnsavedFiles tree() {
        return tree;
    }

    Settings settings() {
        return settings;
    }

    Manifests manifests() {
        return settings.manifests();
    }

    /** The names of the variables that {@code --var} sets. */
    Set<String> setByFlags() {
        return settings.fromFlags().keySet();
    }

    ModulePrescan prescan(Path folder) {
        return prescans.computeIfAbsent(
                folder, unused -> ModulePrescan.at(tree, folder, settings.engine(), settings.scriptBlocks()));
    }

    /** Returns the modules, and the local modules that they call at any depth. None is parsed. */
    Set<Path> withCallees(Set<Path> folders) {
        Set<Path> all = new TreeSet<>(folders);
        for (List<Path> level = List.copyOf(folders); !level.isEmpty(); ) {
            level = Workers.map(level, this::prescan).stream()
                    .flatMap(prescan -> prescan.callees().stream())
                    .filter(all::add)
                    .toList();
        }
        return all;
    }

    ModuleConfig module(Path folder) {
        return modules.computeIfAbsent(
                folder,
                unused -> withAddedNames(peek(folder))
                        .withManifest(() -> manifests().of(folder)));
    }

    /** Units are searched for only if a provisioner uses a name that the module lacks, which is rare. */
    private ModuleConfig withAddedNames(ModuleConfig module) {
        boolean lacksName = module.resources().stream()
                .flatMap(resource -> ProvisionerReference.allIn(resource).stream())
                .map(ProvisionerReference::reference)
                .anyMatch(use -> switch (use.root()) {
                    case "local" -> !module.locals().containsKey(use.member());
                    case "var", "data" ->
                        !module.declarations()
                                .containsKey(use.names().stream()
                                        .limit(use.addressLength())
                                        .collect(Collectors.joining(".")));
                    default -> false;
                });
        List<Unit> adding = lacksName ? unitsRunning(module.folder()) : List.of();
        return adding.isEmpty() ? module : AddedNames.to(module, adding);
    }

    /** The Terragrunt units that run a module. */
    List<Unit> unitsRunning(Path module) {
        return settings.unitFolders().get().isEmpty() ? List.of() : units().running(module);
    }

    /** Parses a module without keeping it, so that {@link #parsedFiles} does not count it. */
    ModuleConfig peek(Path folder) {
        ModulePrescan prescan = prescan(folder);
        return ModuleLoader.load(
                tree, folder, prescan.files(), prescan.engine(), settings.commands(), settings.scriptBlocks());
    }

    /** The module as Terraform would apply it from its own folder, with no further variable file. */
    CallChain.Root asRoot(Path folder) {
        ModuleConfig module = module(folder);
        RootInputs given = inputs.computeIfAbsent(
                folder, unused -> RootInputs.of(module, settings.fromNamedFiles(), settings.fromFlags()));
        return new CallChain.Root(module, given.values());
    }

    Units units() {
        return units.get();
    }

    /**
     * The module as a unit applies it. The unit's files are copied over the module's, and every variable file overrides the
     * unit's inputs.
     */
    CallChain.Root asRoot(Path folder, Unit unit) {
        ModuleConfig module = module(folder);
        RootInputs given = RootInputs.of(module, unit, settings.fromNamedFiles(), settings.fromFlags());
        Map<String, Expr> values = new HashMap<>(unit.inputsFor(module));
        values.putAll(given.values());
        unitProblems.addAll(given.problems());
        return new CallChain.Root(module, values);
    }

    /** Reads a variable file as input for the module in the folder. */
    VariableFile variableFile(Path file, Path folder) {
        VariableFile known = variableFiles.get(file);
        if (known != null) {
            return known;
        }
        ModuleConfig module = module(folder);
        return variableFiles.computeIfAbsent(file, unused -> VariableFile.read(file, module));
    }

    /** The problems met so far in a module's files. Asking does not parse the module. */
    List<FileProblem> problemsIn(Path folder) {
        ModuleConfig module = modules.get(folder);
        List<FileProblem> problems = new ArrayList<>(
                module != null ? module.problems() : prescan(folder).problems());
        RootInputs given = inputs.get(folder);
        problems.addAll(given != null ? given.problems() : List.of());
        return problems;
    }

    /** The problems met so far in the variable files of units. */
    Set<FileProblem> unitProblems() {
        return unitProblems;
    }

    /** The configuration files of the modules that have been parsed so far. */
    List<Path> parsedFiles() {
        return modules.values().stream()
                .flatMap(module -> module.files().stream())
                .toList();
    }
}
