package dev.failpath.flow.pass;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Change;
import dev.failpath.command.Glob;
import dev.failpath.flow.machine.MachineObject;
import dev.failpath.flow.state.Call;
import dev.failpath.flow.state.PathFailure;
import dev.failpath.flow.state.PathState;
import dev.failpath.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells whether a command must fail for want of what the path's failed command should have made. */
public record MissingInputs(ScriptPass run, Call call) {
    boolean dooms(Behaviour behaviour, List<Text> operands, PathState state) {
        if ((behaviour.has(Trait.NEEDS_INPUT)
                        && PathFailure.taints(call.context().input()))
                || asksForNoAddress(behaviour, operands)) {
            return true;
        }
        PathFailure fault = state.fault();
        if (fault == null || fault.missing().isEmpty()) {
            return false;
        }
        if (behaviour.has(Trait.VERIFIES_FILES)
                || behaviour.changes().stream().anyMatch(change -> isBlocked(change, fault, state))) {
            return true;
        }
        boolean needsOperands = behaviour.effect() != Behaviour.Effect.NONE
                && behaviour.changes().stream().noneMatch(change -> change.verb() == Change.Verb.CLEARS);
        return (needsOperands && lacks(operands, state)) || (readsFiles(behaviour) && namesSpoiled(operands, state));
    }

    /** What it needs is missing, or the folder that it writes into. */
    private boolean isBlocked(Change change, PathFailure fault, PathState state) {
        if (change.verb() != Change.Verb.NEEDS && change.verb() != Change.Verb.WRITES) {
            return false;
        }
        MachineObject thing = MachineObject.of(change, state, call.context(), run.mode());
        return change.verb() == Change.Verb.NEEDS
                ? fault.missing().contains(thing)
                : thing.lineage().stream().skip(1).anyMatch(fault.missing()::contains);
    }

    /** No web service knows an address such as {@code roles//members}, with an empty id in the middle. */
    private static boolean asksForNoAddress(Behaviour behaviour, List<Text> operands) {
        if (behaviour.attempts() == Behaviour.Attempts.UNSTATED || behaviour.has(Trait.IGNORES_HTTP_ERRORS)) {
            return false;
        }
        String before = "";
        for (Text word : operands) {
            boolean isAddress = word.chars().startsWith("http") || before.equals("--url") || before.equals("--uri");
            List<Text> parts = isAddress && PathFailure.taints(word) ? word.split("/") : List.of();
            for (int i = 1; i < parts.size() - 1; i++) {
                if (parts.get(i).onlyHole() != null && PathFailure.taints(parts.get(i))) {
                    return true;
                }
            }
            before = word.chars();
        }
        return false;
    }

    /** Whether one of the words names something that is missing. */
    public boolean lacks(List<Text> words, PathState state) {
        PathFailure fault = state.fault();
        if (fault == null || fault.missing().isEmpty()) {
            return false;
        }
        Set<String> created = createdKinds(fault);
        run.budget().handle(words);
        for (Text word : words) {
            Text value = valueOf(word);
            if (isMissing(call.pathOf(value, state, run.mode()), fault)
                    || (!created.isEmpty() && namesMissing(value.show(), created, fault))) {
                return true;
            }
        }
        return false;
    }

    private boolean isMissing(MachineObject path, PathFailure fault) {
        if (path.lineage().stream().anyMatch(fault.missing()::contains)) {
            return true;
        }
        if (!Glob.isPattern(path.name())) {
            return false;
        }
        run.budget().spend(10L * fault.missing().size());
        return fault.missing().stream()
                .anyMatch(missing -> missing.isPath() && Glob.matches(path.name(), missing.name()));
    }

    /** The name may be a part of the word, as a user is of {@code app:staff}. */
    private static boolean namesMissing(String word, Set<String> kinds, PathFailure fault) {
        List<String> names = new ArrayList<>(List.of(word.replace(':', '.').split("\\.", -1)));
        names.add(word);
        String host = fault.attempt().host;
        return kinds.stream()
                .anyMatch(kind ->
                        names.stream().anyMatch(name -> fault.missing().contains(new MachineObject(host, kind, name))));
    }

    /** Whether one of the words names a file that exists, but is empty or holds an error page. */
    public boolean namesSpoiled(List<Text> words, PathState state) {
        PathFailure fault = state.fault();
        return fault != null
                && !fault.missing().isEmpty()
                && words.stream()
                        .anyMatch(word -> fault.missing()
                                .contains(call.pathOf(valueOf(word), state, run.mode())
                                        .as(MachineObject.CONTENT)));
    }

    /** Copying, packing or uploading a file, or changing its mode, works whatever it holds. */
    private static boolean readsFiles(Behaviour behaviour) {
        boolean onlyHandlesFiles =
                behaviour.has(Trait.EXACT) && behaviour.changes().stream().allMatch(Change::namesPath);
        return !behaviour.has(Trait.TRANSFERS)
                && (behaviour.has(Trait.NEEDS_INPUT) || (behaviour.matters() && !onlyHandlesFiles));
    }

    private static Text valueOf(Text word) {
        return word.from(word.chars().startsWith("-") ? word.chars().indexOf('=') + 1 : 0);
    }

    /** A user or a namespace that was not created is missed by name; a service that did not start is not. */
    private static Set<String> createdKinds(PathFailure fault) {
        Set<String> kinds = new HashSet<>();
        for (Change change : fault.attempt().command.behaviour().changes()) {
            if (change.verb() == Change.Verb.CREATES && !change.kind().equals(Change.PATH)) {
                kinds.add(change.kind());
            }
        }
        return kinds;
    }
}
