package dev.failpath.flow.effect;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Conventions;
import dev.failpath.command.Glob;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.command.PackageNames;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.ExecutionContext.Mark;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.flow.state.ShellOrigin;
import dev.failpath.source.Hole;
import dev.failpath.source.PosixPaths;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells whether a command must fail because it lacks what the path's failed command should have made. After {@code
 * mkdir out} fails, {@code cp a out/} fails too.
 */
public record MissingInputs(ScriptPass pass, Call call) {
    /** Whether the command lacks its own program, something that the tables say it requires, or the work that it waits for. */
    boolean lacksPrerequisite(Behaviour behaviour, PathState state) {
        PathFailure failure = state.failure();
        if (failure == null || failure.missing().isEmpty()) {
            return false;
        }
        String machine = call.context().machine();
        // In `kubectl scale ...; until kubectl get ... | grep -q 3/3; do`, the loop asks the same program for the
        // outcome.
        boolean polls = call.context().has(Mark.REPEATED)
                && (behaviour.effect() == Behaviour.Effect.UNKNOWN
                        ? call.context().has(Mark.CONDITION)
                        : !behaviour.effect().doesWork())
                && (call.context().has(Mark.CONDITION) || call.context().has(Mark.OUTPUT_CAPTURED));
        List<ObjectUse> required = behaviour.prerequisites().requires();
        if (failure.injected().command.behaviour().has(Trait.UPDATES)) {
            required = required.stream()
                    .filter(use -> !use.kind().equals(ObjectKind.WORK))
                    .toList();
        }
        return lacksAny(required, state)
                || failure.missing()
                        .contains(new MachineObject(
                                machine, ObjectKind.PROGRAM, call.program().show()))
                || searchesListingOfFailure(behaviour, failure)
                || (polls
                        && failure.missing()
                                .contains(new MachineObject(machine, ObjectKind.WORK, behaviour.program())));
    }

    /** Whether a filter looks for the failed work in a listing by the same program, as in {@code mount | grep sdb1}. */
    private boolean searchesListingOfFailure(Behaviour behaviour, PathFailure failure) {
        Text input = call.context().input();
        Hole listing = input == null ? null : input.onlyHole();
        return behaviour.has(Trait.NEEDS_INPUT)
                && behaviour.effect() == Behaviour.Effect.READ
                && !call.context().has(Mark.SUBSTITUTION)
                && listing != null
                && listing.origin() instanceof ShellOrigin.CommandOutput output
                && failure.missing()
                        .contains(new MachineObject(call.context().machine(), ObjectKind.WORK, output.lister()));
    }

    public boolean lacksAny(List<ObjectUse> wanted, PathState state) {
        PathFailure failure = state.failure();
        for (int i = 0; failure != null && i < wanted.size(); i++) {
            if (failure.missing().contains(call.objectOf(wanted.get(i), state, pass.runNumber()))) {
                return true;
            }
        }
        return false;
    }

    /** Whether one of the words names a file that the failure has left empty. A shell runs such a file, and succeeds. */
    public boolean namesEmptyFile(List<Text> words, PathState state) {
        return state.failure() != null && !state.failure().isErrorPage() && namesBadContent(words, state);
    }

    boolean mustFail(Behaviour behaviour, List<Text> operands, PathState state) {
        if (behaviour.has(Trait.NEEDS_INPUT) && FailureTaint.isIn(call.context().input())) {
            return true;
        }
        if (FailedNames.areNeededBy(behaviour)) {
            return true;
        }
        PathFailure failure = state.failure();
        if (failure == null || failure.missing().isEmpty()) {
            return false;
        }
        if (behaviour.has(Trait.VERIFIES_FILES)
                || behaviour.objectUses().stream().anyMatch(use -> isBlocked(use, failure, state))) {
            return true;
        }
        boolean needsOperands = behaviour.effect() != Behaviour.Effect.NONE
                && behaviour.objectUses().stream().noneMatch(use -> use.verb() == ObjectUse.Verb.CLEARS);
        return (needsOperands
                        && namesMissingObject(
                                operands.stream()
                                        .filter(word -> !isCreated(word, behaviour))
                                        .toList(),
                                state))
                || (readsFiles(behaviour)
                        && (failure.isErrorPage() || !behaviour.has(Trait.ACCEPTS_EMPTY))
                        && namesBadContent(operands, state));
    }

