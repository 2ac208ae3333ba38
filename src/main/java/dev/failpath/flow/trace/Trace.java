package dev.failpath.flow.trace;

import dev.failpath.shell.Bashism;
import dev.failpath.shell.Shell;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What a script does, and what follows when one of its commands fails.
 *
 * @param commands the commands that run when nothing fails, in order
 * @param failures one for each command that was made to fail, in order
 * @param httpErrors one for each command that was made to exit 0 with an error page for an answer
 * @param unboundedLoops the loops that go on for ever if what they wait for never comes
 * @param bashisms the bashisms in the scripts that run under {@code /bin/sh}
 * @param carriageReturns the first carriage return in each script that has CRLF line ends
 * @param hazards what a run without any failure meets
 * @param unread the parts that could not be followed
 * @param scripts the texts that a shell was given
 * @param environment the names of the variables that the step sets
 */
public record Trace(
        List<Invocation> commands,
        List<Failure> failures,
        List<Failure> httpErrors,
        List<UnboundedLoop> unboundedLoops,
        List<BashismUse> bashisms,
        List<ScriptLocation> carriageReturns,
        List<Hazard> hazards,
        List<Unread> unread,
        List<Script> scripts,
        Set<String> environment,
        StatusUses statusUses) {
    public record Script(Text text, Shell.Script syntax, ScriptLocation location) {
        public ScriptKind kind() {
            return location.kind();
        }

        /** Leaves out the syntax tree, which follows from the text. */
        @Override
        public int hashCode() {
            return text.hashCode();
        }
    }

    /**
     * A loop with no limit. With {@code forProcessToEnd}, it waits for another process to end, and so it mostly does
     * end.
     */
    public record UnboundedLoop(ScriptLocation loop, boolean forProcessToEnd) {}

    /** A bashism in a script that dash runs. */
    public record BashismUse(Bashism bashism, ScriptLocation location) {}

    public static Trace ofUnread(List<Unread> unread) {
        return new Trace(
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                unread,
                List.of(),
                Set.of(),
                StatusUses.NONE);
    }

    /** Returns the commands that the step is there for: those that matter, and that it waits for. */
    public List<Invocation> work() {
        return commands.stream()
                .filter(command ->
                        command.behaviour().matters() && !command.usage().background())
                .toList();
    }

    /** Returns the hazards of one kind, each once. */
    public <H extends Hazard> List<H> hazards(Class<H> kind) {
        return hazards.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .distinct()
                .toList();
    }

    /** Returns the commands that the script tries again after a failure. */
    public Set<Span> retriedCommands() {
        return failures.stream()
                .filter(Failure::retried)
                .map(failure -> failure.command().span())
                .collect(Collectors.toSet());
    }

    public Trace withFailures(List<Failure> others) {
        return new Trace(
                commands,
                others,
                httpErrors,
                unboundedLoops,
                bashisms,
                carriageReturns,
                hazards,
                unread,
                scripts,
                environment,
                statusUses);
    }

    /** Returns the trace without the hazards and unread parts that do not hold for some host. */
    public Trace without(Predicate<Hazard> hazard, Predicate<Unread> part) {
        return new Trace(
                commands,
                failures,
                httpErrors,
                unboundedLoops,
                bashisms,
                carriageReturns,
                hazards.stream().filter(hazard.negate()).toList(),
                unread.stream().filter(part.negate()).toList(),
                scripts,
                environment,
                statusUses);
    }

    public Trace withBashisms(Predicate<BashismUse> isKept) {
        return new Trace(
                commands,
                failures,
                httpErrors,
                unboundedLoops,
                bashisms.stream().filter(isKept).toList(),
                carriageReturns,
                hazards,
                unread,
                scripts,
                environment,
                statusUses);
    }

    public Trace withoutFailures() {
        return new Trace(
                commands,
                List.of(),
                List.of(),
                unboundedLoops,
                bashisms,
                carriageReturns,
                hazards,
                unread,
                scripts,
                environment,
                statusUses);
    }

    public static Trace concat(List<Trace> traces) {
        return traces.size() == 1
                ? traces.get(0)
                : new Trace(
                        all(traces, Trace::commands),
                        all(traces, Trace::failures),
                        all(traces, Trace::httpErrors),
                        all(traces, Trace::unboundedLoops),
                        all(traces, Trace::bashisms),
                        all(traces, Trace::carriageReturns),
                        all(traces, Trace::hazards),
                        all(traces, Trace::unread),
                        all(traces, Trace::scripts),
                        new HashSet<>(all(traces, Trace::environment)),
                        StatusUses.union(traces.stream().map(Trace::statusUses).toList()));
    }

    private static <T> List<T> all(List<Trace> traces, Function<Trace, Collection<T>> part) {
        List<T> all = new ArrayList<>();
        traces.forEach(trace -> all.addAll(part.apply(trace)));
        return all;
    }
}
