package dev.failpath.flow.effect;

import dev.failpath.command.Conventions;
import dev.failpath.flow.launch.Launch;
import dev.failpath.flow.launch.RemoteMachine;
import dev.failpath.flow.machine.FileContents;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.machine.MachineState;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.trace.Hazard;
import dev.failpath.flow.trace.Unread;
import dev.failpath.shell.Shell;
import dev.failpath.source.Hole;
import dev.failpath.source.Text;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the text of a file that a command names: what the script has written to it, or else what the project holds. */
public record FileLookup(ScriptPass pass) {
    /** The value of {@code $0} in a script whose path Terraform chooses. A message that shows it shows what the author wrote. */
    public static final String UNKNOWN_OWN_PATH = "$0";

    /**
     * Returns a file's text, or null if it is unknown. What a script wrote to the file overrides what the project
     * holds.
     */
    public @Nullable Text open(Text path, Call call, PathState state) {
        Text found = open(pathOf(path, call, state), state);
        // A path that starts with a hole may be relative after all, as in `cd out && bash ${each.key}.sh`.
        if (found == null
                && path.chars().indexOf(Text.HOLE) == 0
                && !path.chars().contains("/")) {
            return open(pathOf(Text.of("./", path.span()).plus(path), call, state), state);
        }
        return found;
    }

    private @Nullable Text open(MachineObject file, PathState state) {
        FileContents files = state.machine().files();
        Text written = files.textOf(file);
        if (written != null) {
            return written.stripTrailing().onlyHole() == null ? written : null;
        }
        List<MachineObject> sources = files.sourcesOf(file);
        // An edit to a script before it runs most often strips its carriage returns, as `sed -i 's/\r$//'` does.
        boolean edited = sources.stream().anyMatch(source -> !files.of(source).isEmpty());
        return sources.stream()
                .filter(source -> source.machine().isEmpty())
                .map(source -> pass.files().open(source.name()))
                .filter(Objects::nonNull)
                .map(text -> edited ? Shell.withUnixLineEnds(text) : text)
                .findFirst()
                .orElse(null);
    }

    /**
     * Returns a file's text, or a hole. If the run itself made the file the hole varies, so that it is not reported as
     * a missing script.
     */
    public Text contentsOf(Text path, Call call, PathState state) {
        Text known = open(path, call, state);
        if (known != null) {
            return known;
        }
        boolean isAccountedFor = isMadeHere(path, call, state) || pass.table().isDeclared(path.chars());
        return Text.of(
                new Hole("contents of " + path.show(), false, isAccountedFor)
                        .withOrigin(new Unread.MissingFile(() -> whyMissing(path, call, state))),
                path.span());
    }

    /** Explains a script that {@link #open} did not find. */
    public Unread whyMissing(Text path, Call call, PathState state) {
        Launch launch = pass.launch();
        if (path.chars().equals(UNKNOWN_OWN_PATH) && path.origin().equals(launch.at())) {
            return Unread.runsItself(call.span());
        }
        MachineObject file = pathOf(path, call, state);
        if (state.machine().files().textOf(file) != null) {
            return Unread.unknownContent(path, call.span());
        }
        MachineObject source = unmadeSourceOf(file, state);
        if (source != null && !file.machine().isEmpty()) {
            return Unread.sourceNotFound(path, Text.of(source.name(), path.span()), call.span());
        }
        if (!file.machine().isEmpty()) {
            return Unread.notCopied(path, call.span());
        }
        if (launch.program() instanceof Launch.Command command
                && call.context().calls().isEmpty()
                && path.equals(command.words().get(command.words().size() - 1))
                && path.chars().strip().chars().anyMatch(Character::isWhitespace)) {
            return Unread.takenForFile(call.span());
        }
        Hole home = launch.folder().onlyHole();
        return home != null && home.origin() instanceof RemoteMachine machine
                ? machine.explain(
                        state.machine().files().sourcesOf(file).stream()
                                .map(MachineObject::name)
                                .toList(),
                        path,
                        call.span())
                : Unread.notInProject(path, file.name(), call.span());
    }

    /**
     * Returns what {@code cat} prints for a file. In a substitution the text is data that may differ at run time, so it
     * is a hole. In a pipe it may be a script.
     */
    Text printed(Text path, Call call, PathState state) {
        return call.context().has(Mark.SUBSTITUTION)
                ? Text.of(Hole.varying("contents of " + path.show()), path.span())
                : contentsOf(path, call, state);
    }

    /** Notes that a file on the step's own machine is run. */
    public void noteRun(Text path, boolean isFound, boolean needsExecuteBit, Call call, PathState state) {
        if (!pass.recorder().takesHazards(state) || !call.context().machine().isEmpty()) {
            return;
        }
        MachineObject file = pathOf(path, call, state);
        List<MachineObject> sources = state.machine().files().sourcesOf(file);
        Hazard.Presence presence = state.machine().files().isWrittenFromStart(file)
                ? Hazard.Presence.WRITTEN
                : isFound || state.machine().hasAny(file) || state.guesses().guarded()
                        ? Hazard.Presence.FOUND
                        : state.machine().mayHide(file) ? Hazard.Presence.MAYBE_MADE : Hazard.Presence.MISSING;
        pass.recorder()
                .noteHazard(new Hazard.FileRun(
                        call.context().locationOf(call.span()),
                        path,
                        sources.stream().map(MachineObject::name).toList(),
                        presence,
                        needsExecuteBit,
                        call.context().has(Mark.CONDITIONAL) || call.context().has(Mark.CONDITION)));
    }

    public boolean isMadeHere(Text path, Call call, PathState state) {
        MachineObject file = pathOf(path, call, state);
        MachineState.Fact fact = state.machine().factOf(file);
        return (fact != null
                        && (file.machine().isEmpty() || unmadeSourceOf(file, state) == null)
                        && fact.present()
                        && fact.evidence() != MachineState.Evidence.SEEN
                        && isNewFact(file, state))
                || path.holes().stream().anyMatch(hole -> hole.varies() && !hole.isItem());
    }

    /**
     * Whether a sourced file that was not found is worth a note. It is not if the script has made or tested for the
     * file or a folder around it, or if the file comes with the machine, as {@code /etc/os-release} does.
     */
    public boolean shouldBeInProject(Text path, Call call, PathState state) {
        MachineObject file = pathOf(path, call, state);
        return !isMadeHere(path, call, state)
                && !pass.table().isDeclared(path.chars())
                && file.withAncestors().stream().noneMatch(each -> isNewFact(each, state))
                && !Conventions.isSystemPath(file.name());
    }

    /** Returns the local file that this one is a copy of, if the run has not made that file either. Otherwise returns null. */
    private static @Nullable MachineObject unmadeSourceOf(MachineObject file, PathState state) {
        return state.machine().files().sourcesOf(file).stream()
                .skip(1)
                .filter(source -> source.machine().isEmpty())
                .findFirst()
                .filter(source ->
                        !state.machine().hasAny(source) && !source.name().contains("${"))
                .orElse(null);
    }

    private MachineObject pathOf(Text path, Call call, PathState state) {
        return call.pathOf(path, state, pass.runNumber());
    }

    /** Whether this script, and not an earlier step or an upload, is the source of what is known of the path. */
    private boolean isNewFact(MachineObject path, PathState state) {
        MachineState.Fact fact = state.machine().facts().get(path);
        return fact != null && !fact.equals(pass.before().facts().get(path));
    }
}
