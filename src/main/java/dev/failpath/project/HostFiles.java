package dev.failpath.project;

import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Hcl;
import dev.failpath.ignore.FileOutline;
import dev.failpath.source.FileProblem;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.terraform.config.Engine;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/**
 * Knows the formats in which script hosts are declared, so that fixes and ignore comments need not. Today those are
 * Terraform's and OpenTofu's configuration files.
 */
public final class HostFiles {
    private HostFiles() {}

    /** True for {@code main.tf}, and false for a script, a template or a variable file. */
    public static boolean declaresHosts(Path file) {
        return Engine.isConfiguration(file);
    }

    /** Returns the file's first syntax error. Empty for a file that declares no hosts. */
    public static Optional<Span> firstSyntaxError(SourceFile file, Project project) {
        return !declaresHosts(file.path())
                ? Optional.empty()
                : project.module(file.path().resolveSibling("")).problems().stream()
                        .map(FileProblem::span)
                        .filter(span -> span.file().equals(file))
                        .findFirst();
    }

    /** Returns an empty outline unless the file declares hosts and parses. */
    public static FileOutline outlineOf(SourceFile file) {
        try {
            return declaresHosts(file.path())
                    ? FileOutline.ofHcl(file, Hcl.parseFile(file, BlockShape.CONSTANTS), Set.of("provisioner"))
                    : FileOutline.NONE;
        } catch (SyntaxException broken) {
            return FileOutline.NONE;
        }
    }
}
