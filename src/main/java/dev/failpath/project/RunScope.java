package dev.failpath.project;

import dev.failpath.hcl.Block;
import dev.failpath.host.HostFormat;
import dev.failpath.project.installed.InstalledCall;
import dev.failpath.project.installed.InstalledModules;
import dev.failpath.project.options.Selection;
import dev.failpath.project.options.UsageException;
import dev.failpath.project.scan.ModulePrescan;
import dev.failpath.project.scan.ScriptUsers;
import dev.failpath.source.Span;
import dev.failpath.source.UnreadableException;
import dev.failpath.terraform.config.AddressKind;
import dev.failpath.terraform.config.Engine;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Tells which modules and files of a project the run covers. */
public record RunScope(Project project) {
    /** The modules that may have something to check. If a script was named, any module of the project may be its user. */
    public List<Path> candidates() {
        Set<Path> known = covered().knownUsers();
        return known == null || !covered().hasScripts()
                ? candidates(covered().hasScripts())
                : Stream.concat(candidates(false).stream(), known.stream())
                        .distinct()
                        .toList();
    }

    /** Returns what a later run on the same paths can start from, given the folders that this run has linted. */
    public ScriptUsers scriptUsersAmong(Collection<Path> linted) {
        return new ScriptUsers(covered().hasScripts(), new TreeSet<>(linted));
    }

    /** Whether the run covers every module that uses the script. */
    public boolean coversUsersOf(Path script) {
        return covered().hasScripts() && covered().namesOneOf(Set.of(script), project.tree());
    }

    private List<Path> candidates(boolean seeksUsers) {
        Set<Path> folders = new TreeSet<>(covered().selected());
        if (seeksUsers) {
            folders.addAll(discovery().allModules());
        }
        return Stream.of(
                        mayBeChecked(folders).stream(),
                        installationsIn(folders)
                                .flatMap(installation -> installation.folders().stream())
                                .filter(folder -> project.prescan(folder).mayBeChecked()),
                        formatCandidates(seeksUsers))
                .flatMap(each -> each)
                .distinct()
                .toList();
    }

    /** A named file may be included by the folders below it, as a {@code terragrunt.hcl} at the top often is. */
    private Stream<Path> formatCandidates(boolean seeksUsers) {
        Stream<Path> starts = seeksUsers
                ? Stream.of(project.root())
                : covered().selection().otherFiles().stream()
                        .filter(HostFiles::isEntry)
                        .map(file -> file.resolveSibling(""));
        return Stream.concat(covered().formatFolders().stream(), starts.flatMap(this::formatFoldersUnder))
                .filter(folder -> !formatsIn(folder).isEmpty());
    }

    private Stream<Path> formatFoldersUnder(Path start) {
        return discovery().under(start).entryFiles().stream().map(file -> file.resolveSibling(""));
    }

    /** The formats other than Terraform's that are checked, and that the folder has a file of. */
    public List<HostFormat> formatsIn(Path folder) {
        try {
            List<Path> entries = project.tree().list(folder).stream()
                    .filter(file -> HostFiles.isEntry(file) && !discovery().isExcluded(file))
                    .toList();
            return HostFiles.FORMATS.stream()
                    .filter(format -> project.configuration().checks(format.kind())
                            && entries.stream().anyMatch(format::isEntry))
                    .toList();
        } catch (UnreadableException unreadable) {
            return List.of();
        }
    }

    /** Whether the folder has Terraform files with something to check. */
    public boolean hasModuleToCheck(Path folder) {
        return project.prescan(folder).mayBeChecked();
    }

    /** Whether the module is checked as the user's own code. A folder that is only installed is not. */
    public boolean isOwn(Path module) {
        return covered().selected().contains(module)
                || project.installed().chainsTo(module).isEmpty();
    }

    /** The user's calls through which the run may cover an installed module. */
    public List<InstalledCall> callsOf(Path module) {
        return project.installed().chainsTo(module).keySet().stream()
                .filter(call -> !discovery().isExcluded(call.caller())
                        && (covered().hasScripts() || covered().selected().contains(call.caller())))
                .toList();
    }

    /** The installed modules that the named modules call. */
    public List<Path> installedModules() {
        return installationsIn(covered().selected())
                .flatMap(installation -> installation.folders().stream())
                .toList();
    }

