package dev.failpath.harness.script;

import dev.failpath.harness.PipelineStep;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import dev.failpath.yaml.Yaml;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Puts a hole in place of each {@code <+...>} expression of a script. Harness fills these in before the shell starts.
 *
 * @param isUnrendered {@code ${...}} is Terraform's, and unknown too
 */
record ScriptExpressions(PipelineStep step, boolean isUnrendered) {
    private static final String INPUT = "<+input>";
    private static final Pattern METHOD_CALL = Pattern.compile("\\.\\w++\\(");

    /** The origin of the hole for an expression. */
    private record Expression() implements Hole.Origin {}

    /** Whether the whole value is given when the pipeline starts, as with {@code <+input>.default(true)}. */
    static boolean isRuntimeInput(String value) {
        String text = value.strip();
        return text.startsWith(INPUT) && endOfExpression(text, 0) == text.length();
    }

    Text in(Yaml.Scalar scalar) {
        Text text = isUnrendered
                ? withoutTemplateSyntax(scalar.source().get())
                : scalar.source().get();
        String chars = text.chars();
        List<Text> parts = new ArrayList<>();
        int copied = 0;
        for (int at = chars.indexOf("<+"); at >= 0; at = chars.indexOf("<+", at)) {
            int end = endOfExpression(chars, at);
            if (end < 0) {
                at = endOfLine(chars, at);
            } else {
                parts.add(text.slice(copied, at));
                parts.add(holeFor(text.slice(at, end), parts.size()));
                copied = end;
                at = end;
            }
        }
        parts.add(text.from(copied));
        return Text.concat(parts, scalar.span());
    }

    private Text holeFor(Text expression, int position) {
        String written = expression.show();
        // Holes with one name hold one value, and two runtime inputs need not.
        String name = written.startsWith(INPUT)
                ? "input" + (position > 1 ? " " + (position + 1) / 2 : "")
                : written.substring(2, written.length() - (written.endsWith(">") ? 1 : 0));
        boolean isSecret = written.contains("secrets.getValue")
                || step.namesSecretVariable(written)
                || !expression.secrets().isEmpty();
        return Text.of(new Hole(name, new Expression(), isSecret, false, Set.of()), expression.span());
    }

    /**
     * Returns the offset after an expression and the methods that are called on it, or -1 if it is not closed on its line.
     * Expressions nest, and a {@code >} in brackets closes none: <code>&lt;+&lt;+env.name&gt;.replace("&gt;", "")&gt;</code>.
     */
    private static int endOfExpression(String text, int start) {
        Deque<Character> open = new ArrayDeque<>();
        for (int at = start; at < text.length() && text.charAt(at) != '\n'; at++) {
            char next = text.charAt(at);
            if (text.startsWith("<+", at)) {
                open.push('>');
            } else if (next == '(') {
                open.push(')');
            } else if (!open.isEmpty() && open.element() == next) {
                open.pop();
                if (open.isEmpty()
                        && !METHOD_CALL
                                .matcher(text)
                                .region(at + 1, text.length())
                                .lookingAt()) {
                    return at + 1;
                }
            }
        }
        return -1;
    }

    private static int endOfLine(String text, int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }

    /** Resolves the escapes of a Terraform template, makes a hole of each interpolation, and drops the directives. */
    private static Text withoutTemplateSyntax(Text text) {
        String chars = text.chars();
        List<Text> parts = new ArrayList<>();
        int copied = 0;
        for (int brace = chars.indexOf('{', 1); brace >= 0; brace = chars.indexOf('{', Math.max(brace, copied) + 1)) {
            char sign = chars.charAt(brace - 1);
            if (sign != '$' && sign != '%') {
                continue;
            }
            parts.add(text.slice(copied, brace - 1));
            if (brace - 1 > copied && chars.charAt(brace - 2) == sign) {
                copied = brace;
            } else {
                copied = endOfBraces(chars, brace);
                if (sign == '$') {
                    String name = chars.substring(brace + 1, Math.max(brace + 1, copied - 1))
                            .strip();
                    parts.add(Text.of(
                            new Hole(name, new Expression(), false, false, Set.of()), text.spanOf(brace - 1, copied)));
                }
            }
        }
        parts.add(text.from(copied));
        return Text.concat(parts, text.span());
    }

    private static int endOfBraces(String text, int start) {
        int depth = 0;
        for (int at = start; at < text.length(); at++) {
            depth += text.charAt(at) == '{' ? 1 : text.charAt(at) == '}' ? -1 : 0;
            if (depth == 0) {
                return at + 1;
            }
        }
        return text.length();
    }
}
