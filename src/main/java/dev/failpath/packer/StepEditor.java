package dev.failpath.packer;

import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.BlockEdits;
import dev.failpath.hcl.Body;
import dev.failpath.hcl.Expr;
import dev.failpath.host.HclScriptEditor;
import dev.failpath.host.PlainShell;
import dev.failpath.host.ScriptEditor;
import dev.failpath.source.Edit;
import dev.failpath.source.Span;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Edits the script in a step's {@code inline} or {@code command}, and its {@code inline_shebang}. */
record StepEditor(Step step) implements ScriptEditor {
    private static final Pattern STARTS_AS_WRITTEN = Pattern.compile("(\"|<<\\S++\\s++)(?![$%]\\{)");
    private static final Pattern GIVEN_TO_SH =
            Pattern.compile("(?<![\\w.])sh(?:[\\s\",]++-[abd-z]++)*+[\\s\",'\\\\]++\\{\\{\\s*+\\.(?:Path|Script)\\b");

    @Override
    public boolean holds(Span text) {
        return script().filter(argument -> argument.span().contains(text)).isPresent();
    }

    @Override
    public Optional<Edit> addFirstLine(Span command, String line) {
        return script().filter(argument -> holds(command) && !mayHideShebang(argument.value()))
                .flatMap(argument -> HclScriptEditor.atTop(argument.value(), line));
    }

    /** A computed first item may start with {@code #!}, and a line before it would change the shell. */
    private boolean mayHideShebang(Expr script) {
        return !step.isLocal()
                && body().value("inline_shebang") == null
                && HclScriptEditor.firstItemOf(script)
                        .filter(first ->
                                !STARTS_AS_WRITTEN.matcher(first.span().text()).lookingAt())
                        .isPresent();
    }

    @Override
    public boolean choosesShellAt(ScriptLocation location) {
        return location.callers().isEmpty() && script().isPresent();
    }

    @Override
    public Optional<Edit> switchToBash() {
        Expr shebang = body().value("inline_shebang");
        if (isGivenToSh()) {
            return Optional.empty();
        }
        if (shebang != null) {
            return shebang instanceof Expr.StringLiteral
                    ? PlainShell.replaceWithBash(shebang.span())
                    : Optional.empty();
        }
        Optional<Expr> item = shebangItem();
        return item.isPresent()
                ? PlainShell.replaceWithBash(item.get().span())
                : script().flatMap(argument -> BlockEdits.addBefore(argument, "inline_shebang", "\"/bin/bash -e\""));
    }

    @Override
    public Optional<String> bashAdvice() {
        if (isGivenToSh()) {
            return Optional.of("Run it under bash: write `bash` in place of `sh` in `execute_command`.");
        }
        return script().map(unused -> "Run it under bash, with `inline_shebang = \"/bin/bash -e\"`.");
    }

    /** Under <code>sh -eux {{.Path}}</code>, no {@code #!} line chooses the shell. */
    private boolean isGivenToSh() {
        Expr command = body().value("execute_command");
        return command != null && GIVEN_TO_SH.matcher(command.span().text()).find();
    }

    /** In {@code shell-local}, a first item that starts with {@code #!} is only a comment. */
    private Optional<Expr> shebangItem() {
        return script().filter(unused -> !step.isLocal())
                .flatMap(argument -> HclScriptEditor.firstItemOf(argument.value()))
                .filter(first -> first.span().text().startsWith("\"#!")
                        || (BlockEdits.isHeredoc(first)
                                && first.span()
                                        .text()
                                        .lines()
                                        .skip(1)
                                        .limit(1)
                                        .anyMatch(line -> line.strip().startsWith("#!"))));
    }

    private Optional<Attribute> script() {
        return Stream.of("inline", "command")
                .flatMap(name -> Stream.ofNullable(body().attribute(name)))
                .findFirst();
    }

    private Body body() {
        return step.block().body();
    }
}
