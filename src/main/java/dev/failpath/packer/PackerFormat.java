package dev.failpath.packer;

import dev.failpath.command.CommandTable;
import dev.failpath.host.FoundHosts;
import dev.failpath.host.HostFormat;
import dev.failpath.host.HostKind;
import dev.failpath.host.ScriptHost;
import dev.failpath.source.FileTree;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Packer's HCL2 templates, in native syntax and in JSON. */
public record PackerFormat() implements HostFormat {
    @Override
    public HostKind kind() {
        return HostKind.PACKER;
    }

    @Override
    public boolean isEntry(Path file) {
        String name = file.toString();
        return name.endsWith(".pkr.hcl") || name.endsWith(".pkr.json");
    }

    @Override
    public boolean mayDeclareHosts(Path file) {
        return isEntry(file);
    }

    @Override
    public Set<String> hostBlocks() {
        return Set.of("provisioner", "error-cleanup-provisioner", "post-processor", "dynamic");
    }

    @Override
    public FoundHosts read(Path folder, FileTree tree, CommandTable commands) {
        TemplateFolder templates = TemplateFolder.load(folder, tree);
        LocalFiles files = new LocalFiles(tree, folder);
        List<Build> builds = Build.allIn(templates, files);
        List<ScriptHost> hosts =
                builds.isEmpty() ? List.of() : new FolderAnalysis(templates, files, commands).hostsOf(builds);
        return new FoundHosts(hosts, templates.parsed(), files.filesRead(), templates.problems());
    }
}
