package dev.failpath.host;

import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Edits the script in a list of words such as {@code ["sh", "-c", "SCRIPT"]}.
 *
 * @param input the standard input, which is the script if no word is
 * @param advice how to run that script under bash
 */
public record ArgumentListEditor(List<Expr> words, Optional<Expr> input, String advice) implements ScriptEditor {
    public ArgumentListEditor(List<Expr> words, String advice) {
        this(words, Optional.empty(), advice);
    }

    /** The word after an option such as {@code -c} or {@code -ec}. */
    private Optional<Expr> script() {
        return IntStream.range(2, words.size())
                .filter(i -> Expr.keyword(words.get(i - 1)).matches("-[a-z]*c[a-z]*"))
                .mapToObj(words::get)
                .findFirst()
                .or(() -> input);
    }

    @Override
    public boolean holds(Span text) {
        return script().filter(script -> script.span().contains(text)).isPresent();
    }

    @Override
    public Optional<Edit> addFirstLine(Span command, String line) {
        return script().filter(script -> script.span().contains(command))
                .flatMap(script -> HclScriptEditor.atTop(script, line));
    }

    @Override
    public boolean choosesShellAt(ScriptLocation location) {
        // The list also chooses the shell of a file that it names, as in `["sh", "check.sh"]`.
        return location.callers().isEmpty()
                && (location.kind() == ScriptKind.COMMAND || location.kind() == ScriptKind.FILE);
    }

    @Override
    public Optional<Edit> switchToBash() {
        return words.stream()
                .findFirst()
                .filter(program -> PlainShell.isNamedBy(Expr.keyword(program)))
                .flatMap(program -> program instanceof Expr.StringLiteral name
                        ? PlainShell.replaceWithBash(name.text().span())
                        : Optional.empty());
    }

    @Override
    public Optional<String> bashAdvice() {
        return Optional.of(advice).filter(text -> !text.isEmpty());
    }
}
