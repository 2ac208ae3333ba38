package dev.failpath.rule.script;

import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.BlockEdits;
import dev.failpath.hcl.Expr;
import dev.failpath.rule.Fix;
import dev.failpath.source.Edit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.terraform.config.Provisioner;
import dev.failpath.terraform.provision.AnalysedStep;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fixes at the top of a script, wherever that is written. */
final class ScriptFixes {

    private static final Pattern PLAIN_SHELL = Pattern.compile("(#! ?)?(/usr)?/bin/(env )?sh\\b|^sh$");

    private final Provisioner provisioner;

    /** The files that are a script from their start. One that only holds a command, as a YAML file may, is not. */
    private final Set<SourceFile> scriptFiles;

    ScriptFixes(AnalysedStep step) {
        this.provisioner = step.provisioner();
        this.scriptFiles = step.trace().scripts().stream()
                .map(script -> script.text().origin())
                .filter(origin -> origin.start() == 0)
                .map(Span::file)
                .collect(Collectors.toSet());
    }

    /** Puts a line at the top of the script that runs the command. A sourced file would pass its options on, so it gets none. */
    Optional<Edit> atTopOfScript(ScriptLocation command, String line) {
        if (command.kind() == ScriptKind.NESTED || command.kind() == ScriptKind.SOURCED) {
            return Optional.empty();
        }
        if (command.callers().isEmpty() && argumentHolding(command.span()).isPresent()) {
            return argumentHolding(command.span()).flatMap(argument -> atTop(argument.value(), line));
        }
        Span script =
                command.kind() == ScriptKind.COMMAND ? command.span().file().whole() : command.script();
        return isScriptFile(script) && script.start() == 0
                ? Optional.of(belowShebang(script.file(), line))
                : Optional.empty();
    }

    /** Whether the text is the script's own, and not that of a local or a variable, which may have other uses. */
    boolean isInScript(Span text) {
        return isScriptFile(text) || argumentHolding(text).isPresent();
    }

    Optional<Fix> runUnderBash(ScriptLocation place) {
        return bashEdit(place)
                .map(edit -> new Fix(
                        "run the script under bash",
                        "the machine needs bash, what dash refuses or skips today then runs, and `echo` no longer expands `\\n`",
                        List.of(edit)));
    }

    private Optional<Edit> bashEdit(ScriptLocation place) {
        Attribute command = provisioner.argument("command");
        Attribute interpreter = provisioner.argument("interpreter");
        Attribute inline = provisioner.argument("inline");
        if (command != null && place.kind() == ScriptKind.COMMAND) {
            return interpreter == null
                    ? BlockEdits.addBefore(command, "interpreter", "[\"bash\", \"-c\"]")
                    : firstItemOf(interpreter.value())
                            .filter(ScriptFixes::namesPlainShell)
                            .map(shell -> new Edit(shell.span(), "\"bash\""));
        }
        // Under `sh setup.sh`, the first line of the file decides nothing.
        if (place.kind() != ScriptKind.EXECUTABLE) {
            return Optional.empty();
        }
        if (inline != null && place.callers().isEmpty()) {
            return firstItemOf(inline.value())
                    .flatMap(first -> first.span().text().contains("#!")
                            ? toBash(first.span())
                            : Optional.of(BlockEdits.addItemBefore(first, "#!/bin/bash")));
        }
        SourceFile file = place.script().file();
        if (!isScriptFile(place.script()) || place.script().start() > 0) {
            return Optional.empty();
        }
        return file.text().startsWith("#!")
                ? toBash(new Span(file, 0, file.line(1).length()))
                : Optional.of(Edit.before(file.whole(), "#!/bin/bash" + file.lineEnd()));
    }

    private static boolean namesPlainShell(Expr word) {
        return word instanceof Expr.StringLiteral name
                && PLAIN_SHELL.matcher(name.text().chars()).matches();
    }

    private static Optional<Edit> toBash(Span shebang) {
        Matcher shell = PLAIN_SHELL.matcher(shebang.text());
        return shell.find()
                ? Optional.of(
                        Edit.before(new Span(shebang.file(), shebang.start() + shell.end() - 2, shebang.end()), "ba"))
                : Optional.empty();
    }

    /** The line needs no escaping. */
    private static Optional<Edit> atTop(Expr script, String line) {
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

    private static Edit belowShebang(SourceFile file, String line) {
        int place = file.text().startsWith("#!") ? file.text().indexOf('\n') + 1 : 0;
        return new Edit(new Span(file, place, place), line + file.lineEnd());
    }

    private static Optional<Expr> firstItemOf(Expr value) {
        return value instanceof Expr.Tuple list ? list.items().stream().findFirst() : Optional.empty();
    }

    private Optional<Attribute> argumentHolding(Span command) {
        return Stream.of("command", "inline")
                .flatMap(name -> Stream.ofNullable(provisioner.argument(name)))
                .filter(argument -> argument.span().holds(command))
                .findFirst();
    }

    private boolean isScriptFile(Span span) {
        return scriptFiles.contains(span.file());
    }
}
