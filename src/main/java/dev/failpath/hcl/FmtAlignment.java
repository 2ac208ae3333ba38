package dev.failpath.hcl;

import dev.failpath.hcl.grammar.HclLexer;
import dev.failpath.source.Edit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Lines up the equals signs and the trailing comments of neighbouring lines, as {@code terraform fmt} does. */
public final class FmtAlignment {
    private static final Pattern BEFORE_COMMENT = Pattern.compile("[ \\t]*(?=#|//)");

    /**
     * What is known of one line, or of several lines that a heredoc joins. The offsets of {@code =} are -1 if it has
     * none.
     */
    private static final class Line {
        boolean follows;
        int end;
        int beforeEquals = -1;
        int equals = -1;
        int brackets;
        boolean hasHeredoc;
    }

    /**
     * The blanks before an equals sign or a comment, which grow or shrink to line it up with the neighbouring lines.
     */
    private record Gap(int start, int end) {}

    private FmtAlignment() {}

    /** Returns the aligned text of a file, which must be in native syntax and must parse. */
    public static String of(SourceFile file) {
        SourceFile halfway = file.withText(aligned(
                file, line -> line.equals < 0 || line.brackets != 0 ? null : new Gap(line.beforeEquals, line.equals)));
        return aligned(halfway, line -> {
            Matcher comment = BEFORE_COMMENT
                    .matcher(halfway.text())
                    .region(line.end, halfway.text().length());
            return comment.lookingAt() ? new Gap(line.end, comment.end()) : null;
        });
    }

    private static String aligned(SourceFile file, Function<Line, @Nullable Gap> gapOf) {
        List<Edit> edits = new ArrayList<>();
        List<Gap> run = new ArrayList<>();
        for (Line line : linesOf(file)) {
            Gap gap = gapOf.apply(line);
            if (gap == null || !line.follows) {
                close(run, file, edits);
            }
            if (gap != null) {
                run.add(gap);
            }
        }
        close(run, file, edits);
        return Edit.apply(file, edits);
    }

    private static void close(List<Gap> run, SourceFile file, List<Edit> edits) {
        ToIntFunction<Gap> width =
                gap -> file.text().codePointCount(gap.start() - file.columnOf(gap.start()) + 1, gap.start());
        int widest = run.stream().mapToInt(width).max().orElse(0);
        for (Gap gap : run) {
            Span blanks = new Span(file, gap.start(), gap.end());
            if (blanks.text().isBlank()) {
                edits.add(new Edit(blanks, " ".repeat(1 + widest - width.applyAsInt(gap))));
            }
        }
        run.clear();
    }

    private static List<Line> linesOf(SourceFile file) {
        HclTokens tokens = new HclTokens(Text.written(file.whole()), false);
        List<Line> lines = new ArrayList<>();
        Line line = new Line();
        for (Token token = tokens.nextToken(); token.getType() != Token.EOF; token = tokens.nextToken()) {
            if (token.getType() == HclLexer.NEWLINE) {
                continue;
            }
            int breaks = file.lineOf(token.getStartIndex()) - file.lineOf(line.end);
            if (lines.isEmpty() || breaks > 0) {
                line = new Line();
                line.follows = breaks == 1;
                lines.add(line);
            } else if (token.getType() == HclLexer.ASSIGN && line.equals < 0) {
                line.beforeEquals = line.end;
                line.equals = token.getStartIndex();
            }
            line.hasHeredoc |= token.getType() == HclLexer.HEREDOC_OPEN;
            line.brackets += line.equals < 0 || line.hasHeredoc
                    ? 0
                    : switch (token.getType()) {
                        case HclLexer.LBRACE,
                                HclLexer.LBRACK,
                                HclLexer.LPAREN,
                                HclLexer.INTERPOLATION_OPEN,
                                HclLexer.DIRECTIVE_OPEN -> 1;
                        case HclLexer.RBRACE, HclLexer.RBRACK, HclLexer.RPAREN, HclLexer.TEMPLATE_CLOSE -> -1;
                        default -> 0;
                    };
            line.end = token.getStopIndex() + 1;
        }
        return lines;
    }
}
