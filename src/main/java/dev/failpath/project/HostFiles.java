package dev.failpath.project;

import dev.failpath.harness.PipelineDocuments;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Hcl;
import dev.failpath.host.HostFormat;
import dev.failpath.ignore.CommentSlots;
import dev.failpath.ignore.FileOutline;
import dev.failpath.packer.PackerFormat;
import dev.failpath.source.FileProblem;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.terraform.config.Engine;
import dev.failpath.terragrunt.TerragruntFormat;
import dev.failpath.yaml.YamlReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Knows the formats in which script hosts are declared, so that fixes and ignore comments need not. */
public final class HostFiles {
    static final List<HostFormat> FORMATS = List.of(new PackerFormat(), new TerragruntFormat());

    private HostFiles() {}

    /** Whether the file makes its folder one of a format other than Terraform's. */
    static boolean isEntry(Path file) {
        return (file.toString().endsWith(".hcl") || file.toString().endsWith(".json"))
                && FORMATS.stream().anyMatch(format -> format.isEntry(file));
    }

    private static Optional<HostFormat> formatOf(Path file) {
        return FORMATS.stream().filter(format -> format.mayDeclareHosts(file)).findFirst();
    }

    /** True for {@code main.tf}, and false for a script, a template or a variable file. */
    public static boolean declaresHosts(Path file) {
        return Engine.isConfiguration(file) || formatOf(file).isPresent();
    }

    /** Returns the file's first syntax error. Empty for a file that declares neither hosts nor a pipeline. */
    public static Optional<Span> firstSyntaxError(SourceFile file, Project project) {
        if (!declaresHosts(file.path()) && FolderSearch.isYaml(file.path()) && PipelineDocuments.mayBeIn(file)) {
            return PipelineDocuments.inFile(file).problems().stream()
                    .filter(problem -> problem.kind() == FileProblem.Kind.SYNTAX)
                    .map(FileProblem::span)
                    .findFirst();
        }
        if (formatOf(file.path()).isPresent()) {
            try {
                Body unused = Hcl.parseFile(file, BlockShape.CONSTANTS);
                return Optional.empty();
            } catch (SyntaxException broken) {
                return Optional.of(broken.problem().span());
            }
        }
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
                    ? FileOutline.ofHcl(
                            file,
                            Hcl.parseFile(file, BlockShape.CONSTANTS),
                            formatOf(file.path()).map(HostFormat::hostBlocks).orElse(Set.of("provisioner")))
                    : FileOutline.NONE;
        } catch (SyntaxException broken) {
            return FileOutline.NONE;
        }
    }

    /** Returns no slots for a script, a template, JSON, or a file that does not parse. */
    public static CommentSlots commentSlotsOf(SourceFile file) {
        try {
            if (declaresHosts(file.path())) {
                return file.path().toString().endsWith(".json")
                        ? CommentSlots.NONE
                        : CommentSlots.ofHcl(Hcl.parseFile(file, BlockShape.CONSTANTS), outlineOf(file));
            }
            return FolderSearch.isYaml(file.path()) && PipelineDocuments.mayBeIn(file)
                    ? CommentSlots.ofYaml(YamlReader.documentsOf(Text.written(file.whole())))
                    : CommentSlots.NONE;
        } catch (SyntaxException broken) {
            return CommentSlots.NONE;
        }
    }
}
