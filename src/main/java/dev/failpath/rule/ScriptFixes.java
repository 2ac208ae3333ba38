package dev.failpath.rule;

import dev.failpath.flow.Place;
import dev.failpath.hcl.Attribute;
import dev.failpath.hcl.Expr;
import dev.failpath.source.Edit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.terraform.Engine;
import dev.failpath.terraform.Provisioner;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fixes at the top of a script, wherever that is written. */
final class ScriptFixes {
    private static final Pattern TURNS_ERREXIT_OFF = Pattern.compile("set +\\+[a-z]*e");

    private static final Pattern PLAIN_SHELL = Pattern.compile("(#! ?)?(/usr)?/bin/(env )?sh\\b|^sh$");

    private ScriptFixes() {}

    static Optional<Fix> stopOnErrors(Provisioner provisioner, Span command) {
        Optional<Attribute> argument = argumentHolding(provisioner, command);
        boolean inFile = isScriptFile(command);
        String script =
                inFile ? command.file().text() : provisioner.block().span().text();
        // A script that looks at statuses itself would be cut short before it gets to.
        if (script.contains("$?")
                || script.contains("${?")
                || script.contains("PIPESTATUS")
                || (script.contains(" +") && TURNS_ERREXIT_OFF.matcher(script).find())) {
            return Optional.empty();
        }
        return (inFile
                        ? Optional.of(belowShebang(command.file(), "set -e"))
                        : argument.flatMap(found -> atTop(found.value(), "set -e")))
                .map(edit -> new Fix("start the script with `set -e`", Fix.CHANGES_FAILURE, List.of(edit)));
    }

    static Optional<Fix> runUnderBash(Provisioner provisioner, Place place) {
        return bashEdit(provisioner, place)
                .map(edit -> new Fix(
                        "run it under bash",
                        "the machine needs bash, and the script does other things under it",
                        List.of(edit)));
    }

    private static Optional<Edit> bashEdit(Provisioner provisioner, Place place) {
        Attribute command = provisioner.argument("command");
        Attribute interpreter = provisioner.argument("interpreter");
        Attribute inline = provisioner.argument("inline");
        if (command != null && place.callers().isEmpty()) {
            return interpreter == null
                    ? BlockEdits.addBefore(command, "interpreter", "[\"bash\", \"-c\"]")
                    : firstItemOf(interpreter.value())
                            .filter(ScriptFixes::namesPlainShell)
                            .map(shell -> new Edit(shell.span(), "\"bash\""));
        }
        if (inline != null && place.callers().isEmpty()) {
            return firstItemOf(inline.value())
                    .flatMap(first -> first.span().text().contains("#!")
                            ? toBash(first.span())
                            : Optional.of(BlockEdits.addItemBefore(first, "#!/bin/bash")));
        }
        SourceFile file = place.script().file();
        if (!isScriptFile(place.script())) {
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

    private static Optional<Attribute> argumentHolding(Provisioner provisioner, Span command) {
        return Stream.of("command", "inline")
                .flatMap(name -> Stream.ofNullable(provisioner.argument(name)))
                .filter(argument -> argument.span().holds(command))
                .findFirst();
    }

    private static boolean isScriptFile(Span span) {
        return !Engine.isConfiguration(span.file().path())
                && !Engine.isVariableFile(span.file().path());
    }
}
