package dev.failpath.flow;

import dev.failpath.shell.Dialect;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a command inherits from the constructs around it.
 *
 * @param inCondition {@code set -e} is suspended
 * @param inHandler the command runs because the path's failure was noticed
 * @param listening a pipe, a substitution or a file takes the output
 * @param input the standard input, if the script supplies it
 * @param round tells the rounds of the enclosing loops apart
 * @param calls the calls of functions and scripts that lead here
 */
record Context(
        Script script,
        boolean inCondition,
        boolean inHandler,
        boolean listening,
        @Nullable Text input,
        String round,
        List<Span> calls) {
    private static final int DEEPEST_CALL = 32;

    /**
     * The script that is running.
     *
     * @param identity as in {@link Invocation#script()}
     * @param host empty unless {@code ssh} or the like took the script elsewhere
     * @param depth how many of the calls were made before this shell started
     */
    record Script(Dialect dialect, Span identity, List<Span> callers, String host, int depth) {}

    static Context outermost(Span identity) {
        return new Context(
                new Script(Dialect.DASH, identity, List.of(), "", 0), false, false, false, null, "", List.of());
    }

    Dialect dialect() {
        return script.dialect();
    }

    String host() {
        return script.host();
    }

    boolean tooDeep() {
        return calls.size() >= DEEPEST_CALL;
    }

    boolean inFunction() {
        return calls.size() > script.depth();
    }

    Context asCondition() {
        return inCondition ? this : new Context(script, true, inHandler, listening, input, round, calls);
    }

    Context asHandler() {
        return new Context(script, inCondition, true, listening, input, round, calls);
    }

    Context listening(boolean on) {
        return new Context(script, inCondition, inHandler, on, input, round, calls);
    }

    Context reading(@Nullable Text text) {
        return new Context(script, inCondition, inHandler, listening, text, round, calls);
    }

    Context inRound(int number) {
        return new Context(script, inCondition, inHandler, listening, input, round + "." + number, calls);
    }

    Context calling(Span call) {
        return new Context(script, inCondition, inHandler, listening, input, round, plus(calls, call));
    }

    /** A new shell, which a condition around its call does not reach. */
    Context inShell(Dialect dialect, String host, Span call) {
        Script inner = new Script(dialect, script.identity(), script.callers(), host, calls.size() + 1);
        return new Context(inner, false, inHandler, listening, input, round, plus(calls, call));
    }

    Context inFile(Span identity, Span call) {
        Script inner =
                new Script(script.dialect(), identity, plus(script.callers(), call), script.host(), script.depth());
        return new Context(inner, inCondition, inHandler, listening, input, round, calls);
    }

    /** The file that the provisioner itself names, which no command calls. */
    Context ofFile(Span identity) {
        Script inner = new Script(script.dialect(), identity, script.callers(), script.host(), script.depth());
        return new Context(inner, inCondition, inHandler, listening, input, round, calls);
    }

    /** A sourced file counts as a call, but not as a function. */
    Context sourcing(Span call) {
        Script inner =
                new Script(script.dialect(), script.identity(), script.callers(), script.host(), script.depth() + 1);
        return new Context(inner, inCondition, inHandler, listening, input, round, plus(calls, call));
    }

    private static List<Span> plus(List<Span> spans, Span last) {
        List<Span> longer = new ArrayList<>(spans);
        longer.add(last);
        return longer;
    }
}
