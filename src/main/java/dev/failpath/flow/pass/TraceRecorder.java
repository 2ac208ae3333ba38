package dev.failpath.flow.pass;

import org.jspecify.annotations.Nullable;
import dev.failpath.flow.intent.BackgroundJobs;
import dev.failpath.flow.intent.LoopBounds;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.ExitStatus;
import dev.failpath.flow.state.InjectedFailure;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.flow.trace.StatusUses;
import dev.failpath.flow.trace.Trace;
import dev.failpath.flow.trace.Unread;
import dev.failpath.shell.Dialect;
import dev.failpath.shell.Shell;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Collects what the paths of one pass meet, and builds the pass's {@link Trace} and rerun conflicts from it. */
public final class TraceRecorder {
    private final FailureInjector injector;
    private final Set<String> environment;
    private final LoopBounds loopBounds = new LoopBounds();
    private final Map<CommandAt, Invocation> commands = new LinkedHashMap<>();
    private final Map<Text, Trace.Script> scripts = new LinkedHashMap<>();
    private final Map<Span, Unread> unread = new LinkedHashMap<>();
    private final Set<Trace.BashismUse> bashisms = new LinkedHashSet<>();
    private final Set<ScriptLocation> carriageReturns = new LinkedHashSet<>();
    private final Set<Span> observed = new HashSet<>();
    private final Set<Span> guarded = new HashSet<>();
    private final Set<Span> unprepared = new HashSet<>();
    private final Set<MachineObject> probed = new HashSet<>();
    private final Set<Hazard> hazards = new LinkedHashSet<>();
    private final Set<HazardAt> hazardPlaces = new HashSet<>();
    private final BackgroundJobs jobs = new BackgroundJobs();
    private final Set<Span> optionalTests = new HashSet<>();
    private boolean passesHarmlessFailure;
    private int workCount;

    /** One span may run several programs, as {@code "$@"} does in a function, so the label is part of the key. */
    private record CommandAt(Span span, String label) {}

    /** A loop meets one hazard with other operands in every round, and the first stands for them all. */
    private record HazardAt(Span span, Class<?> kind, @Nullable Span detail) {}

    TraceRecorder(FailureInjector injector, Set<String> environment) {
        this.injector = injector;
        this.environment = environment;
    }

    public LoopBounds loopBounds() {
        return loopBounds;
    }

    /** Notes a command that runs on a success path. */
    public void noteCommand(Invocation command) {
        workCount += command.behaviour().matters() ? 1 : 0;
        commands.putIfAbsent(new CommandAt(command.span(), command.behaviour().label()), command);
    }

    /** Whether hazards are noted on this path. Only the rules read them, and they use the pass with every failure. */
    public boolean takesHazards(PathState state) {
        return state.failure() == null && injector.injectsEveryFailure();
    }

    public void noteHazard(Hazard hazard) {
        // In `/bin/sh a.sh`, one command runs two files.
 Span detail = hazard instanceof Hazard.FileRun run ? run.written().origin() : null;
 if (hazardPlaces.add(new HazardAt(hazard.location().span(), hazard.getClass(), detail))) {
            hazards.add(hazard);
        }
    }

    public BackgroundJobs jobs() {
        return jobs;
    }

    /** Notes a test that only decides whether some work is done, as in {@code [ -n "$x" ] && deploy}. */
    public void noteOptionalTest(Span test) {
        optionalTests.add(test);
    }

    public boolean isOptionalTest(Span test) {
        return optionalTests.contains(test);
    }

    public void noteUnread(Unread part) {
        unread.putIfAbsent(part.at(), part);
    }

