package dev.failpath.host;

import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.hcl.BlockEdits;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Optional;

/**
 * Edits a script that is written in HCL, for a host that offers no edit for its shell.
 *
 * @param scripts the values that hold the script: lists of lines, heredocs or quoted strings
 * @param advice see {@link ScriptEditor#bashAdvice}; empty where a {@code #!} line chooses the shell
 */
public record HclScriptEditor(List<Expr> scripts, String advice) implements ScriptEditor {
    @Override
    public boolean holds(Span text) {
        return scripts.stream().anyMatch(script -> script.span().contains(text));
    }

    @Override
    public Optional<Edit> addFirstLine(Span command, String line) {
        return scripts.stream()
                .filter(script -> script.span().contains(command))
                .findFirst()
                .flatMap(script -> atTop(script, line));
    }

    @Override
    public boolean choosesShellAt(ScriptLocation location) {
        return location.callers().isEmpty() && holds(location.span());
    }

    @Override
    public Optional<Edit> switchToBash() {
        return Optional.empty();
    }

    @Override
    public Optional<String> bashAdvice() {
        return Optional.of(advice).filter(text -> !text.isEmpty());
    }

    /** Adds the line to a list, a heredoc or a quoted string, below any {@code #!} line. The line must need no escaping. */
    public static Optional<Edit> atTop(Expr script, String line) {
        if (script instanceof Expr.Tuple list) {
            return firstItemOf(list)
                    .flatMap(first -> BlockEdits.isHeredoc(first)
                            ? atTop(first, line)
                            : !first.span().text().startsWith("\"#!")
                                    ? Optional.of(BlockEdits.addItemBefore(first, line))
                                    : first.span().text().contains("\\n")
                                            ? Optional.empty()
                                            : list.items().stream()
                                                    .skip(1)
                                                    .findFirst()
                                                    .map(second -> BlockEdits.addItemBefore(second, line)));
        }
        if (BlockEdits.isHeredoc(script)) {
            return Optional.of(BlockEdits.addFirstLine(script, line));
        }
        Span at = script.span();
        return BlockEdits.isQuoted(script)
                ? Optional.of(Edit.before(new Span(at.file(), at.start() + 1, at.end()), line + "; "))
                : Optional.empty();
    }

    public static Optional<Expr> firstItemOf(Expr value) {
        return value instanceof Expr.Tuple list ? list.items().stream().findFirst() : Optional.empty();
    }
}
