package dev.failpath.packer;

import dev.failpath.command.CommandTable;
import dev.failpath.source.FileTree;
import dev.failpath.host.FoundHosts;
import dev.failpath.host.HostFormat;
import dev.failpath.host.HostKind;
import java.util.List;
import java.nio.file.Path;
import java.util.Set;
public record PackerFormat() implements HostFormat {
    @Override
    public HostKind kind() { return HostKind.PACKER; }

    @Override
    public boolean isEntry(Path file) { return file.toString().endsWith(".pkr.hcl"); }

    @Override
    public boolean mayDeclareHosts(Path file) { return isEntry(file); }

    @Override
    public Set<String> hostBlocks() { return Set.of("provisioner", "error-cleanup-provisioner"); }

    @Override
    public FoundHosts read(Path folder, FileTree tree, CommandTable commands) { return new FoundHosts(List.of(), Set.of(), Set.of(), List.of()); }
}