    /** Notes a script that runs, with the bashisms and CRLF line ends that its shell will misread. */
    void noteScript(Text script, Shell.Script syntax, ExecutionContext context) {
        scripts.putIfAbsent(script, new Trace.Script(script, syntax, context.locationOf(script.spanOf(0, 0))));
        if (context.dialect() == Dialect.DASH) {
            syntax.bashisms()
                    .forEach(
                            bashism -> bashisms.add(new Trace.BashismUse(bashism, context.locationOf(bashism.span()))));
        }
        int at = script.chars().indexOf(script.chars().contains("\n") ? "\r\n" : "\r");
        // A carriage return that is written as an escape is there on purpose.
        if (at >= 0 && script.spanOf(at, at + 1).text().equals("\r")) {
            carriageReturns.add(context.locationOf(script.spanOf(at, at + 1)));
        }
    }

    /** Notes that a condition, {@code $?} or a trap reads the path's status. See {@link StatusUses#observed}. */
    public void noteStatusRead(PathState state) {
        PathFailure failure = state.failure();
        if (failure != null
                && (state.status().ofFailure()
                        || state.status().stages().stream().anyMatch(ExitStatus::ofFailure))) {
            observed.add(failure.injected().command.span());
        }
    }

    /** See {@link StatusUses#guarded}. */
    public void noteGuarded(Span command) {
        guarded.add(command);
    }

    /** Notes that the script tests for the object, or searches it. */
    public void noteProbed(MachineObject object) {
        probed.add(object);
    }

    /** Notes a change that cannot be repeated, to an object of which nothing is known. See {@link StatusUses#unprepared}. */
    public void noteUnrepeatable(Span command, MachineObject object) {
        if (!probed.contains(object)) {
            unprepared.add(command);
        }
    }

    /** See {@link StatusUses#passesHarmlessFailure}. */
    public void noteHarmlessFailure() {
        passesHarmlessFailure = true;
    }

    /** Returns how often the success paths have run a command that matters. */
    public int workCount() {
        return workCount;
    }

    int commandCount() {
        return commands.size();
    }

    boolean hasAllCommandsOf(TraceRecorder other) {
        return commands.keySet().containsAll(other.commands.keySet());
    }

    /** Whether a command or an unread part was recorded at exactly this span. */
    boolean mentions(Span span) {
        return unread.containsKey(span)
                || hazardPlaces.stream().anyMatch(hazard -> hazard.span().equals(span))
                || commands.keySet().stream().anyMatch(command -> command.span().equals(span));
    }

    public Trace trace() {
        injector.markRetries();
        Set<Span> uncheckedCalls = new HashSet<>();
        failures(InjectedFailure.Kind.SCRIPT_FAILS).stream()
                .filter(failure -> !failure.alwaysFailsScript())
                .forEach(failure -> uncheckedCalls.add(failure.command().span()));
        return new Trace(
                List.copyOf(commands.values()),
                failures(InjectedFailure.Kind.FAILS),
                failures(InjectedFailure.Kind.HTTP_ERROR),
                loopBounds.endless(),
                List.copyOf(bashisms),
                List.copyOf(carriageReturns),
                Stream.concat(hazards.stream(), jobs.lost().stream()).toList(),
                List.copyOf(unread.values()),
                List.copyOf(scripts.values()),
                environment,
                new StatusUses(observed, guarded, unprepared, uncheckedCalls, passesHarmlessFailure));
    }

    private List<Failure> failures(InjectedFailure.Kind kind) {
        return injector.followed().stream()
                .filter(failure -> failure.kind == kind)
                .map(InjectedFailure::result)
                .toList();
    }

    /**
     * Returns the commands that repeat an effect, and the commands whose conflict fails the script on every path.
     *
     * @param step the position of the pass's step in its phase
     */
    public List<RerunConflict> conflicts(int step) {
        List<RerunConflict> conflicts = new ArrayList<>();
        for (InjectedFailure failure : injector.followed()) {
            if (failure.conflict != null) {
                RerunConflict conflict = new RerunConflict(
                        step, failure.command, failure.conflict, observed.contains(failure.command.span()));
                if (!conflict.fails() || failure.result().alwaysFailsScript()) {
                    conflicts.add(conflict);
                }
            }
        }
        return conflicts;
    }
}
