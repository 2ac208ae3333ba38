package dev.failpath.shell;

import dev.failpath.source.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;

/**
 * Reads the heredocs of a script for the lexer. A body starts after the next newline, so several heredocs can be
 * waiting at once.
 */
final class Heredocs {
    private final Text script;
    private final Deque<Token> waiting = new ArrayDeque<>();
    private final Map<Token, Text> bodies = new HashMap<>();

    Heredocs(Text script) {
        this.script = script;
    }

    void expect(Token operator) {
        waiting.add(operator);
    }

    /**
     * Reads the waiting bodies, and returns the offset after them. A body that is never closed runs to the end of the
     * script.
     */
    int readBodies(int from) {
        String chars = script.chars();
        int at = from;
        while (!waiting.isEmpty()) {
            Token operator = waiting.remove();
            boolean stripsTabs = operator.getText().startsWith("<<-");
            String marker =
                    operator.getText().substring(stripsTabs ? 3 : 2).strip().replaceAll("['\"\\\\]", "");
            List<Text> lines = new ArrayList<>();
            while (at < chars.length()) {
                while (stripsTabs && chars.startsWith("\t", at)) {
                    at++;
                }
                int start = at;
                int newline = chars.indexOf('\n', at);
                at = newline < 0 ? chars.length() : newline + 1;
                if (chars.substring(start, newline < 0 ? at : newline).equals(marker)) {
                    break;
                }
                lines.add(script.slice(start, at));
            }
            bodies.put(operator, Text.concat(lines, script.spanOf(from, from)));
        }
        return at;
    }

    Text bodyOf(Token operator) {
        return bodies.getOrDefault(operator, script.slice(script.length(), script.length()));
    }

    /** Whether the body is expanded. Any quoting in the delimiter turns expansion off. */
    static boolean expands(Token operator) {
        return operator.getText().chars().noneMatch(c -> c == '\'' || c == '"' || c == '\\');
    }
}
