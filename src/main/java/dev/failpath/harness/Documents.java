package dev.failpath.harness;

import dev.failpath.source.FileProblem;
import dev.failpath.source.Limit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import dev.failpath.terraform.scope.PipelineTexts;
import dev.failpath.yaml.YamlReader;
import java.util.List;
import java.util.regex.Pattern;

/** The pipelines and templates in one text, or why it could not be read. */
public record Documents(List<Document> found, List<FileProblem> problems) {
    public static final Documents NONE = new Documents(List.of(), List.of());

    private static final Pattern ROOT =
            Pattern.compile("(?m)(?:^|\\A(?:[\\s{-]++|#[^\\n]*+)++)[\"']?(pipeline|template)[\"']? ?:");
    private static final Pattern OTHER_ROOT = Pattern.compile("(?m)^(kind: *pipeline|(spec|stages):)");

    /** A search of the text that most other YAML fails at once, so that it is never parsed. */
    public static boolean mayBeIn(SourceFile file) {
        String text = plain(file.text());
        boolean hasStages = text.contains("stages");
        return ((hasStages || text.contains("versionLabel") || text.contains("templateRef"))
                        && ROOT.matcher(text).find())
                || (hasStages
                        && (text.contains("identifier") || text.contains("kind: pipeline"))
                        && OTHER_ROOT.matcher(text).find());
    }

    /** A file that is broken counts only if it has the words of a pipeline. One with template syntax may be fine once rendered. */
    public static Documents inFile(SourceFile file) {
        String text = plain(file.text());
        Documents read = in(Text.written(file.whole()), text.contains("{{") || text.contains("{%"));
        if (read.problems.isEmpty()) {
            return read;
        }
        boolean isOurs = text.contains("identifier") && ROOT.matcher(text).find();
        if (!isOurs && !read.problems.get(0).message().endsWith(Document.VERSION_ONE)) {
            return NONE;
        }
        List<Documents> variants = text.contains("${") || text.contains("%{")
                ? PipelineTexts.rendered(file).stream().map(Documents::in).toList()
                : List.of();
        return variants.isEmpty()
                ? read
                : new Documents(
                        variants.stream().flatMap(each -> each.found.stream()).toList(),
                        variants.stream()
                                .flatMap(each -> each.problems.stream())
                                .distinct()
                                .toList());
    }

    /** A text that Terraform hands to Harness, or the hole that stands for those past a limit. */
    public static Documents in(Text text) {
        Limit limit = text.onlyHole() == null ? null : Limit.in(text).orElse(null);
        return limit == null
                ? in(text, !text.isKnown())
                : new Documents(
                        List.of(),
                        List.of(new FileProblem(
                                FileProblem.Kind.UNREAD,
                                text.span(),
                                "This pipeline was not checked in full: " + limit.reason(),
                                limit.help())));
    }

    private static Documents in(Text text, boolean isUnfinished) {
        try {
            return new Documents(
                    YamlReader.documentsOf(text).stream()
                            .flatMap(root -> Document.of(root).stream())
                            .toList(),
                    List.of());
        } catch (SyntaxException broken) {
            FileProblem problem = broken.problem();
            return new Documents(
                    List.of(),
                    List.of(
                            isUnfinished && problem.kind() == FileProblem.Kind.SYNTAX
                                    ? FileProblem.unread(
                                            problem.span(),
                                            "is no valid YAML until its template is filled in",
                                            "Check the rendered file, or give its variables values.")
                                    : problem));
        }
    }

    /** UTF-16 that was read as UTF-8 still shows its words this way. */
    private static String plain(String text) {
        return text.indexOf('\0') < 0 ? text : text.replace("\0", "").replace("\uFFFD", "");
    }
}
