package dev.failpath.project;

import dev.failpath.project.installed.InstalledModules;
import dev.failpath.project.scan.ModulePrescan;
import dev.failpath.terraform.config.CallChain;
import dev.failpath.terraform.config.ModuleConfig;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Finds the roots that have a manifest and use a covered module, and follows their calls. Without a manifest, it parses nothing. */
record InstalledSearch(Workspace workspace, CoveredModules covered, Callers callers)
        implements InstalledModules.Modules {
    InstalledModules run() {
        return InstalledModules.under(mayMatter() ? roots() : List.of(), this, workspace.manifests());
    }

    /** A module meets an installed one by calling it, or by running a script that it uploads. */
    private boolean mayMatter() {
        return covered.hasScripts()
                || covered.selected().stream()
                        .map(workspace::prescan)
                        .anyMatch(prescan -> prescan.otherCalls() > 0 || prescan.mayBeChecked());
    }

    private List<Path> roots() {
        return callers.possibleCallers().stream()
                .filter(workspace.manifests()::existsFor)
                .filter(root -> covered.hasScripts()
                        || workspace.withCallees(Set.of(root)).stream().anyMatch(covered.selected()::contains))
                .toList();
    }

    @Override
    public ModuleConfig module(Path folder) {
        return workspace.module(folder);
    }

    @Override
    public CallChain.Root asRoot(Path folder) {
        return workspace.asRoot(folder);
    }

    @Override
    public boolean isWorthParsing(Path folder) {
        ModulePrescan prescan = workspace.prescan(folder);
        return prescan.mayBeChecked()
                || prescan.otherCalls() > 0
                || !prescan.localCalls().isEmpty();
    }

    @Override
    public boolean isSelectedUnder(Path folder) {
        return covered.selected().stream().anyMatch(selected -> selected.startsWith(folder));
    }

    @Override
    public boolean isCalled(Path folder) {
        return !callers.likelyCallersOf(folder).isEmpty();
    }
}
