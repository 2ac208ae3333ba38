package dev.failpath.lsp;

import dev.failpath.source.Span;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.util.Positions;

/** Converts between spans and the protocol's ranges. Both count UTF-16 units, but the protocol counts from 0. */
final class Ranges {
    private Ranges() {}

    static Range of(Span span) {
        return new Range(
                new Position(span.line() - 1, span.column() - 1),
                new Position(span.endLine() - 1, span.endColumn() - 1));
    }

    /** Whether the span shares a line with the range. */
    static boolean sharesLine(Span span, Range range) {
        return span.line() - 1 <= range.getEnd().getLine() && range.getStart().getLine() <= span.endLine() - 1;
    }

    /** Whether the position is in the span, or at its end. */
    static boolean touches(Span span, Position position) {
        Range range = of(span);
        return !Positions.isBefore(position, range.getStart()) && !Positions.isBefore(range.getEnd(), position);
    }
}
