package dev.failpath.terragrunt;

import dev.failpath.command.CommandTable;
import dev.failpath.source.FileTree;
import dev.failpath.host.FoundHosts;
import dev.failpath.host.HostFormat;
import dev.failpath.host.HostKind;
import java.util.List;
import java.nio.file.Path;
import java.util.Set;
public record TerragruntFormat() implements HostFormat {
    @Override
    public HostKind kind() { return HostKind.TERRAGRUNT; }

    @Override
    public boolean isEntry(Path file) { return file.endsWith("terragrunt.hcl"); }

    @Override
    public boolean mayDeclareHosts(Path file) { return isEntry(file); }

    @Override
    public Set<String> hostBlocks() { return Set.of("before_hook", "after_hook", "error_hook"); }

    @Override
    public FoundHosts read(Path folder, FileTree tree, CommandTable commands) { return new FoundHosts(List.of(), Set.of(), Set.of(), List.of()); }
}
