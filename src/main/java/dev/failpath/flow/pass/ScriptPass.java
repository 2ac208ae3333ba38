package dev.failpath.flow.pass;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Change;
import dev.failpath.command.CommandTable;
import dev.failpath.flow.intent.LoopBounds;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.sh.Interpreter;
import dev.failpath.flow.state.Budget;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.state.InjectedFailure;
import dev.failpath.flow.state.Numbers;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.trace.Failure;
import dev.failpath.flow.trace.Invocation;
import dev.failpath.flow.trace.RerunConflict;
import dev.failpath.flow.trace.ScriptLocation;
import dev.failpath.flow.trace.StatusUses;
import dev.failpath.flow.trace.Trace;
import dev.failpath.flow.trace.Unread;
import dev.failpath.secret.Secrets;
import dev.failpath.shell.Dialect;
import dev.failpath.shell.Node;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass over one launch: its budget, and the record of what its paths met. */
public final class ScriptPass {

    /** Command lines at one place that differ only in a number, as those of a counting loop do, fail alike after the second. */
    private static final int MOST_ATTEMPTS_ALIKE = 2;

    public enum Mode {
        /** Every command that matters also fails, on a path of its own. */
        FAILURES,
        FIRST,
        /** A command fails, on a path of its own, if what the first run left makes it fail. */
        SECOND
    }

    private final Mode mode;
    private final Launch launch;
    private final @Nullable Chosen chosen;
    private final ScriptCache scripts;
    private final CommandTable table;
    private final Map<List<Object>, Invocation> commands = new LinkedHashMap<>();
    private final Map<List<Object>, List<String>> triedAt = new HashMap<>();
    private final List<InjectedFailure> attempts = new ArrayList<>();
    private final SuccessPathLog log = new SuccessPathLog();
    private final StatusUses.Builder statusUses = new StatusUses.Builder();
    private final Map<Text, Trace.Script> scriptsRun = new LinkedHashMap<>();
    private final Map<Object, Integer> jobs = new HashMap<>();
    private final Map<Span, Unread> unread = new LinkedHashMap<>();
    private final Set<Trace.BashismUse> bashisms = new LinkedHashSet<>();
    private final Set<ScriptLocation> carriageReturns = new LinkedHashSet<>();
    private final Map<String, Optional<Text>> opened = new LinkedHashMap<>();
    private final Map<String, List<String>> listed = new HashMap<>();
    private final LoopBounds waits = new LoopBounds();
    private @Nullable MachineState afterFailure;
    private final Budget budget;

    /** The one command that fails, and for how many attempts. */
    public record Chosen(Span command, int times) {}

    public ScriptPass(
            Mode mode, Launch launch, ScriptCache scripts, CommandTable table, @Nullable Chosen chosen, Budget budget) {
        this.budget = budget;
        this.table = table;
        this.chosen = chosen;
        this.mode = mode;
        this.launch = launch;
        this.scripts = scripts;
    }

    /** Returns the target as the paths without a failure leave it. */
    public MachineState execute(MachineState before) {
        List<PathState> ends = follow(before);
        log.close();
        if (ends == null) {
            attempts.clear();
            noteUnread(new Unread(
                    launch.at(),
                    "following it takes more than the limit of " + Budget.MOST_STEPS + " steps",
                    "Split it into smaller scripts."));
            return before.blurred(List.of(Behaviour.ANYTHING));
        }
        MachineState after = null;
        for (PathState end : ends) {
            PathFailure fault = end.fault();
            if (fault != null) {
                fault.attempt().endings.add(fault.ending(end));
                if (chosen != null) {
                    afterFailure = afterFailure == null ? end.target() : afterFailure.join(end.target());
                }
            } else if (!end.status().failed()) {
                after = after == null ? end.target() : after.join(end.target());
            }
        }
        return after == null ? before.blurred(List.of(Behaviour.ANYTHING)) : after;
    }

    /** Null past the limit. A provisioner that has passed it once gets no second go, for a rerun or another instance. */
    private @Nullable List<PathState> follow(MachineState before) {
        try {
            return scripts.tooLong().contains(launch.at())
                    ? null
                    : new Interpreter(this).shells().launch(launch, before);
        } catch (Budget.Exhausted stopped) {
            scripts.tooLong().add(launch.at());
            return null;
        }
    }

    /** For another launch of the same program: whether it finds the same files, and no result names this one's argument. */
    public boolean standsFor(Launch other) {
        Span own = launch.at();
        return (other.at().equals(own)
                        || (launch.program() instanceof Launch.Executable
                                && !unread.containsKey(own)
                                && commands.values().stream()
                                        .noneMatch(command -> command.span().equals(own))))
                && listed.entrySet().stream()
                        .allMatch(
                                folder -> folder.getValue().equals(other.files().list(folder.getKey())))
                && opened.entrySet().stream()
                        .allMatch(file -> file.getValue()
                                .equals(Optional.ofNullable(other.files().open(file.getKey()))));
    }

    public CommandTable table() {
        return table;
    }

    public Mode mode() {
        return mode;
    }

    @Nullable
    Chosen chosen() {
        return chosen;
    }

    public boolean triesEveryFailure() {
        return mode == Mode.FAILURES && chosen == null;
    }

    /** Whether to open a path on which the command at that place fails. */
    boolean fails(Span command, boolean matters) {
        return mode == Mode.FAILURES
                && (chosen == null ? matters : chosen.command().equals(command) && attempts.isEmpty());
    }

    /** The target as the paths with a failure leave it, if any of them ends. */
    public @Nullable MachineState afterFailure() {
        return afterFailure;
    }

    public LoopBounds waits() {
        return waits;
    }

    public Budget budget() {
        return budget;
    }

