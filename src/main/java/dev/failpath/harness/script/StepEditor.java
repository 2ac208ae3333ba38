package dev.failpath.harness.script;

import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.host.ScriptEditor;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Edits a script that is a YAML scalar.
 *
 * @param text the script as the shell gets it
 */
record StepEditor(StepScript script, Text text) implements ScriptEditor {
    /** Text that means the same in a plain, a quoted and a folded scalar, and in a list or mapping in brackets. */
    private static final Pattern INERT = Pattern.compile("(?:[\\w =./|;$+-]|:(?=[\\w:]))*+");

    @Override
    public boolean holds(Span place) {
        return script.span().contains(place);
    }

    /** A literal block, which starts with {@code |}, gets a line of its own. In another scalar, a line break may be folded away. */
    @Override
    public Optional<Edit> addFirstLine(Span command, String line) {
        String chars = text.chars();
        int at = chars.startsWith("#!") ? chars.indexOf('\n') + 1 : 0;
        while (at < chars.length() && Character.isWhitespace(chars.charAt(at))) {
            at++;
        }
        if (at == chars.length() || chars.startsWith("#!", at) || !holds(text.spanOf(at, at + 1))) {
            return Optional.empty();
        }
        Span first = text.spanOf(at, at + 1);
        return Optional.of(Edit.before(
                first,
                isLiteralBlock() && first.linePrefix().isBlank()
                        ? line + first.file().lineEnd() + first.linePrefix()
                        : line + "; "));
    }

    private boolean isLiteralBlock() {
        return script.span().file().text().startsWith("|", script.span().start());
    }

    /** Whether the YAML still holds the script after an edit. In {@code script: curl URL}, adding {@code -H 'a: b'} would make a mapping. */
    boolean allows(Edit edit) {
        return !holds(edit.span())
                || isLiteralBlock()
                || INERT.matcher(edit.text()).matches();
    }

    @Override
    public boolean choosesShellAt(ScriptLocation location) {
        return location.callers().isEmpty();
    }

    /** Only an image that is known to have dash is sure to have bash too. */
    @Override
    public Optional<Edit> switchToBash() {
        Span shell = script.setting("shell").span();
        return shell.text().equals("Sh") && ImageShell.of(script) == ImageShell.DASH
                ? Optional.of(new Edit(shell, "Bash"))
                : Optional.empty();
    }

    @Override
    public Optional<String> bashAdvice() {
        return Optional.of(
                script.runsSh()
                        ? "Give the step `shell: Bash`, and an image that has bash."
                        : "Start the inner shell as `bash`.");
    }
}
