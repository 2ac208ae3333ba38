package dev.failpath.terraform.script;

import dev.failpath.cloudinit.BootScript;
import dev.failpath.cloudinit.UntypedText;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.host.PlainShell;
import dev.failpath.host.ScriptEditor;
import dev.failpath.source.Edit;
import dev.failpath.source.SourceFile;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Edits boot scripts where they are written: in a heredoc, a quoted string, a YAML file or a list. It goes by the source
 * around a script's characters, since the script may have come through any number of templates and encodings.
 *
 * @param files the contents of {@code write_files}
 */
record BootEditor(List<BootScript> scripts, List<Text> files) implements ScriptEditor {
    private static final Pattern YAML_ITEM = Pattern.compile("( *+)- +(- +|\\[ *)?[\"']?");
    private static final Pattern YAML_KEY = Pattern.compile("\\s*+\"?(run|boot)cmd\"?:\\s*+(#.*+\\s*+)?");
    private static final Pattern OPENS_LIST =
            Pattern.compile("\\b(run|boot)cmd\"?\\s*+[=:]\\s*+(concat\\(\\s*+)?\\[(\\s|(#|//).*+)*+\\z");

    /** How far before a first item its key is looked for. */
    private static final int KEY_DISTANCE = 400;

    private static final Pattern YAML_BLOCK_ITEM = Pattern.compile("( *+)- +[|>][-+]?\\s*");

    @Override
    public boolean holds(Span text) {
        return Stream.concat(scripts.stream().map(BootScript::text), files.stream())
                .anyMatch(script -> isWrittenIn(script, text));
    }

    /** A piece that is not as long as its source, such as decoded Base64, cannot be edited. */
    private static boolean isWrittenIn(Text script, Span text) {
        return script.pieces().stream()
                .anyMatch(piece -> piece.origin().file().equals(text.file())
                        && piece.origin().start() <= text.start()
                        && text.start() < piece.origin().end()
                        && piece.origin().length() == piece.length());
    }

    /** In {@code [mkdir, /a]}, text that is added to a word becomes a part of that word. */
    @Override
    public boolean accepts(Edit edit) {
        Span at = edit.span();
        return scripts.stream()
                .flatMap(script -> script.items().stream())
                .filter(BootScript.Item::isWordList)
                .flatMap(item -> item.line().pieces().stream())
                .map(Text::origin)
                .noneMatch(word -> word.contains(at));
    }

    @Override
    public Optional<Edit> addFirstLine(Span command, String line) {
        return scripts.stream()
                .filter(script -> isWrittenIn(script.text(), command))
                .findFirst()
                .flatMap(script -> script.items().isEmpty()
                        ? atTop(script.text(), line)
                        : beforeItem(script.items().get(0), line));
    }

    private static Optional<Edit> atTop(Text script, String line) {
        int lineEnd = script.chars().startsWith("#!") ? script.chars().indexOf('\n') : -1;
        Span end = lineEnd < 0 ? null : script.slice(lineEnd, lineEnd + 1).origin();
        if (end != null
                && !isWrittenAfter(end, script.slice(lineEnd - 1, lineEnd).origin())) {
            return Optional.empty();
        }
        if (end != null && end.text().equals("\\n")) {
            return Optional.of(Edit.after(end, line + "\\n"));
        }
        if (end != null && end.text().equals("\n")) {
            return Optional.of(Edit.after(
                    end,
                    indentOf(end.file().line(end.line())) + line + end.file().lineEnd()));
        }
        Span first = script.slice(lineEnd + 1, Math.min(script.length(), lineEnd + 2))
                .origin();
        if (first.length() != 1) {
            return Optional.empty();
        }
        if (first.linePrefix().isBlank()) {
            return Optional.of(Edit.before(first, line + first.file().lineEnd() + first.linePrefix()));
        }
        // In `"${local.tool} install"`, the first character belongs to a string that has other uses.
        Span last = script.slice(script.length() - 1, script.length()).origin();
        return first.linePrefix().endsWith("\"") && last.file().equals(first.file()) && last.line() == first.line()
                ? Optional.of(Edit.before(first, line + "; "))
                : Optional.empty();
    }

    /** A line end that is written elsewhere, such as the separator of {@code join}, also ends other lines. */
    private static boolean isWrittenAfter(Span lineEnd, Span character) {
        return lineEnd.file().equals(character.file())
                && character.end() <= lineEnd.start()
                && lineEnd.file()
                        .text()
                        .substring(character.end(), lineEnd.start())
                        .matches("(\r|\\\\r)?");
    }

    /**
     * Adds an item only directly below the key. Elsewhere the list may be another one, as in {@code join(" ", ["make",
     * "install"])}, or the item may be under a template's {@code if}.
     */
    private static Optional<Edit> beforeItem(BootScript.Item item, String line) {
        Span start = item.line().slice(0, Math.min(1, item.line().length())).origin();
        SourceFile file = start.file();
        String prefix = start.linePrefix();
        int number = prefix.isBlank() ? Math.max(1, start.line() - 1) : start.line();
        Matcher yaml = prefix.isBlank() ? YAML_BLOCK_ITEM.matcher(file.line(number)) : YAML_ITEM.matcher(prefix);
        if (yaml.matches()) {
            return followsKey(file, number)
                    ? Optional.of(Edit.before(file.lineSpan(number), yaml.group(1) + "- " + line + file.lineEnd()))
                    : Optional.empty();
        }
        // An item of a list in brackets, in HCL or in YAML: `"a"`, or `["a", "b"]` for a list of words.
        String opening = item.isWordList() ? "[\"" : "\"";
        if (!prefix.endsWith(opening)) {
            return Optional.empty();
        }
        String before = prefix.substring(0, prefix.length() - opening.length());
        int offset = start.start() - opening.length();
        return OPENS_LIST
                        .matcher(file.text())
                        .region(Math.max(0, offset - KEY_DISTANCE), offset)
                        .find()
                ? Optional.of(Edit.before(
                        new Span(file, offset, start.start()),
                        "\"" + line + "\"," + (before.isBlank() ? file.lineEnd() + before : " ")))
                : Optional.empty();
    }

    private static boolean followsKey(SourceFile file, int number) {
        int above = number - 1;
        while (above > 1
                && (file.line(above).isBlank() || file.line(above).strip().startsWith("#"))) {
            above--;
        }
        return above >= 1 && YAML_KEY.matcher(file.line(above)).matches();
    }

    private static String indentOf(String line) {
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    @Override
    public boolean choosesShellAt(ScriptLocation location) {
        return location.callers().isEmpty() && holds(location.span());
    }

    @Override
    public Optional<Edit> switchToBash() {
        return scripts.size() != 1 || !scripts.get(0).items().isEmpty()
                ? Optional.empty()
                : Optional.of(UntypedText.firstLineOf(scripts.get(0).text()))
                        .filter(first -> first.text().startsWith("#!"))
                        .flatMap(PlainShell::replaceWithBash);
    }

    @Override
    public Optional<String> bashAdvice() {
        return Optional.of(
                scripts.stream().anyMatch(script -> !script.items().isEmpty())
                        ? "Every item of `runcmd` and `bootcmd` runs under /bin/sh, whatever its `#!` line. Move the commands to a script under `write_files` that starts with `#!/bin/bash`."
                        : scripts.stream()
                                        .allMatch(
                                                script -> script.text().chars().startsWith("#!"))
                                ? "Start the script with `#!/bin/bash`."
                                : "Put the commands in a script that starts with `#!/bin/bash`.");
    }
}