    /** Whether the object that the change needs is missing, or the folder that it writes into. */
    private boolean isBlocked(ObjectUse use, PathFailure failure, PathState state) {
        MachineObject object = call.objectOf(use, state, pass.runNumber());
        return switch (use.verb()) {
            case NEEDS ->
                failure.missing().contains(object)
                        || isInMissingContents(object, failure, state)
                        || lacksPackageOf(object, failure, state);
            case WRITES, COPIES ->
                object.withAncestors().stream().skip(1).anyMatch(failure.missing()::contains)
                        || lacksPackageOf(object.parent(), failure, state);
            case APPENDS -> lacksPackageOf(object.parent(), failure, state);
            case EDITS, DELETES, PREPARES ->
                (use.verb() == ObjectUse.Verb.DELETES && failure.missing().contains(object))
                        || isInMissingContents(object, failure, state)
                        || lacksPackageOf(object, failure, state);
            default -> false;
        };
    }

    /** Whether the path comes with a package that is missing, as {@code /etc/nginx/conf.d} does, and the script has not made it. */
    private boolean lacksPackageOf(MachineObject path, PathFailure failure, PathState state) {
        for (MachineObject part : path.withAncestors()) {
            if (part.isPath() && Conventions.isPackageFolder(PosixPaths.folderOf(part.name()))) {
                return lacksPackageNamed(part, failure, state);
            }
        }
        return false;
    }

    private boolean lacksPackageNamed(MachineObject path, PathFailure failure, PathState state) {
        return !state.machine().facts().containsKey(path)
                && PackageNames.wordsOf(Text.of(path.name(), call.span())).stream()
                        .limit(1)
                        .anyMatch(word -> failure.missing()
                                .contains(new MachineObject(path.machine(), ObjectKind.PACKAGE, word.chars())));
    }

    /** Whether one of the words, each of which is a path that has to exist, names something that is missing. */
    public boolean lacks(List<Text> paths, PathState state) {
        PathFailure failure = state.failure();
        return failure != null
                && (namesMissingObject(paths, state)
                        || paths.stream()
                                .limit(1)
                                .anyMatch(path -> isInMissingContents(
                                        call.pathOf(path, state, pass.runNumber()), failure, state)));
    }

    /**
     * Whether the path should have come from an archive. After {@code tar -xf a.tgz} fails, that is any path in the working
     * folder which nothing else has put there.
     */
    private boolean isInMissingContents(MachineObject path, PathFailure failure, PathState state) {
        if (!(path.kind() instanceof ObjectKind.OfPath) || failure.missing().isEmpty()) {
            return false;
        }
        List<MachineObject> folders =
                new ArrayList<>(path.as(ObjectKind.OfPath.PATH).withAncestors());
        if (!PosixPaths.isAbsolute(path.name())) {
            folders.add(MachineObject.path(path.machine(), "."));
        }
        for (int i = 1; i < folders.size() && !state.machine().hasAny(folders.get(i - 1)); i++) {
            if (failure.missing().contains(folders.get(i).as(ObjectKind.OfPath.CONTENTS))) {
                return !pass.files().has(path);
            }
        }
        return false;
    }

    /** Whether one of the words names something that is missing. A word may be anything, and not only a path. */
    private boolean namesMissingObject(List<Text> words, PathState state) {
        PathFailure failure = state.failure();
        if (failure == null || failure.missing().isEmpty()) {
            return false;
        }
        Set<ObjectKind> created = createdKinds(failure);
        pass.budget().chargeWords(words);
        for (Text word : words) {
            Text value = valueOf(word);
            MachineObject path = call.pathOf(value, state, pass.runNumber());
            if (isMissing(path, failure)
                    || (Conventions.isProgramFolder(PosixPaths.folderOf(path.name()))
                            && lacksPackageNamed(path, failure, state))
                    || (!created.isEmpty() && namesMissing(value.show(), created, failure))) {
                return true;
            }
        }
        return false;
    }

