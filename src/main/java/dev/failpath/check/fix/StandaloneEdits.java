package dev.failpath.check.fix;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.failpath.host.HostDeclaration;
import dev.failpath.rule.Fix;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Edit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.util.ArrayList;
import java.util.List;

/** Turns a fix into edits that another program, such as a SARIF viewer, can apply without the other fixes. */
public final class StandaloneEdits {
    private StandaloneEdits() {}

    /**
     * Inside a host's block the edits replace whole lines, so that its arguments stay aligned. Elsewhere, or if such a
     * line holds a secret, they are the fix's own edits, which quote none of the file.
     */
    public static List<Edit> of(Fix fix, HostDeclaration host, Secrets secrets) {
        Span block = host.span();
        if (!block.linePrefix().isBlank() || !fix.edits().stream().allMatch(edit -> block.contains(edit.span()))) {
            return fix.edits();
        }
        int start = block.start() - block.linePrefix().length();
        SourceFile before = new SourceFile(block.file().path(), block.linePrefix() + block.text());
        List<Edit> moved = fix.edits().stream()
                .map(edit -> new Edit(
                        new Span(
                                before, edit.span().start() - start, edit.span().end() - start),
                        edit.text()))
                .toList();
        SourceFile after = new Rewrite(before, before.withText(Edit.apply(before, moved)))
                .aligned()
                .after();
        List<Edit> lines = changedLines(before.text(), after.text(), new Span(block.file(), start, block.end()));
        return lines.stream().map(Edit::span).anyMatch(secrets::occurIn) ? fix.edits() : lines;
    }

    /** Returns edits of whole lines that do what these do, and keep each file aligned as {@code terraform fmt} had it. */
    public static List<Edit> aligned(List<Edit> edits) {
        return Rewrite.allOf(edits).stream()
                .flatMap(rewrite ->
                        changedLines(
                                rewrite.before().text(),
                                rewrite.after().text(),
                                rewrite.before().whole())
                                .stream())
                .toList();
    }

    private static List<Edit> changedLines(String before, String after, Span place) {
        List<String> lines = Rewrite.linesOf(before);
        List<Edit> edits = new ArrayList<>();
        int line = 0;
        int offset = place.start();
        for (AbstractDelta<String> delta :
                DiffUtils.diff(lines, Rewrite.linesOf(after)).getDeltas()) {
            for (; line < delta.getSource().getPosition(); line++) {
                offset += lines.get(line).length();
            }
            int end = offset + String.join("", delta.getSource().getLines()).length();
            edits.add(new Edit(
                    new Span(place.file(), offset, end),
                    String.join("", delta.getTarget().getLines())));
        }
        return edits;
    }
}
