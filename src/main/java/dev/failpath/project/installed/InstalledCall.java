package dev.failpath.project.installed;

import dev.failpath.source.Span;
import dev.failpath.terraform.config.ModuleConfig;
import java.nio.file.Path;

/**
 * A {@code module} block in the user's own code whose remote module is installed.
 *
 * @param caller the folder of the module that holds the block
 * @param address such as {@code module.vpc}
 */
public record InstalledCall(Path caller, String address, Span header) {
    static InstalledCall at(ModuleConfig caller, String address) {
        return new InstalledCall(
                caller.folder(), address, caller.blockOfCall(address).header());
    }
}
