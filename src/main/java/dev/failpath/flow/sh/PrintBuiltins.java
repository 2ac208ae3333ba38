package dev.failpath.flow.sh;

import dev.failpath.flow.state.Budget;
import dev.failpath.shell.Escapes;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Computes what {@code echo} and {@code printf} print. Widths and number formats are ignored. */
final class PrintBuiltins {
    private static final Pattern CONVERSION = Pattern.compile("%[-+ #0-9.]*([a-zA-Z%])");

    private PrintBuiltins() {}

    static Text echo(List<Text> arguments, Span at) {
        String flags = !arguments.isEmpty()
                        && arguments.get(0).chars().startsWith("-")
                        && arguments.get(0).chars().matches("-[neE]+")
                ? arguments.get(0).chars()
                : "";
        Text line = Text.join(arguments.subList(flags.isEmpty() ? 0 : 1, arguments.size()), Text.of(" ", at));
        Text decoded = flags.contains("e") ? Escapes.decode(line) : line;
        return flags.contains("n") ? decoded : decoded.plus(Text.of("\n", at));
    }

    /** As in a shell, {@code printf} reuses its format until the values run out. */
    static Text printf(List<Text> arguments, Span at, Budget budget) {
        List<Text> out = new ArrayList<>();
        int next = 1;
        for (int used = 0; used < next && next <= arguments.size() && (used == 0 || next < arguments.size()); ) {
            used = next;
            budget.spend(arguments.get(0).weight());
            Text format = Escapes.decode(arguments.get(0));
            Matcher conversion = CONVERSION.matcher(format.chars());
            int copied = 0;
            while (conversion.find()) {
                boolean percent = conversion.group(1).equals("%");
                out.add(format.slice(copied, conversion.start() + (percent ? 1 : 0)));
                if (!percent && next < arguments.size()) {
                    out.add(arguments.get(next++));
                }
                copied = conversion.end();
            }
            out.add(format.from(copied));
        }
        return Text.concat(out, at);
    }
}
