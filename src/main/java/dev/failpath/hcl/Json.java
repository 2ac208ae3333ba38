package dev.failpath.hcl;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.failpath.source.FileProblem;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Reads JSON as constant expressions, keeping positions, the order of keys, and keys that repeat. */
public final class Json {
    private static final JsonFactory FACTORY = new JsonFactory();

    private final Text text;
    private final JsonParser parser;

    private Json(Text text, JsonParser parser) {
        this.text = text;
        this.parser = parser;
    }

    /** Parses one JSON value. Throws {@link SyntaxException} at the first syntax error. */
    public static Expr parse(Text text) {
        try (JsonParser parser = FACTORY.createParser(text.chars().toCharArray())) {
            if (parser.nextToken() == null) {
                throw invalid(text, text.length());
            }
            Json reader = new Json(text, parser);
            Expr value = reader.value();
            if (parser.nextToken() != null) {
                throw invalid(text, reader.tokenStart());
            }
            return value;
        } catch (StreamConstraintsException tooLarge) {
            throw new SyntaxException(FileProblem.unread(
                    text.spanOf(0, 0),
                    "passes the limit of 1000 levels of nesting, or holds an overlong key or number",
                    "Flatten the deepest value."));
        } catch (JsonProcessingException error) {
            JsonLocation location = error.getLocation();
            throw invalid(text, location == null ? 0 : (int) location.getCharOffset());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static SyntaxException invalid(Text text, int offset) {
        int last = text.chars().stripTrailing().length();
        return offset >= last
                ? new SyntaxException(
                        text.spanOf(Math.max(0, last - 1), last),
                        "This JSON ends too early",
                        "Close every string, bracket and brace.")
                : new SyntaxException(
                        text.spanOf(offset, offset + 1),
                        "This is not valid JSON",
                        "JSON needs double quotes and a comma between items. It has no comments and no trailing comma.");
    }

    private Expr value() throws IOException {
        int start = tokenStart();
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            List<Expr.Entry> entries = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                Expr key = string();
                parser.nextToken();
                entries.add(new Expr.Entry(key, value()));
            }
            return new Expr.ObjectLiteral(entries, text.spanOf(start, tokenStart() + 1));
        }
        if (token == JsonToken.START_ARRAY) {
            List<Expr> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value());
            }
            return new Expr.Tuple(items, text.spanOf(start, tokenStart() + 1));
        }
        if (token == JsonToken.VALUE_STRING) {
            return string();
        }
        Span span = text.spanOf(start, start + parser.getTextLength());
        if (token.isNumeric()) {
            return TreeBuilder.number(parser.getText(), span);
        }
        return token.isBoolean() ? new Expr.BoolLiteral(parser.getBooleanValue(), span) : new Expr.NullLiteral(span);
    }

    /** Reads a string, and walks its decoded and written forms side by side to give each escape its position. */
    private Expr string() throws IOException {
        String decoded = parser.getText();
        int start = tokenStart();
        List<Text> pieces = new ArrayList<>();
        int plainFrom = start + 1;
        int at = plainFrom;
        for (int i = 0; i < decoded.length(); i++) {
            if (text.chars().charAt(at) != '\\') {
                at++;
                continue;
            }
            int end = at + (text.chars().charAt(at + 1) == 'u' ? 6 : 2);
            pieces.add(text.slice(plainFrom, at));
            pieces.add(Text.of(decoded.substring(i, i + 1), text.spanOf(at, end)));
            at = end;
            plainFrom = end;
        }
        pieces.add(text.slice(plainFrom, at));
        Span span = text.spanOf(start, at + 1);
        return new Expr.StringLiteral(Text.concat(pieces, span), span);
    }

    private int tokenStart() {
        return (int) parser.currentTokenLocation().getCharOffset();
    }
}
