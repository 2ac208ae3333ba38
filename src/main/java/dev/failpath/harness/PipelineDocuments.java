package dev.failpath.harness;

import dev.failpath.command.Conventions;
import dev.failpath.source.FileProblem;
import dev.failpath.source.Limit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.terraform.scope.PipelineTexts;
import dev.failpath.yaml.Yaml;
import dev.failpath.yaml.YamlReader;
import java.util.List;
import java.util.regex.Pattern;

/** The pipelines and templates in one text, or the problems that kept the text from being read. */
public record PipelineDocuments(List<PipelineDocument> found, List<FileProblem> problems) {
    public static final PipelineDocuments NONE = new PipelineDocuments(List.of(), List.of());

    private static final Pattern ROOT =
            Pattern.compile("(?m)(?:^|\\A(?:[\\s{-]++|#[^\\n]*+)++)[\"']?(pipeline|template)[\"']? ?:");
    private static final Pattern OTHER_ROOT = Pattern.compile("(?m)^(kind: *pipeline|(spec|stages):)");

    private static final Pattern INTERPOLATED =
            Pattern.compile("\\$\\$\\{|(?:dentifier|connectorRef|templateRef): *\"?\\$\\{");

    /** The result of parsing a text, and whether its problem is that it is in the v1 format. */
    private record Parsed(PipelineDocuments documents, boolean isVersionOne) {}

    /**
     * Whether a file may hold a pipeline or a template. Most other YAML fails this quick search, and so is never parsed.
     */
    public static boolean mayBeIn(SourceFile file) {
        String text = withoutUtf16Padding(file.text());
        boolean hasStages = text.contains("stages");
        return ((hasStages || text.contains("versionLabel") || text.contains("templateRef"))
                        && ROOT.matcher(text).find())
                || (hasStages
                        && (text.contains("identifier") || text.contains("kind: pipeline"))
                        && OTHER_ROOT.matcher(text).find());
    }

    /**
     * Reads a file. A file that does not parse is a problem only if it has the words of a pipeline, and a file with
     * Terraform's template syntax is rendered and read again.
     */
    public static PipelineDocuments inFile(SourceFile file) {
        String text = withoutUtf16Padding(file.text());
        Parsed parsed = parse(Text.written(file.whole()), text.contains("{{") || text.contains("{%"));
        PipelineDocuments read = parsed.documents();
        if (read.problems.isEmpty()) {
            return isForTerraform(file)
                    ? new PipelineDocuments(
                            read.found.stream()
                                    .map(PipelineDocument::asUnrendered)
                                    .toList(),
                            List.of())
                    : read;
        }
        boolean looksLikePipeline =
                text.contains("identifier") && ROOT.matcher(text).find();
        if (!looksLikePipeline && !parsed.isVersionOne()) {
            return NONE;
        }
        List<PipelineDocuments> renderings = text.contains("${") || text.contains("%{")
                ? PipelineTexts.rendered(file).stream()
                        .map(PipelineDocuments::in)
                        .toList()
                : List.of();
        return renderings.isEmpty()
                ? read
                : new PipelineDocuments(
                        renderings.stream().flatMap(each -> each.found.stream()).toList(),
                        renderings.stream()
                                .flatMap(each -> each.problems.stream())
                                .distinct()
                                .toList());
    }

    /**
     * Reads a text that Terraform passes to Harness. The text may be a single hole, which stands for the texts beyond a
     * limit.
     */
    public static PipelineDocuments in(Text text) {
        Limit limit = text.onlyHole() == null ? null : Limit.in(text).orElse(null);
        return limit == null
                ? parse(text, !text.isKnown()).documents()
                : new PipelineDocuments(
                        List.of(),
                        List.of(new FileProblem(
                                FileProblem.Kind.UNREAD,
                                text.span(),
                                "This pipeline was not checked in full: " + limit.reason(),
                                limit.help())));
    }

    private static Parsed parse(Text text, boolean isUnrendered) {
        List<Yaml> roots;
        try {
            roots = YamlReader.documentsOf(text);
        } catch (SyntaxException broken) {
            FileProblem problem = broken.problem();
            return new Parsed(
                    ofProblem(
                            isUnrendered && problem.kind() == FileProblem.Kind.SYNTAX
                                    ? FileProblem.unread(
                                            problem.span(),
                                            "is no valid YAML until its template is filled in",
                                            "Check the rendered file, or give its variables values.")
                                    : problem),
                    false);
        }
        for (Yaml root : roots) {
            if (PipelineDocument.isVersionOne(root)) {
                return new Parsed(
                        ofProblem(FileProblem.unread(
                                root.span(),
                                "is in Harness's v1 pipeline format, and only v0 is read",
                                "Check its rollback by other means.")),
                        true);
            }
        }
        return new Parsed(
                new PipelineDocuments(
                        roots.stream()
                                .flatMap(root -> PipelineDocument.of(root).stream())
                                .toList(),
                        List.of()),
                false);
    }

    /** Whether the file is meant for {@code templatefile}, going by its name or by a line such as {@code identifier: ${id}}. */
    private static boolean isForTerraform(SourceFile file) {
        String name = String.valueOf(file.path().getFileName());
        return file.text().contains("${")
                && (Conventions.isTemplateEnding(name.substring(Math.max(0, name.lastIndexOf('.'))))
                        || INTERPOLATED.matcher(file.text()).find());
    }

    private static PipelineDocuments ofProblem(FileProblem problem) {
        return new PipelineDocuments(List.of(), List.of(problem));
    }

    /**
     * Removes what reading UTF-16 as UTF-8 puts between the characters, so that the words of such a file can be
     * searched for.
     */
    private static String withoutUtf16Padding(String text) {
        return text.indexOf('\0') < 0 ? text : text.replace("\0", "").replace("\uFFFD", "");
    }
}
