package dev.failpath.project.units;

import dev.failpath.source.Crash;
import dev.failpath.source.FileTree;
import dev.failpath.source.Lazy;
import dev.failpath.source.Workers;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terragrunt.ConfigFiles;
import dev.failpath.terragrunt.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The Terragrunt units of one project. Each is read once, and only when it is asked for. */
public final class Units {
    private final FileTree tree;
    private final Map<Path, Optional<Unit>> byFolder = new ConcurrentHashMap<>();

    private final Supplier<Map<Path, List<Unit>>> all;

    /** {@code folders} are those in which a unit that runs a covered module may be. */
    public Units(FileTree tree, Supplier<List<Path>> folders) {
        this.tree = tree;
        this.all = new Lazy<>(() -> byModule(folders.get()));
    }

    /** The units that run a module. */
    public List<Unit> running(Path module) {
        return all.get().getOrDefault(module, List.of());
    }

    public Optional<Unit> at(Path folder) {
        return byFolder.computeIfAbsent(folder, unused -> Crash.attributedTo(folder, () -> Unit.at(folder, tree)));
    }

    /** Returns the units in these folders by the modules that they run. */
    public Map<Path, List<Unit>> byModule(Collection<Path> folders) {
        Map<Path, List<Unit>> units = new TreeMap<>();
        for (Unit unit : in(folders)) {
            modulesOf(unit)
                    .forEach(module -> units.computeIfAbsent(module, unused -> new ArrayList<>())
                            .add(unit));
        }
        return units;
    }

    /** Terraform files beside a {@code source} are copied into that module, so they get the inputs too. */
    private Stream<Path> modulesOf(Unit unit) {
        return Stream.concat(
                        unit.module().stream(),
                        Stream.of(unit.folder()).filter(folder -> Engine.holdsModule(folder, tree)))
                .distinct();
    }

    /** Returns, for each of the files that one of these units reads, the folders of those units. */
    public Map<Path, Set<Path>> readersOf(Collection<Path> files, Collection<Path> folders) {
        Map<Path, Path> byRealPath = new HashMap<>();
        files.forEach(file -> byRealPath.put(tree.locate(file).orElse(file), file));
        Map<Path, Set<Path>> readers = new HashMap<>();
        for (Unit unit : in(folders)) {
            for (Path read : unit.files()) {
                Path named = byRealPath.get(read);
                if (named != null) {
                    readers.computeIfAbsent(named, unused -> new TreeSet<>()).add(unit.folder());
                }
            }
        }
        return readers;
    }

    private List<Unit> in(Collection<Path> folders) {
        return Workers.map(List.copyOf(folders), this::at).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** Whether a unit may read the file. Finding out takes a search of the project, which other projects are spared. */
    public static boolean mayRead(Path file, FileTree tree) {
        return ConfigFiles.mayBeConfig(file)
                || Stream.iterate(
                                file.getParent(),
                                folder -> folder != null && folder.startsWith(tree.root()),
                                Path::getParent)
                        .anyMatch(folder -> Stream.of("terragrunt.hcl", "terragrunt.hcl.json", "root.hcl")
                                .anyMatch(name -> folder.resolve(name).toFile().exists()));
    }
}
