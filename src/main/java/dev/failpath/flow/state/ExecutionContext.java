package dev.failpath.flow.state;

import dev.failpath.flow.trace.ScriptKind;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.shell.Dialect;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a command inherits from the constructs around it.
 *
 * @param input the standard input, if the script supplies it
 * @param round a label for the rounds of the enclosing loops, such as {@code .0.1}, which keeps the holes of different
 *     rounds apart
 * @param calls the calls of functions and scripts that lead here
 */
public record ExecutionContext(
        Script script, Set<Mark> marks, @Nullable Text input, String round, List<Span> calls) {
    public static final int DEEPEST_CALL = 32;

    public enum Mark {
        /** {@code set -e} is suspended. */
        CONDITION,
        /** The command runs because the path's failure was noticed. */
        HANDLER,
        /** A pipe, a substitution or a file takes the output. */
        OUTPUT_CAPTURED,
        /** The command's status is dropped, because a later stage of its pipeline supplies the status. */
        PIPED,
        /** The command's error messages are thrown away. */
        QUIET,
        /** The command is in a loop that repeats the same work: {@code while}, {@code until}, or {@code for} over numbers. */
        REPEATED,
        /** The command lies in a branch that a test with an open result has chosen. */
        CONDITIONAL,
        SWITCHED_USER,
        /** {@code nohup} or the like shields the command from a terminal that closes. */
        SHIELDED,
        /** A shell reads its script from the standard input, so the command cannot reach a terminal through that. */
        SCRIPT_ON_INPUT,
        /** The standard output goes elsewhere than the step's. */
        OUTPUT_DIVERTED,
        ERRORS_DIVERTED,
        SUBSTITUTION,
        BACKGROUND,
        TRAP,
        TIME_LIMIT
    }

    /**
     * The script that is running.
     *
     * @param identity as in {@link ScriptLocation#script()}
     * @param machine the remote machine that {@code ssh} or the like took the script to, or else empty
     * @param depth how many of the calls were made before this shell started
     */
    public record Script(
            Dialect dialect, Span identity, List<Span> callers, String machine, int depth, ScriptKind kind) {}

    public static ExecutionContext outermost(Span identity) {
        return new ExecutionContext(
                new Script(Dialect.DASH, identity, List.of(), "", 0, ScriptKind.COMMAND),
                Set.of(),
                null,
                "",
                List.of());
    }

    public Dialect dialect() {
        return script.dialect();
    }

    public String machine() {
        return script.machine();
    }

    public ScriptLocation locationOf(Span span) {
        return new ScriptLocation(span, script.identity(), script.callers(), script.kind());
    }

    public boolean tooDeep() {
        return calls.size() >= DEEPEST_CALL;
    }

    public boolean inLoop() {
        return !round.isEmpty();
    }

    public boolean inFunction() {
        return calls.size() > script.depth();
    }

    public boolean has(Mark mark) {
        return marks.contains(mark);
    }

    public ExecutionContext with(Mark mark) {
        return with(mark, true);
    }

    public ExecutionContext with(Mark mark, boolean on) {
        return has(mark) == on
                ? this
                : new ExecutionContext(script, EnumSets.with(marks, mark, on), input, round, calls);
    }

    /** Adds the mark if the condition holds, and otherwise leaves it as it is. */
    public ExecutionContext withIf(Mark mark, boolean condition) {
        return condition ? with(mark) : this;
    }

    public ExecutionContext reading(@Nullable Text text) {
        return new ExecutionContext(script, marks, text, round, calls);
    }

    public ExecutionContext inRound(int number) {
        return new ExecutionContext(script, marks, input, round + "." + number, calls);
    }

    public ExecutionContext calling(Span call) {
        return new ExecutionContext(script, marks, input, round, plus(calls, call));
    }

    /**
     * Returns the context of a new shell. A condition around the call does not suspend {@code set -e} in that shell.
     */
    public ExecutionContext inShell(Dialect dialect, String machine, Span call) {
        return in(new Script(
                        dialect,
                        script.identity(),
                        script.callers(),
                        machine,
                        calls.size() + 1,
                        calls.isEmpty() ? ScriptKind.COMMAND : ScriptKind.NESTED))
                .with(Mark.CONDITION, false)
                .calling(call);
    }

    public ExecutionContext inFile(Span identity, Span call, ScriptKind kind) {
        return in(new Script(
                script.dialect(), identity, plus(script.callers(), call), script.machine(), script.depth(), kind));
    }

    /** Returns the context of the file that the step itself names, and that no command calls. */
    public ExecutionContext ofFile(Span identity, ScriptKind kind) {
        return in(new Script(script.dialect(), identity, script.callers(), script.machine(), script.depth(), kind));
    }

    /** Returns the context of a sourced file or {@code eval}, which counts as a call but not as a function. */
    public ExecutionContext sourcing(Span call, ScriptKind kind) {
        return in(new Script(
                        script.dialect(),
                        script.identity(),
                        script.callers(),
                        script.machine(),
                        script.depth() + 1,
                        kind))
                .calling(call);
    }

    private ExecutionContext in(Script other) {
        return new ExecutionContext(other, marks, input, round, calls);
    }

    private static List<Span> plus(List<Span> spans, Span last) {
        List<Span> longer = new ArrayList<>(spans);
        longer.add(last);
        return longer;
    }
}
