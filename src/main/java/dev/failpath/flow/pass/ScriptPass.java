package dev.failpath.flow.pass;

import dev.failpath.command.Behaviour;
import dev.failpath.command.CommandTable;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.state.Budget;
import dev.failpath.flow.state.ExecutionContext;
import dev.failpath.flow.trace.Unread;
import dev.failpath.secret.Secrets;
import dev.failpath.shell.Node;
import dev.failpath.shell.Shell;
import dev.failpath.source.FileProblem;
import dev.failpath.source.Span;
import dev.failpath.source.SyntaxException;
import dev.failpath.source.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What all the paths of one pass share. A pass interprets one launch once, from its first command to the end of every
 * path. {@code docs/interpreter.md} gives an example.
 */
public final class ScriptPass {
    private final PassMode mode;
    private final Launch launch;
    private final MachineState before;
    private final ScriptCache cache;
    private final CommandTable table;
    private final Budget budget;
    private final FailureInjector injector;
    private final TraceRecorder recorder;
    private final FilesRead files;
    private final SuccessPathLog log = new SuccessPathLog();
    private final Map<JobStarter, Integer> jobNumbers = new HashMap<>();

    public ScriptPass(
            PassMode mode, Launch launch, MachineState before, ScriptCache cache, CommandTable table, Budget budget) {
        this.mode = mode;
        this.launch = launch;
        this.before = before;
        this.cache = cache;
        this.table = table;
        this.budget = budget;
        this.injector = new FailureInjector(mode);
        this.recorder = new TraceRecorder(injector, launch.environment().keySet());
        this.files = new FilesRead(launch.files());
    }

    public Launch launch() {
        return launch;
    }

    /** Returns the machine as earlier steps and runs left it. */
    public MachineState before() {
        return before;
    }

    public ScriptCache cache() {
        return cache;
    }

    public CommandTable table() {
        return table;
    }

    public Budget budget() {
        return budget;
    }

    public FailureInjector injector() {
        return injector;
    }

    public TraceRecorder recorder() {
        return recorder;
    }

    public FilesRead files() {
        return files;
    }

    public SuccessPathLog log() {
        return log;
    }

    public boolean isRerun() {
        return mode instanceof PassMode.Rerun;
    }

    public int runNumber() {
        return mode.runNumber();
    }

    /** Looks a command line up in the command tables. */
    public Behaviour describe(List<Text> words, @Nullable Text input) {
        return cache.describe(words, input, table);
    }

    /**
     * Returns the script's commands, or null if it has a syntax error.
     *
     * @param reportsErrors false where the text is only a guess at the script, as after {@code eval "$unknown x"}
     */
    public @Nullable Node parse(Text script, boolean reportsErrors) {
        budget.spend(cache.costOf(script));
        try {
            return cache.parse(script).commands();
        } catch (SyntaxException error) {
            if (reportsErrors) {
                Span at = error.problem().span();
                recorder.noteUnread(new Unread(
                        at,
                        Secrets.BUILT_IN.scrub(error.problem().message(), at),
                        error.problem().help()));
            }
            return null;
        }
    }

    /** Returns the script's syntax error, unless it is only past a limit or in another language. */
    public Optional<FileProblem> mistakeIn(Text script) {
        try {
            cache.parse(script);
            return Optional.empty();
        } catch (SyntaxException error) {
            return Optional.of(error.problem()).filter(problem -> Shell.isMistake(error));
        }
    }

    /** Notes a parsed script that runs. Only the rules read these notes, and they use the pass with every failure. */
    public void noteScript(Text script, ExecutionContext context) {
        if (injector.injectsEveryFailure()) {
            recorder.noteScript(script, cache.parse(script), context);
        }
    }

    /** Returns a number that grows whenever the pass meets a new command or looks for a new file. */
    public int discoveries() {
        return recorder.commandCount() + files.openedCount();
    }

    /** Runs the work in a trial pass without failures, and returns whether it met a command that this pass has not. */
    public boolean findsMore(Consumer<ScriptPass> work) {
        ScriptPass trial = new ScriptPass(new PassMode.NoFailures(), launch, before, cache, table, budget);
        work.accept(trial);
        return !recorder.hasAllCommandsOf(trial.recorder);
    }

    /** Returns a number for a background job, which is the same on every path that starts the job. */
    public int jobNumberOf(JobStarter starter) {
        return jobNumbers.computeIfAbsent(starter, unused -> jobNumbers.size());
    }

    /**
     * Whether this finished pass also holds for another launch of the same program. The other launch must find the same
     * files, and no result may point at this launch's own argument.
     */
    public boolean holdsFor(Launch other) {
        Span own = launch.at();
        return (other.at().equals(own) || (launch.program() instanceof Launch.Executable && !recorder.mentions(own)))
                && files.areTheSameIn(other.files());
    }
}
