package dev.failpath.rule.script.fix;

import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.host.PlainShell;
import dev.failpath.host.ScriptEditor;
import dev.failpath.host.ScriptHost;
import dev.failpath.rule.Fix;
import dev.failpath.source.Edit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes the edits at the top of a script: through the host's editor, or directly if the script is a file of its own. */
public final class ScriptFixes {
    private final ScriptEditor editor;

    /** The files that are a script from their first character. A YAML file that only holds a command is not one. */
    private final Set<SourceFile> scriptFiles;

    public ScriptFixes(ScriptHost host) {
        this.editor = host.editor();
        this.scriptFiles = host.trace().scripts().stream()
                .map(script -> script.text().origin())
                .filter(origin -> origin.start() == 0)
                .map(Span::file)
                .collect(Collectors.toSet());
    }

    /**
     * Puts a line at the top of the script that runs the command. A sourced file gets none, because an option that it sets
     * would stay on in the script that sources it.
     */
    Optional<Edit> atTopOfScript(ScriptLocation command, String line) {
        if (command.kind() == ScriptKind.NESTED || command.kind() == ScriptKind.SOURCED) {
            return Optional.empty();
        }
        if (command.callers().isEmpty() && editor.holds(command.span())) {
            return editor.addFirstLine(command.span(), line);
        }
        Span script =
                command.kind() == ScriptKind.COMMAND ? command.span().file().whole() : command.script();
        return isScriptFile(script) && script.start() == 0
                ? Optional.of(belowShebang(script.file(), line))
                : Optional.empty();
    }

    /** Whether the text is written in the script itself. Text in a local or a variable may have other uses. */
    public boolean isInScript(Span text) {
        return isScriptFile(text) || editor.holds(text);
    }

    public Optional<Fix> runUnderBash(ScriptLocation location) {
        return (editor.choosesShellAt(location) ? editor.switchToBash() : bashShebang(location))
                .map(edit -> new Fix(
                        "run the script under bash",
                        "the machine needs bash, what dash refuses or skips today then runs, and `echo` no longer expands `\\n`",
                        List.of(edit)));
    }

    private Optional<Edit> bashShebang(ScriptLocation location) {
        // Under `sh setup.sh`, the first line of the file does not choose the shell.
        if (location.kind() != ScriptKind.EXECUTABLE
                || !isScriptFile(location.script())
                || location.script().start() > 0) {
            return Optional.empty();
        }
        SourceFile file = location.script().file();
        return file.text().startsWith("#!")
                ? PlainShell.replaceWithBash(new Span(file, 0, file.line(1).length()))
                : Optional.of(Edit.before(file.whole(), "#!/bin/bash" + file.lineEnd()));
    }

    private static Edit belowShebang(SourceFile file, String line) {
        int offset = file.text().startsWith("#!") ? file.text().indexOf('\n') + 1 : 0;
        return new Edit(new Span(file, offset, offset), line + file.lineEnd());
    }

    private boolean isScriptFile(Span span) {
        return scriptFiles.contains(span.file());
    }
}
