package dev.failpath.terraform.script;

import dev.failpath.host.HostKind;
import dev.failpath.host.ScriptHost;
import dev.failpath.terraform.config.ScriptBlocks;
import dev.failpath.terraform.provision.ModuleAnalysis;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** All the script hosts of one module: its provisioners, and its other scripts. */
public record ModuleHosts(ModuleAnalysis analysis, List<ScriptHost> scripts) {
    /** Adds the other scripts to an analysis of the provisioners. The files that they use join its {@code filesRead}. */
    public static ModuleHosts of(ModuleAnalysis analysis) {
        ScriptBlocks blocks = analysis.module().scriptBlocks();
        List<ScriptHost> scripts = new ArrayList<>();
        if (!blocks.in(analysis.module()).isEmpty()) {
            scripts.addAll(blocks.kinds().contains(HostKind.BOOT) ? BootScripts.in(analysis) : List.of());
            scripts.addAll(blocks.kinds().contains(HostKind.EXTERNAL) ? ExternalPrograms.in(analysis) : List.of());
            scripts.addAll(blocks.kinds().contains(HostKind.ACTION) ? LocalCommands.in(analysis) : List.of());
        }
        return new ModuleHosts(analysis, scripts);
    }

    public List<ScriptHost> all() {
        return Stream.<ScriptHost>concat(analysis.hosts().stream(), scripts.stream())
                .toList();
    }
}
