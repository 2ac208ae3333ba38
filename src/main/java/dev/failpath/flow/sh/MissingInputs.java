package dev.failpath.flow.sh;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Glob;
import dev.failpath.command.ObjectKind;
import dev.failpath.command.ObjectUse;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.pass.ScriptPass;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.FailureTaint;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells whether a command must fail because it lacks what the path's failed command should have made. After {@code
 * mkdir out} fails, {@code cp a out/} fails too.
 */
record MissingInputs(ScriptPass pass, Call call) {
    boolean mustFail(Behaviour behaviour, List<Text> operands, PathState state) {
        if (behaviour.has(Trait.NEEDS_INPUT) && FailureTaint.isIn(call.context().input())) {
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
        return (needsOperands && lacks(operands, state)) || (readsFiles(behaviour) && namesBadContent(operands, state));
    }

    /** Whether the object that the change needs is missing, or the folder that it writes into. */
    private boolean isBlocked(ObjectUse use, PathFailure failure, PathState state) {
        if (use.verb() != ObjectUse.Verb.NEEDS && use.verb() != ObjectUse.Verb.WRITES) {
            return false;
        }
        MachineObject object = call.objectOf(use, state, pass.runNumber());
        return use.verb() == ObjectUse.Verb.NEEDS
                ? failure.missing().contains(object)
                : object.withAncestors().stream().skip(1).anyMatch(failure.missing()::contains);
    }

    /** Whether one of the words names something that is missing. */
    boolean lacks(List<Text> words, PathState state) {
        PathFailure failure = state.failure();
        if (failure == null || failure.missing().isEmpty()) {
            return false;
        }
        Set<ObjectKind> created = createdKinds(failure);
        pass.budget().chargeWords(words);
        for (Text word : words) {
            Text value = valueOf(word);
            if (isMissing(call.pathOf(value, state, pass.runNumber()), failure)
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
     * {@code app:staff}.
     */
    private static boolean namesMissing(String word, Set<ObjectKind> kinds, PathFailure failure) {
        List<String> names = new ArrayList<>(List.of(word.replace(':', '.').split("\\.", -1)));
        names.add(word);
        String machine = failure.injected().key.machine();
        return kinds.stream()
                .anyMatch(kind -> names.stream()
                        .anyMatch(name -> failure.missing().contains(new MachineObject(machine, kind, name))));
    }

    /** Whether one of the words names a file that exists, but is empty or holds an error page. */
    boolean namesBadContent(List<Text> words, PathState state) {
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

    private static Text valueOf(Text word) {
        return word.from(word.chars().startsWith("-") ? word.chars().indexOf('=') + 1 : 0);
    }

    /**
     * Returns the kinds, other than paths, that the failed command creates. A later command that names a missing user
     * or namespace fails; one that names a service which did not start need not.
     */
    private static Set<ObjectKind> createdKinds(PathFailure failure) {
        Set<ObjectKind> kinds = new HashSet<>();
        for (ObjectUse use : failure.injected().command.behaviour().objectUses()) {
            if (use.verb() == ObjectUse.Verb.CREATES && use.kind() != ObjectKind.OfPath.PATH) {
                kinds.add(use.kind());
            }
        }
        return kinds;
    }
}
