package dev.failpath.terraform.script;

import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.hcl.Expr;
import dev.failpath.host.HclScriptEditor;
import dev.failpath.host.PlainShell;
import dev.failpath.host.ScriptEditor;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.ProgramBlock;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Edits the script in a list such as {@code ["sh", "-c", SCRIPT]}, or in {@code stdin}.
 *
 * @param program the first word as it is written, if there is one
 */
record ProgramEditor(HclScriptEditor scripts, Optional<Expr> program) implements ScriptEditor {
    static ProgramEditor of(ProgramBlock block) {
        List<Expr> words = block.commandLine().stream()
                .flatMap(argument -> argument.value() instanceof Expr.Tuple list
                        ? list.items().stream()
                        : Stream.of(argument.value()))
                .toList();
        List<Expr> scripts = words.stream()
                .dropWhile(word -> !(word instanceof Expr.StringLiteral option
                        && option.text().chars().matches("-[a-z]*c[a-z]*")))
                .skip(1)
                .limit(1)
                .toList();
        if (scripts.isEmpty()) {
            scripts = Stream.ofNullable(block.arguments().value("stdin")).toList();
        }
        String argument = block.isExternal() ? "`program`" : "`command`";
        return new ProgramEditor(
                new HclScriptEditor(
                        scripts, "Run it under bash: put `\"bash\"` in place of `\"sh\"` in " + argument + "."),
                words.stream().findFirst());
    }

    @Override
    public boolean holds(Span text) {
        return scripts.holds(text);
    }

    @Override
    public Optional<Edit> addFirstLine(Span command, String line) {
        return scripts.addFirstLine(command, line);
    }

    /** The list also chooses the shell of a file that it names, as in {@code ["sh", "lookup.sh"]}. */
    @Override
    public boolean choosesShellAt(ScriptLocation location) {
        return location.callers().isEmpty()
                && (location.kind() == ScriptKind.COMMAND || location.kind() == ScriptKind.FILE);
    }

    @Override
    public Optional<Edit> switchToBash() {
        return program.filter(word -> word instanceof Expr.StringLiteral name
                        && PlainShell.isNamedBy(name.text().chars()))
                .map(shell -> new Edit(shell.span(), "\"bash\""));
    }

    @Override
    public Optional<String> bashAdvice() {
        return scripts.bashAdvice();
    }
}