    private boolean isMissing(MachineObject path, PathFailure failure) {
        if (path.withAncestors().stream().anyMatch(failure.missing()::contains)) {
            return true;
        }
        if (!Glob.isPattern(path.name())) {
            return false;
        }
        pass.budget().spend(10L * failure.missing().size());
        return failure.missing().stream()
                .anyMatch(missing -> missing.isPath() && Glob.matches(path.name(), missing.name()));
    }

    /**
     * Whether the word names a missing object of these kinds. The name may be part of the word, as the user is in
     * {@code app:staff} and {@code /home/app/bin}.
     */
    private static boolean namesMissing(String word, Set<ObjectKind> kinds, PathFailure failure) {
        List<String> names = new ArrayList<>(List.of(word.replace(':', '.').split("\\.", -1)));
        names.add(word);
        names.add(PosixPaths.baseName(word.substring(0, Conventions.homeFolderLength(word))));
        String machine = failure.injected().key.machine();
        return kinds.stream()
                .anyMatch(kind -> names.stream()
                        .anyMatch(name -> failure.missing().contains(new MachineObject(machine, kind, name))));
    }

    /** Whether one of the words names a file that exists, but is empty or holds an error page. */
    public boolean namesBadContent(List<Text> words, PathState state) {
        PathFailure failure = state.failure();
        return failure != null
                && !failure.missing().isEmpty()
                && words.stream()
                        .anyMatch(word -> failure.missing()
                                .contains(call.pathOf(valueOf(word), state, pass.runNumber())
                                        .as(ObjectKind.OfPath.CONTENT)));
    }

    /**
     * Whether the command depends on what its files hold. Copying, packing, uploading and {@code chmod} work on any
     * contents.
     */
    private static boolean readsFiles(Behaviour behaviour) {
        boolean onlyHandlesFiles =
                behaviour.has(Trait.EXACT) && behaviour.objectUses().stream().allMatch(ObjectUse::namesPath);
        return !behaviour.has(Trait.TRANSFERS)
                && (behaviour.has(Trait.NEEDS_INPUT) || (behaviour.matters() && !onlyHandlesFiles));
    }

    /** Returns the part of a word that may be a path: {@code a.zip} for {@code --zip-file=fileb://a.zip}. */
    private static Text valueOf(Text word) {
        Text value = word.from(word.chars().startsWith("-") ? word.chars().indexOf('=') + 1 : 0);
        return value.chars().startsWith("file")
                ? value.from(value.chars().length()
                        - value.chars().replaceFirst("^fileb?://", "").length())
                : value;
    }

    /**
     * Returns the kinds, other than paths, that the failed command creates. A later command that names a missing user
     * or namespace fails; one that names a service which did not start need not. Nor does one that names a mount point, which is a folder anyway.
     */
    private static Set<ObjectKind> createdKinds(PathFailure failure) {
        Set<ObjectKind> kinds = new HashSet<>();
        for (ObjectUse use : failure.injected().command.behaviour().objectUses()) {
            if (use.verb() == ObjectUse.Verb.CREATES
                    && !use.namesPath()
                    && !use.name().chars().startsWith("/")) {
                kinds.add(use.kind());
            }
        }
        return kinds;
    }

    /** A command does not need the name that it creates itself: {@code kubectl create ns web} after {@code helm install web}. */
    private static boolean isCreated(Text word, Behaviour behaviour) {
        return behaviour.objectUses().stream()
                .anyMatch(use -> use.verb() == ObjectUse.Verb.CREATES
                        && !use.namesPath()
                        && use.name().equals(word));
    }
}
