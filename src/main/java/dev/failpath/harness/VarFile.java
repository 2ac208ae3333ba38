package dev.failpath.harness;

import dev.failpath.source.Span;
import dev.failpath.yaml.Yaml;
import java.util.List;
import java.util.stream.Stream;

/** An entry of a step's {@code varFiles}. */
public sealed interface VarFile {
    /** Stands in the text of an inline file for each expression that only a run can tell. It is valid HCL, quoted or not. */
    String UNKNOWN = "harness_expression";

    /** A file whose text is in the step. */
    record Inline(String content, Span span) implements VarFile {}

    /** A file in a repository, by its path from the root of that. */
    record Remote(String path, Span span) implements VarFile {}

    /** A runtime input, or a file in a store that is no repository. */
    record Unknown(Span span) implements VarFile {}

    Span span();

    /** Returns the files of a {@code varFiles} list, in its order. */
    static List<VarFile> allIn(Yaml list, PipelineStep step) {
        if (list instanceof Yaml.Scalar) {
            return list.text().isEmpty() ? List.of() : List.of(new Unknown(list.span()));
        }
        return list.items().stream().flatMap(item -> of(item, step)).toList();
    }

    private static Stream<VarFile> of(Yaml item, PipelineStep step) {
        Yaml spec = item.get("varFile", "spec");
        if (spec.get("content") instanceof Yaml.Scalar content) {
            String text = substituted(content, step);
            return Stream.of(
                    text.strip().equals(UNKNOWN) ? new Unknown(content.span()) : new Inline(text, content.span()));
        }
        List<HarnessValue> paths = step.valuesOf(spec.get("store", "spec", "paths"));
        return paths.isEmpty()
                ? Stream.of(new Unknown(item.span()))
                : paths.stream()
                        .map(path ->
                                path.isLiteral() ? new Remote(path.text(), item.span()) : new Unknown(item.span()));
    }

    /** Puts the value of each fixed variable, or else {@link #UNKNOWN}, in place of each expression. Expressions nest. */
    private static String substituted(Yaml.Scalar content, PipelineStep step) {
        String text = content.text();
        StringBuilder result = new StringBuilder();
        int copied = 0;
        int depth = 0;
        for (int at = 0; at < text.length(); at++) {
            if (text.startsWith("<+", at) && depth++ == 0) {
                result.append(text, copied, at);
                copied = at;
            } else if (text.charAt(at) == '>' && depth > 0 && --depth == 0) {
                HarnessValue value = step.valueOf(new Yaml.Scalar(text.substring(copied, at + 1), content.span()));
                result.append(value.isLiteral() ? value.text() : UNKNOWN);
                copied = at + 1;
            }
        }
        return result.append(text, copied, text.length()).toString();
    }
}
