package dev.failpath.rule;

import dev.failpath.command.Behaviour;
import dev.failpath.command.Behaviour.Trait;
import dev.failpath.command.Change;
import dev.failpath.flow.Invocation;
import dev.failpath.flow.Trace;
import dev.failpath.source.Span;
import dev.failpath.source.Text;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells where it would do harm to stop a script at a failure. Commands are related by the operands that they share: in
 * {@code mount d m; cp a m; umount m}, the last undoes the first, so the script must not stop at {@code cp}.
 */
final class CommandRoles {
    private final List<Invocation> commands;
    private final Map<String, Integer> firstMentions = new HashMap<>();
    private final Set<Span> beforeTeardown = new HashSet<>();
    private final Map<Span, Invocation> mayFail = new LinkedHashMap<>();

    /** With {@code runsAgain}, the script may meet what it has made itself. */
    CommandRoles(Trace trace, boolean runsAgain) {
        Map<Span, Invocation> byPlace = new LinkedHashMap<>();
        // A trap runs wherever the script stops.
        trace.commands().stream()
                .filter(command -> !command.setting().inTrap())
                .forEach(command -> byPlace.putIfAbsent(command.span(), command));
        commands = List.copyOf(byPlace.values());
        for (int i = commands.size() - 1; i >= 0; i--) {
            for (String operand : operandsOf(commands.get(i))) {
                firstMentions.put(operand, i);
            }
        }
        findTeardowns();
        for (int i = 0; i < commands.size(); i++) {
            Invocation command = commands.get(i);
            if (!command.setting().tested()
                    && !command.setting().background()
                    && (command.setting().quiet()
                            || (!trace.statusUses().guarded().contains(command.span())
                                    && dependsOnWhatItFinds(i, runsAgain)))) {
                mayFail.put(command.span(), command);
            }
        }
    }

    boolean hasTeardown() {
        return !beforeTeardown.isEmpty();
    }

    boolean comesBeforeTeardown(Invocation command) {
        return beforeTeardown.contains(command.span());
    }

    /**
     * The unchecked commands that fail if their work is done already, as {@code mkdir} and {@code docker stop} do, and those
     * whose errors the author throws away.
     */
    Collection<Invocation> mayFailOnGoodRun() {
        return mayFail.values();
    }

    boolean mayFailOnGoodRun(Invocation command) {
        return mayFail.containsKey(command.span());
    }

    /** Walks backwards, and keeps the earliest set-up whose teardown is still to come. */
    private void findTeardowns() {
        int earliest = commands.size();
        boolean workFollows = false;
        for (int i = commands.size() - 1; i >= 0; i--) {
            Behaviour behaviour = commands.get(i).behaviour();
            if (i > earliest && behaviour.matters()) {
                beforeTeardown.add(commands.get(i).span());
            }
            int setUp = firstMentionOf(i);
            Behaviour first = commands.get(setUp).behaviour();
            if (removes(behaviour)) {
                // What a closing `rm` or a `kubectl delete` removes may have been there from the start.
boolean mayPrepare = workFollows && behaviour.stakes() != Behaviour.Stakes.LEAK;
earliest = Math.min(earliest, mayPrepare || makes(first) ? setUp : -1);
            } else if (first.has(Trait.UNDOES) && first.program().equals(behaviour.program())) {
                // `systemctl start` after `systemctl stop`.
                earliest = Math.min(earliest, setUp);
            }
            workFollows |= behaviour.matters() && !removes(behaviour);
        }
    }

    private boolean dependsOnWhatItFinds(int index, boolean runsAgain) {
        Behaviour behaviour = commands.get(index).behaviour();
        int first = firstMentionOf(index);
        boolean followsRemoval = first < index && removes(commands.get(first).behaviour());
        boolean followsMaking = first < index && makes(commands.get(first).behaviour());
        return behaviour.has(Trait.UNDOES)
                || (has(behaviour, Change.Verb.DELETES) && !followsMaking)
                || (has(behaviour, Change.Verb.CREATES) && !followsRemoval && (runsAgain || behaviour.isFileChore()));
    }

    private int firstMentionOf(int index) {
        return operandsOf(commands.get(index)).stream()
                .mapToInt(operand -> firstMentions.getOrDefault(operand, index))
                .min()
                .orElse(index);
    }

    private static Set<String> operandsOf(Invocation command) {
        Set<String> operands = new HashSet<>();
        command.words().stream()
                .skip(1)
                .map(Text::show)
                .filter(word -> !word.startsWith("-"))
                .forEach(operands::add);
        List.of(command.behaviour().label().split(" ", -1)).forEach(operands::remove);
        command.behaviour()
                .changes()
                .forEach(change -> operands.add(change.name().show()));
        return operands;
    }

    private static boolean removes(Behaviour behaviour) {
        return behaviour.has(Trait.UNDOES)
                || (behaviour.stakes() == Behaviour.Stakes.LEAK && behaviour.effect() == Behaviour.Effect.CHANGE)
                || ((has(behaviour, Change.Verb.DELETES) || has(behaviour, Change.Verb.CLEARS))
                        && !makes(behaviour)
                        && !behaviour.has(Trait.TRANSFERS));
    }

    private static boolean makes(Behaviour behaviour) {
        return behaviour.changes().stream().anyMatch(change -> change.verb().makes());
    }

    private static boolean has(Behaviour behaviour, Change.Verb verb) {
        return behaviour.changes().stream().anyMatch(change -> change.verb() == verb);
    }
}
