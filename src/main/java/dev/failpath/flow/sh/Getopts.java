package dev.failpath.flow.sh;

import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.InternalVariable;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.ShellVariables;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the {@code getopts} builtin, so that a script follows the options that it is given. */
final class Getopts {
    private static final String INDEX = "OPTIND";

    private Getopts() {}

    /** Returns the path after reading one option, or null if the next argument is not known well enough. */
    static @Nullable PathState next(List<Text> operands, PathState state, Span at) {
        if (operands.size() < 2 || !operands.get(0).isKnown()) {
            return null;
        }
        ShellVariables variables = state.variables();
        List<Text> words = operands.size() > 2 ? operands.subList(2, operands.size()) : variables.arguments();
        int index = numberIn(variables.get(INDEX));
        int offset = numberIn(variables.get(InternalVariable.GETOPTS_OFFSET));
        String word = index <= words.size() ? words.get(index - 1).chars() : "";
        if (word.indexOf(Text.HOLE) == 0 || word.indexOf(Text.HOLE) == offset) {
            return null;
        }
        if (!word.startsWith("-") || offset >= word.length() || word.equals("--")) {
            return state.with(moved(variables, word.equals("--") ? index + 1 : index, 1, at))
                    .with(ExitStatus.of(false));
        }
        String letters = operands.get(0).chars();
        char letter = word.charAt(offset);
        boolean isLast = offset + 1 == word.length();
        variables = variables.with(
                operands.get(1).chars(), Text.of(letters.indexOf(letter) < 0 ? "?" : String.valueOf(letter), at));
        if (!letters.contains(letter + ":")) {
            variables = moved(variables, isLast ? index + 1 : index, isLast ? 1 : offset + 1, at);
        } else {
            Text value = !isLast
                    ? words.get(index - 1).from(offset + 1)
                    : index < words.size() ? words.get(index) : Text.of("", at);
            variables = moved(variables.with("OPTARG", value), index + (isLast ? 2 : 1), 1, at);
        }
        return state.with(variables).with(ExitStatus.OK);
    }

    private static ShellVariables moved(ShellVariables variables, int index, int offset, Span at) {
        return variables
                .with(INDEX, Text.of(String.valueOf(index), at))
                .with(InternalVariable.GETOPTS_OFFSET, Text.of(String.valueOf(offset), at));
    }

    private static int numberIn(@Nullable List<Text> value) {
        return value != null && !value.isEmpty() && value.get(0).chars().matches("[1-9]\\d{0,5}")
                ? Integer.parseInt(value.get(0).chars())
                : 1;
    }
}
