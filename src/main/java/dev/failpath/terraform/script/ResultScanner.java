package dev.failpath.terraform.script;

import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads what an external program prints, piece by piece, as far as it takes to tell that it is no JSON object of
 * strings. Whatever is not known may be anything, and so proves nothing.
 *
 * @param isExact all the text so far is known
 * @param fault the first fault, after which nothing else matters
 */
record ResultScanner(
        Position position, boolean isExact, @Nullable Fault fault) {
    static final ResultScanner START = new ResultScanner(Position.START, true, null);

    /** What the scanner expects next. */
    enum Position {
        START,
        KEY,
        IN_KEY,
        COLON,
        VALUE,
        IN_VALUE,
        COMMA,
        END,
        /** Unknown output has gone before, and is taken to have ended outside any string. */
        AFTER_UNKNOWN,
        /** The rest of the line may lie within a string. */
        UNKNOWN_LINE
    }

    /** How the output fails to be a result. */
    enum Kind {
        TEXT,
        SECOND_OBJECT,
        NO_STRING,
        NESTED,
        MALFORMED,
        UNCLOSED,
        NOTHING
    }

    /** A fault, and the command that prints it. */
    record Fault(Kind kind, Span command) {}

    /** Returns the state after a program whose output is not known. */
    ResultScanner afterUnknown() {
        return fault != null
                ? this
                : switch (position) {
                    case END, UNKNOWN_LINE -> this;
                    case IN_KEY, IN_VALUE -> new ResultScanner(position, false, null);
                    default -> new ResultScanner(Position.AFTER_UNKNOWN, false, null);
                };
    }

    /** Returns the state after a text, in which {@link Text#HOLE} stands for an unknown part. */
    ResultScanner after(String text, Span command) {
        ResultScanner state = this;
        for (int i = 0; i < text.length() && state.fault == null; i++) {
            char next = text.charAt(i);
            boolean inString = state.position == Position.IN_KEY || state.position == Position.IN_VALUE;
            if (next == Text.HOLE || (next == '\\' && !inString)) {
                // Whether `echo` decodes an escape such as \n depends on the shell.
                state = inString || (state.position == Position.END && next == Text.HOLE)
                        ? state.afterUnknown()
                        : new ResultScanner(Position.UNKNOWN_LINE, false, null);
            } else if (next == '\\') {
                i++;
            } else if (text.startsWith("null", i)
                    && (state.position == Position.START || state.position == Position.VALUE)) {
                state = state.at(state.position == Position.START ? Position.END : Position.COMMA);
                i += "null".length() - 1;
            } else {
                state = state.after(next, text.startsWith("null", i), command);
            }
        }
        return state;
    }

    private ResultScanner after(char next, boolean startsNull, Span command) {
        if (position == Position.UNKNOWN_LINE) {
            return next == '\n' ? at(Position.AFTER_UNKNOWN) : this;
        }
        if (position == Position.IN_KEY || position == Position.IN_VALUE) {
            return next == '"'
                    ? at(position == Position.IN_KEY ? Position.COLON : Position.COMMA)
                    : next != '\n' ? this : isExact ? failing(Kind.MALFORMED, command) : at(Position.AFTER_UNKNOWN);
        }
        if (Character.isWhitespace(next)) {
            return this;
        }
        return switch (position) {
            case START -> next == '{' ? at(Position.KEY) : failing(Kind.TEXT, command);
            case AFTER_UNKNOWN ->
                next == '{'
                        ? at(Position.KEY)
                        : startsNull || "\":,}".indexOf(next) >= 0
                                ? at(Position.UNKNOWN_LINE)
                                : failing(Kind.TEXT, command);
            case KEY ->
                next == '"' ? at(Position.IN_KEY) : next == '}' ? at(Position.END) : failing(Kind.MALFORMED, command);
            case COLON -> next == ':' ? at(Position.VALUE) : failing(Kind.MALFORMED, command);
            case VALUE ->
                next == '"'
                        ? at(Position.IN_VALUE)
                        : failing(
                                next == '{' || next == '['
                                        ? Kind.NESTED
                                        : "-0123456789tf".indexOf(next) >= 0 ? Kind.NO_STRING : Kind.MALFORMED,
                                command);
            case COMMA ->
                next == ',' ? at(Position.KEY) : next == '}' ? at(Position.END) : failing(Kind.MALFORMED, command);
            default -> failing(next == '{' ? Kind.SECOND_OBJECT : Kind.TEXT, command);
        };
    }

    /** Returns the fault of the output if the program ends here. {@code script} is where a missing part is reported. */
    Optional<Fault> faultAtEnd(Span script) {
        return fault != null || !isExact || position == Position.END
                ? Optional.ofNullable(fault)
                : Optional.of(new Fault(position == Position.START ? Kind.NOTHING : Kind.UNCLOSED, script));
    }

    private ResultScanner at(Position next) {
        return new ResultScanner(next, isExact, null);
    }

    private ResultScanner failing(Kind kind, Span command) {
        return new ResultScanner(Position.END, true, new Fault(kind, command));
    }
}
