package dev.failpath.flow.sh;

import dev.failpath.command.Conventions;
import dev.failpath.command.Delegation;
import dev.failpath.flow.effect.FileLookup;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.PathState;
import dev.failpath.shell.Dialect;
import dev.failpath.source.Text;
import java.util.List;

/** Runs the command line of a step: an interpreter, with the step's command as its last argument. */
record InterpreterCommand(Interpreter interpreter) {
    List<PathState> run(Call call, PathState state) {
        List<Text> words = unwrapped(call.words());
        Text program = words.get(0);
        if (program.chars().endsWith(".exe") && Dialect.ofProgram(program.chars()) != null) {
            return interpreter.launcher().start(words.subList(1, words.size()), call.of(words), state);
        }
        // Under `["sudo"]` the command is itself the program.
        boolean isFollowed = words.size() == 1
                || interpreter.pass().describe(words, null).runs() != null
                || isScript(program, call, state);
        return isFollowed
                ? new ExternalCommands(interpreter).run(call, state)
                : interpreter.launcher().notShell(program, call.of(words), state);
    }

    /** The command line inside any wrappers: {@code zsh -c ...} for {@code sudo env A=1 zsh -c ...}. */
    private List<Text> unwrapped(List<Text> words) {
        if (interpreter.pass().describe(words, null).runs() instanceof Delegation.Wraps wraps) {
            List<Text> inner = wraps.command().stream()
                    .dropWhile(word -> word.chars().matches("(?s)\\w+=.*"))
                    .toList();
            return inner.isEmpty() || inner.size() >= words.size() ? words : unwrapped(inner);
        }
        return words;
    }

    /** Whether the program is a script, as in {@code interpreter = ["./run.sh"]}, and so is read or reported as one. */
    private boolean isScript(Text program, Call call, PathState state) {
        if (interpreter.pass().table().isDeclared(program.chars())) {
            return true;
        }
        if (!program.chars().contains("/")) {
            return false;
        }
        Text contents = new FileLookup(interpreter.pass()).open(program, call, state);
        return Conventions.isNamedAsScript(program.chars())
                || (contents != null && contents.chars().startsWith("#!"));
    }
}
