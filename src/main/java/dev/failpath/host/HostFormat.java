package dev.failpath.host;

import dev.failpath.command.CommandTable;
import dev.failpath.source.FileTree;
import java.nio.file.Path;
import java.util.Set;

/** A kind of HCL file other than Terraform's in which hosts are declared. Its hosts are read folder by folder. */
public interface HostFormat {
    HostKind kind();

    /** Whether the file's folder is one to read, going by its name. */
    boolean isEntry(Path file);

    /** Whether a file of this name may declare hosts, by itself or as a part of another. */
    boolean mayDeclareHosts(Path file);

    /** The types of the blocks whose strings may be scripts. */
    Set<String> hostBlocks();

    /** Reads and interprets the hosts of a folder. It must be cheap for a folder that has none. */
    FoundHosts read(Path folder, FileTree tree, CommandTable commands);
}
