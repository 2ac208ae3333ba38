package dev.failpath.report.findings;

import dev.failpath.check.CheckResult;
import dev.failpath.report.FileNames;
import dev.failpath.report.Terminal;
import dev.failpath.rule.Finding;
import dev.failpath.rule.Fix;
import dev.failpath.rule.Severity;
import dev.failpath.secret.Secrets;
import dev.failpath.source.Note;
import dev.failpath.source.Phrases;
import dev.failpath.source.Span;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Writes findings for people: each error and warning with its excerpt, failure path and help, then each note on one
 * line, and then a summary.
 *
 * @param verbose notes are written in full too
 */
public record TextReport(Path workingFolder, boolean coloured, boolean verbose) implements Report {
    private static final int WIDEST_EXCERPT = 140;
    private static final int MOST_RELATED = 8;
    private static final String BOLD = "1";
    private static final String FRAME = "1;34";

    @Override
    public void write(CheckResult result, Writer out) throws IOException {

        Map<Boolean, List<CheckResult.Entry>> byIsNote = result.entries().stream()
                .collect(Collectors.partitioningBy(entry -> entry.finding().severity() == Severity.NOTE));
        List<CheckResult.Entry> notes = byIsNote.getOrDefault(true, List.of());
        for (CheckResult.Entry entry : byIsNote.getOrDefault(false, List.of())) {
            out.write(inFull(entry));
        }
        for (CheckResult.Entry entry : notes) {
            out.write(verbose ? inFull(entry) : oneLine(entry.finding()));
        }
        if (!verbose && !notes.isEmpty()) {
            out.write("\n");
        }
        out.write(Summary.of(result, coloured) + (verbose || notes.isEmpty() ? "" : " --verbose shows notes in full.")
                + "\n");
    }

    private String inFull(CheckResult.Entry entry) {
        return String.join("\n", lines(entry.finding(), entry.secrets())) + "\n\n";
    }

    private String oneLine(Finding finding) {
        Span span = finding.span();
        return paint(colourOf(finding.severity()), finding.severity().label() + "[" + finding.rule() + "]") + " "
                + file(span) + ":" + span.line() + ":" + span.column() + ": " + Terminal.printable(finding.message())
                + (finding.consequence() == null
                        ? ""
                        : " (" + finding.consequence().label() + ")")
                + (finding.environments().isEmpty()
                        ? ""
                        : " [" + Terminal.printable(FindingText.environmentsOf(finding)) + "]")
                + "\n";
    }

    private List<String> lines(Finding finding, Secrets secrets) {
        Span span = finding.span();
        String colour = colourOf(finding.severity());
        String margin = " ".repeat(String.valueOf(span.line()).length());
        String bullet = margin + paint(FRAME, " = ");
        List<String> lines = new ArrayList<>();
        lines.add(paint(colour, finding.severity().label() + "[" + finding.rule() + "]")
                + paint(BOLD, ": " + Terminal.printable(finding.message())));
        lines.add(margin + paint(FRAME, "--> ") + file(span) + ":" + span.line() + ":" + span.column());
        if (!span.file().text().isEmpty()) {
            lines.addAll(excerpt(span, secrets.quoteLine(span.file(), span.line()), margin, colour));
        }
        for (int i = 0; i < finding.path().size(); i++) {
            Note note = finding.path().get(i);
            String place = note.span().equals(span) ? "" : " (" + place(note.span(), span) + ")";
            lines.add(bullet + paint(BOLD, (i + 1) + ".") + " " + Terminal.printable(note.message()) + place);
        }
        if (finding.consequence() != null) {
            lines.add(bullet + paint(BOLD, "consequence:") + " " + FindingText.consequenceOf(finding.consequence()));
        }
        if (!finding.environments().isEmpty()) {
            lines.add(bullet + paint(BOLD, "environments:") + " "
                    + Terminal.printable(FindingText.environmentsOf(finding)));
        }
        List<String> others = finding.related().stream()
                .map(note -> place(note.span(), span))
                .distinct()
                .toList();
        if (!others.isEmpty()) {
            lines.add(bullet + paint(BOLD, "also:") + " " + Phrases.abbreviated(others, MOST_RELATED));
        }
        lines.add(bullet + paint(BOLD, "help:") + " " + Terminal.printable(finding.help()));
        Fix fix = finding.fix();
        if (fix != null) {
            lines.add(bullet + paint(BOLD, "fix:") + " "
                    + Terminal.printable(
                            fix.title() + (fix.isSafe() ? " (--fix)" : " (--unsafe-fixes: " + fix.risk() + ")")));
        }
        return lines;
    }

    /** Shows the first line of the span. A very long line is cut to the part around the span's start. */
    private List<String> excerpt(Span span, String line, String margin, String colour) {
        int start = Math.min(span.column() - 1, line.length());
        int from = start < WIDEST_EXCERPT - 40 || line.length() <= WIDEST_EXCERPT ? 0 : start - 20;
        int to = Math.min(line.length(), from + WIDEST_EXCERPT);
        int end = Math.min(to, start + span.length());
        String before = (from > 0 ? "..." : "") + Terminal.printable(line.substring(from, start));
        String marked = Terminal.printable(line.substring(start, end));
        String shown = (from > 0 ? "..." : "")
                + Terminal.printable(line.substring(from, to))
                + (to < line.length() ? "..." : "");
        return List.of(
                margin + paint(FRAME, " |"),
                paint(FRAME, span.line() + " |") + " " + shown,
                margin
                        + paint(FRAME, " |")
                        + " ".repeat(1 + Terminal.width(before))
                        + paint(colour, "^".repeat(Math.max(1, Terminal.width(marked)))));
    }

    private String place(Span span, Span main) {
        return (span.file().equals(main.file()) ? "line " : file(span) + ":") + span.line();
    }

    private String file(Span span) {
        return Terminal.printable(FileNames.relative(workingFolder, span));
    }

    static String colourOf(Severity severity) {
        return switch (severity) {
            case ERROR -> "1;31";
            case WARNING -> "1;33";
            case NOTE -> "1;36";
        };
    }

    private String paint(String style, String text) {
        return Terminal.paint(coloured, style, text);
    }
}
