package dev.failpath.project.scan;

import dev.failpath.hcl.Block;
import dev.failpath.hcl.BlockShape;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Hcl;
import dev.failpath.source.SourceFile;
import dev.failpath.source.SyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@code module} blocks of a file without parsing it. It follows only braces, comments, strings and heredocs,
 * which is enough to tell a call's {@code source} from that of a provider or of a {@code file} provisioner.
 */
final class ModuleCallScanner {
    private static final BlockShape JSON =
            new BlockShape(0, false, Set.of(), Map.of("module", new BlockShape(1, false, Set.of(), Map.of())));
    private static final String GAP = "(?:[ \\t]|/\\*(?s:.*?)\\*/)*+";
    private static final Pattern HEADER =
            Pattern.compile("module(?![\\w-])" + GAP + "\"?([^\\s\"{}=/]++)\"?" + GAP + "\\{");
    private static final Pattern SOURCE =
            Pattern.compile("source" + GAP + "=(?!=)" + GAP + "(?:\\(\\s*+)?(?:\"([^\"\\n]*+)\")?");
    private static final Pattern HEREDOC = Pattern.compile("<<-?([\\p{L}_][\\p{L}\\p{N}_-]*+)\\r?\\n");

    private final String text;
    private final Map<String, String> sources = new LinkedHashMap<>();
    /** The braces and quotes that are open at the current offset. */
    private final Deque<Character> open = new ArrayDeque<>();

    private @Nullable String call;

    private ModuleCallScanner(String text) {
        this.text = text;
    }

    /**
     * Maps each call's name to its source, which is empty if it is no quoted string. A call with no source is left out.
     */
    static Map<String, String> in(SourceFile file) {
        String text = file.text();
        if (!text.contains("source") || !text.contains("module")) {
            return Map.of();
        }
        return file.path().toString().endsWith(".json") ? inJson(file) : new ModuleCallScanner(text).scan();
    }

    private static Map<String, String> inJson(SourceFile file) {
        try {
            Map<String, String> sources = new LinkedHashMap<>();
            for (Block block : Hcl.parseFile(file, JSON).blocks()) {
                Expr source = block.body().value("source");
                if (source != null) {
                    sources.put(block.labels().get(0), Expr.keyword(source));
                }
            }
            return sources;
        } catch (SyntaxException broken) {
            return Map.of();
        }
    }

    private Map<String, String> scan() {
        int lastSource = text.lastIndexOf("source");
        for (int at = 0; at <= lastSource; ) {
            at = !open.isEmpty() && open.peek() == '"' ? inString(at) : inCode(at);
        }
        return sources;
    }

    /** Scans to the string's end or its next interpolation, and returns the offset to go on from. */
    private int inString(int start) {
        for (int at = start; at < text.length(); at++) {
            char next = text.charAt(at);
            if (next == '"' || next == '\n') {
                open.pop();
                return at + 1;
            } else if (next == '\\') {
                at++;
            } else if ((next == '$' || next == '%') && text.startsWith("{", at + 1)) {
                // `$${` and `%%{` are plain text.
                if (text.charAt(at - 1) != next) {
                    open.push('{');
                    return at + 2;
                }
            }
        }
        return text.length();
    }

    private int inCode(int start) {
        for (int at = start; at < text.length(); at++) {
            char next = text.charAt(at);
            switch (next) {
                case '"', '{' -> {
                    open.push(next);
                    return at + 1;
                }
                case '}' -> {
                    open.poll();
                    call = open.isEmpty() ? null : call;
                    return at + 1;
                }
                case '#' -> {
                    return after("\n", at);
                }
                case '/' -> {
                    if (text.startsWith("//", at) || text.startsWith("/*", at)) {
                        return after(text.charAt(at + 1) == '/' ? "\n" : "*/", at + 2);
                    }
                }
                case '<' -> {
                    Matcher heredoc = matchAt(HEREDOC, at);
                    if (heredoc != null) {
                        return afterHeredoc(heredoc.group(1), heredoc.end());
                    }
                }
                case 'm' -> {
                    Matcher header = open.isEmpty() && startsWord("module", at) ? matchAt(HEADER, at) : null;
                    call = header != null ? header.group(1) : call;
                }
                case 's' -> {
                    Matcher source =
                            call != null && open.size() == 1 && startsWord("source", at) ? matchAt(SOURCE, at) : null;
                    if (source != null) {
                        sources.put(
                                call,
                                source.group(1) == null ? "" : source.group(1).replace("\\\\", "\\"));
                    }
                }
                default -> {}
            }
        }
        return text.length();
    }

    private int afterHeredoc(String marker, int start) {
        for (int at = start; at < text.length(); ) {
            int end = after("\n", at);
            if (text.substring(at, end).strip().equals(marker)) {
                return end;
            }
            at = end;
        }
        return text.length();
    }

    private boolean startsWord(String word, int at) {
        char before = at == 0 ? ' ' : text.charAt(at - 1);
        return text.startsWith(word, at) && !Character.isJavaIdentifierPart(before) && before != '-' && before != '.';
    }

    private @Nullable Matcher matchAt(Pattern pattern, int at) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        return matcher.lookingAt() ? matcher : null;
    }

    private int after(String end, int from) {
        int at = text.indexOf(end, from);
        return at < 0 ? text.length() : at + end.length();
    }
}
