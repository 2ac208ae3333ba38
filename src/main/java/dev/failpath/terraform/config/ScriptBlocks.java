package dev.failpath.terraform.config;

import dev.failpath.hcl.Body;
import dev.failpath.host.HostKind;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells which blocks of a module hold a script that is no provisioner.
 *
 * @param kinds the kinds of host that are on
 */
public record ScriptBlocks(Set<HostKind> kinds, BootArguments boot) {
    public static final ScriptBlocks ALL = new ScriptBlocks(Set.of(HostKind.values()), BootArguments.BUILT_IN);

    private static final Pattern EXTERNAL = Pattern.compile("data\\s+\"?external\\b|\"external\"\\s*:\\s*[{\\[]");

    /** Whether a file may have such a block, going by a search of its text. */
    public boolean mayBeIn(String text) {
        return (kinds.contains(HostKind.EXTERNAL)
                        && text.contains("external")
                        && EXTERNAL.matcher(text).find())
                || ((kinds.contains(HostKind.ACTION) || kinds.contains(HostKind.EXTERNAL))
                        && text.contains("local_command"))
                || (kinds.contains(HostKind.BOOT) && boot.mayBeIn(text));
    }

    /** Returns the bodies of such blocks. */
    public List<Body> in(ModuleConfig module) {
        return Stream.concat(
                        module.resources().stream()
                                .filter(resource -> kinds.contains(HostKind.BOOT) && boot.areIn(resource))
                                .map(Resource::body),
                        ProgramBlock.allIn(module).stream()
                                .filter(block -> kinds.contains(block.kind()))
                                .map(ProgramBlock::body))
                .toList();
    }
}
