package dev.failpath.terragrunt;

import dev.failpath.command.CommandTable;
import dev.failpath.host.FoundHosts;
import dev.failpath.host.HostFormat;
import dev.failpath.host.HostKind;
import dev.failpath.source.FileTree;
import java.nio.file.Path;
import java.util.Set;

/** Finds the hosts of a Terragrunt unit: its hooks, those that it includes, and each {@code run_cmd}. */
public record TerragruntFormat() implements HostFormat {
    @Override
    public HostKind kind() {
        return HostKind.TERRAGRUNT;
    }

    @Override
    public boolean isEntry(Path file) {
        return ConfigFiles.isUnit(file);
    }

    @Override
    public boolean mayDeclareHosts(Path file) {
        return ConfigFiles.mayBeConfig(file);
    }

    @Override
    public Set<String> hostBlocks() {
        return Set.of("before_hook", "after_hook", "error_hook");
    }

    @Override
    public FoundHosts read(Path folder, FileTree tree, CommandTable commands) {
        return UnitHosts.in(folder, tree, commands);
    }
}