    /**
     * Whether the address is a remote call that could not be read in full under every root. Another run, after {@code terraform
     * init}, may then have findings on it that this run lacks.
     */
    public boolean isUnreadCall(Path caller, String address) {
        if (AddressKind.of(address) != AddressKind.MODULE
                || !project.module(caller).callsRemote(address)) {
            return false;
        }
        InstalledModules.Installation installation =
                project.installed().callsIn(caller).get(address);
        return installation == null
                || !installation.unreadCalls().isEmpty()
                || installation.folders().stream()
                        .anyMatch(folder -> !project.problemsIn(folder).isEmpty())
                || !project.callers().chainsTo(caller).stream()
                        .allMatch(chain -> installation
                                .roots()
                                .contains(chain.root().module().folder()));
    }

    /** The blocks in a file for which {@link #isUnreadCall} holds. */
    public List<Span> unreadCallsIn(Path file) {
        Path folder = file.resolveSibling("");
        return !Engine.isConfiguration(file)
                ? List.of()
                : project.module(folder).topLevel().stream()
                        .filter(block -> block.type().equals("module")
                                && block.header().file().path().equals(file)
                                && isUnreadCall(folder, "module." + String.join(".", block.labels())))
                        .map(Block::span)
                        .toList();
    }

    /** The modules of the whole project that may have something to check, covered or not. */
    public List<Path> allCandidates() {
        return Stream.concat(mayBeChecked(discovery().allModules()).stream(), formatFoldersUnder(project.root()))
                .distinct()
                .toList();
    }

    /** The Terraform files of the whole project, covered or not. None is parsed. */
    public List<Path> allConfigurationFiles() {
        return Stream.concat(discovery().allModules().stream(), covered().selected().stream())
                .distinct()
                .flatMap(folder -> project.prescan(folder).files().stream())
                .toList();
    }

    /** Whether the user asked about a module: by its own path, or by the path of a file that it reads or used to read. */
    public boolean covers(Path module, Set<Path> filesRead) {
        Set<Path> deleted = covered().deletedScripts();
        return covered().selected().contains(module)
                || covered().formatFolders().contains(module)
                || callsOf(module).stream()
                        .anyMatch(call -> covered().selected().contains(call.caller()))
                || covered().namesOneOf(filesRead, project.tree())
                || (!deleted.isEmpty()
                        && isOwn(module)
                        && !Collections.disjoint(deleted, MissingFileRecorder.of(module, project)));
    }

    /** The one folder that the paths name, by itself or by files in it. Throws {@link UsageException} if there are several. */
    public Path namedFolder() {
        Selection selection = covered().selection();
        Set<Path> folders = new TreeSet<>(selection.trees());
        folders.addAll(selection.modules());
        UsageException.unless(folders.size() == 1, "a plan belongs to one root module; name only its folder");
        return folders.iterator().next();
    }

    /** Whether the run is sure to see every finding in the file. The file need not exist. */
    public boolean seesAllOf(Path file) {
        return covered().seesAllOf(file);
    }

    /**
     * Counts the calls of modules that are not installed, missing, empty or outside the project: in the named modules, in these
     * others, and in what those have installed.
     */
    public long unreadModules(Collection<Path> otherModules) {
        List<Path> callers = Stream.concat(
                        covered().selected().stream(), otherModules.stream().filter(this::isOwn))
                .distinct()
                .filter(folder -> !discovery().isExcluded(folder))
                .toList();
        return callers.stream().mapToLong(this::unreadCallsOf).sum()
                + installationsIn(callers)
                        .mapToLong(installation -> installation.unreadCalls().size())
                        .sum();
    }

    private long unreadCallsOf(Path folder) {
        ModulePrescan caller = project.prescan(folder);
        return Math.max(
                        0,
                        caller.otherCalls()
                                - project.installed().callsIn(folder).size())
                + caller.localCalls().stream()
                        .filter(callee -> project.prescan(callee).files().isEmpty())
                        .count();
    }

    private Stream<InstalledModules.Installation> installationsIn(Collection<Path> callers) {
        return callers.stream()
                .filter(folder -> !discovery().isExcluded(folder))
                .flatMap(folder -> project.installed().callsIn(folder).values().stream());
    }

    private List<Path> mayBeChecked(Set<Path> folders) {
        return folders.stream()
                .filter(folder -> !discovery().isExcluded(folder)
                        && project.prescan(folder).mayBeChecked())
                .toList();
    }

    private CoveredModules covered() {
        return project.request().covered();
    }

    private FileDiscovery discovery() {
        return project.request().discovery();
    }
}