    public ScriptCache cache() {
        return scripts;
    }

    public Behaviour describe(List<Text> words, @Nullable Text input) {
        return scripts.describe(words, input, table);
    }

    public @Nullable Text open(String path) {
        return opened.computeIfAbsent(
                        path, unused -> Optional.ofNullable(launch.files().open(path)))
                .orElse(null);
    }

    public List<String> list(String folder) {
        return listed.computeIfAbsent(folder, launch.files()::list);
    }

    /** Null if the script does not parse, which is noted unless the script is a guess in the first place. */
    public @Nullable Node parse(Text script, boolean counts) {
        budget.spend(scripts.costOf(script));
        try {
            return scripts.parse(script).commands();
        } catch (SyntaxException broken) {
            if (counts) {
                noteUnread(new Unread(
                        broken.problem().span(),
                        Secrets.BUILT_IN.scrub(
                                broken.problem().message(), broken.problem().span()),
                        broken.problem().help()));
            }
            return null;
        }
    }

    /** Notes a script that is run, and what the shell will not read in it as its author meant it. */
    public void noteScript(Text script, ExecutionContext context) {
        if (mode != Mode.FAILURES) {
            return;
        }
        scriptsRun.putIfAbsent(
                script,
                new Trace.Script(script, scripts.parse(script), context.script().kind()));
        if (context.dialect() == Dialect.DASH) {
            scripts.parse(script)
                    .bashisms()
                    .forEach(bashism -> bashisms.add(new Trace.BashismUse(bashism, context.placeOf(bashism.span()))));
        }
        int at = script.chars().indexOf(script.chars().contains("\n") ? "\r\n" : "\r");
        // One that is written as an escape is there on purpose.
        if (at >= 0 && script.spanOf(at, at + 1).text().equals("\r")) {
            carriageReturns.add(context.placeOf(script.spanOf(at, at + 1)));
        }
    }

    public SuccessPathLog log() {
        return log;
    }

    public StatusUses.Builder statusUses() {
        return statusUses;
    }

    /** Grows whenever the run meets a command or looks for a file that is new to it. */
    public int discoveries() {
        return commands.size() + opened.size();
    }

    /** Whether the work, done aside and without failures, meets a command that this run has not met. */
    public boolean findsMore(Consumer<ScriptPass> work) {
        ScriptPass aside = new ScriptPass(Mode.FIRST, launch, scripts, table, null, budget);
        work.accept(aside);
        return !commands.keySet().containsAll(aside.commands.keySet());
    }

    /** The same for every run of one place in a script that starts a job. */
    public int jobNumberOf(Object starter) {
        return jobs.computeIfAbsent(starter, unused -> jobs.size());
    }

    void noteCommand(Call call, Invocation command) {
        log.noteProgram(call);
        commands.putIfAbsent(List.of(command.span(), command.behaviour().label()), command);
    }

    public void noteUnread(Unread part) {
        unread.putIfAbsent(part.at(), part);
    }

    /** A new attempt, or null if this one was made already, or enough like it. */
    public @Nullable InjectedFailure attempt(
            InjectedFailure.Kind kind,
            Invocation command,
            String key,
            @Nullable Change conflict,
            ExecutionContext context) {
        List<String> tried = triedAt.computeIfAbsent(
                List.of(kind, command.span(), context.calls(), Numbers.withoutDigits(key)),
                unused -> new ArrayList<>());
        if (tried.contains(key) || tried.size() >= MOST_ATTEMPTS_ALIKE) {
            return null;
        }
        tried.add(key);
        InjectedFailure attempt = new InjectedFailure(attempts.size(), kind, command, key, context.host(), conflict);
        attempts.add(attempt);
        return attempt;
    }

    public Trace trace() {
        // The last attempt of a retry is no command with one attempt.
        Set<List<Object>> retries = new HashSet<>();
        attempts.forEach(attempt -> retries.addAll(attempt.retriedAs));
        attempts.forEach(
                attempt -> attempt.retried |= retries.contains(List.<Object>of(attempt.command.span(), attempt.key)));
        for (int i = 1; i < attempts.size(); i++) {
            // Nor is a command that follows itself, with no other work between.
            InjectedFailure before = attempts.get(i - 1);
            attempts.get(i).retried |= before.retried && before.key.equals(attempts.get(i).key);
        }
        results(InjectedFailure.Kind.SCRIPT_FAILS).stream()
                .filter(failure -> !failure.alwaysFails())
                .forEach(failure ->
                        statusUses.noteUncheckedCall(failure.command().span()));
        return new Trace(
                List.copyOf(commands.values()),
                results(InjectedFailure.Kind.FAILS),
                results(InjectedFailure.Kind.HTTP_ERROR),
                waits.endless(),
                List.copyOf(bashisms),
                List.copyOf(carriageReturns),
                List.copyOf(unread.values()),
                List.copyOf(scriptsRun.values()),
                launch.environment().keySet(),
                statusUses.build());
    }

    private List<Failure> results(InjectedFailure.Kind kind) {
        return attempts.stream()
                .filter(attempt -> attempt.kind == kind && !attempt.abandoned)
                .map(InjectedFailure::result)
                .toList();
    }

    public List<RerunConflict> repeats(int step) {
        List<RerunConflict> repeats = new ArrayList<>();
        for (InjectedFailure attempt : attempts) {
            if (attempt.conflict != null && !attempt.abandoned) {
                RerunConflict repeat = new RerunConflict(
                        step, attempt.command, attempt.conflict, statusUses.isObserved(attempt.command.span()));
                if (!repeat.fails() || attempt.result().alwaysFails()) {
                    repeats.add(repeat);
                }
            }
        }
        return repeats;
    }
}
