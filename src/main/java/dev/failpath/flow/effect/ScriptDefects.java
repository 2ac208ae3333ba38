package dev.failpath.flow.effect;

import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.ShellProcess;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.secret.Secrets;
import dev.failpath.shell.Dialect;
import dev.failpath.shell.Node;
import dev.failpath.shell.Nodes;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;

/** Notes what makes a script fail on any machine: its first line, its syntax or its last line. */
public record ScriptDefects(ScriptPass pass, ExecutionContext context) {
    /** Linux hands all that follows the program in a {@code #!} line to that program as one argument. macOS splits it. */
    public void noteShebang(Text script, PathState state) {
        if (!script.chars().startsWith("#!")
                || pass.launch().splitsShebang()
                || !pass.recorder().takesHazards(state)) {
            return;
        }
        Text line = script.split("\n").get(0).stripTrailing();
        List<String> words = List.of(line.chars().substring(2).strip().split("[ \\t]+"));
        boolean isEnv = words.get(0).endsWith("/env");
        if (words.size() < 3
                || !line.isKnown()
                || words.get(1).matches("-v?S.*")
                || !(isEnv || Dialect.ofProgram(words.get(0)) != null)) {
            return;
        }
        List<Text> shebang = Dialect.shebangOf(script);
        boolean isShell = !shebang.isEmpty() && Dialect.ofProgram(shebang.get(0).chars()) != null;
        note(
                line.span(),
                "Linux passes all that follows the program in a `#!` line as one argument, so this script does not start",
                isShell
                        ? "Leave only the shell in the first line, and give the options to `set` in the next."
                        : "Put `-S` after `env`, which makes it split the line.",
                pass.launch().hasTerminal() || !context.machine().isEmpty());
    }

    /** A script that is put together at run time may parse once its holes are filled, so only written ones count. */
    public void noteSyntaxError(Text script, PathState state) {
        boolean isWritten = context.script().kind() != ScriptKind.NESTED || script.isKnown();
        // An unknown may also stand for the arms of a `case`, which no single word can.
        if (isWritten
                && pass.recorder().takesHazards(state)
                && pass.mistakeIn(withoutHoles(script)).isPresent()) {
            pass.mistakeIn(script)
                    .ifPresent(mistake -> note(
                            mistake.span(),
                            "The shell refuses this script: "
                                    + Secrets.BUILT_IN.scrub(mistake.message(), mistake.span()),
                            "Correct it. `bash -n FILE` checks a script without running it.",
                            true));
        }
    }

    /** Dash parses the text in backticks with the command around it. Bash parses it when it runs it, and then goes on. */
    public void noteInvalidBackticks(Text script, Node tree, PathState state) {
        if (context.dialect() != Dialect.DASH
                || !script.chars().contains("`")
                || !pass.recorder().takesHazards(state)) {
            return;
        }
        Nodes.visit(tree, node -> {
            if (node instanceof Node.Invalid invalid && invalid.isKnown()) {
                Span at = invalid.mistake().span();
                note(
                        at,
                        "Dash refuses this script, because the text in these backticks is no valid command",
                        "Correct the command. If the backticks are meant as text, put a backslash before each.",
                        true);
            }
        });
    }

    private static Text withoutHoles(Text script) {
        return Text.concat(script.pieces().stream().filter(Text::isKnown).toList(), script.span());
    }

    /** Notes a script that ends in {@code [ ... ] && work}: if there is no such work, its status is the test's. */
    public List<PathState> notingClosingTest(List<PathState> ends, Call call) {
        for (PathState end : ends) {
            Span last = end.status().source();
            if (pass.recorder().takesHazards(end)
                    && end.fallsThrough()
                    && end.status().failed()
                    && last != null
                    && pass.recorder().isOptionalTest(last)
                    && !call.context().has(Mark.CONDITION)) {
                note(
                        last,
                        "If this test is false, the script ends with its status, and so fails after a good run",
                        "Write the line as `if ...; then ...; fi`.",
                        ends.stream()
                                .noneMatch(other -> other.failure() == null
                                        && !other.status().failed()));
            }
        }
        return ends;
    }

    /** Notes {@code yes | COMMAND} under {@code set -eo pipefail}: {@code yes} ends only by failing to write. */
    public void noteEndlessWriter(List<Node> stages, PathState state) {
        if (stages.size() > 1
                && state.process().has(ShellProcess.Option.PIPEFAIL)
                && state.process().has(ShellProcess.Option.ERREXIT)
                && !context.has(Mark.CONDITION)
                && !context.has(Mark.SUBSTITUTION)
                && stages.get(0) instanceof Node.Simple writer
                && !writer.words().isEmpty()
                && "yes".equals(writer.words().get(0).plain())
                && pass.recorder().takesHazards(state)) {
            note(
                    writer.span(),
                    "`yes` fails once its reader has ended, so under `pipefail` this line ends the script after a good run",
                    "Give the command its own option for a yes, or write `{ yes || true; } | COMMAND`.",
                    true);
        }
    }

    private void note(Span at, String message, String help, boolean isSure) {
        pass.recorder()
                .noteHazard(new Hazard.Defect(
                        context.locationOf(at), message, help, isSure && !context.has(Mark.CONDITIONAL)));
    }
}
